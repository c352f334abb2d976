"""Exports, and the files of Winsteps, Facets and SPSS, as they are and with slips."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

from tests.functions.fuzz import inputs
from tests.functions.fuzz.inputs import pick
from tests.jobs.fuzz.outcomes import attempt, sources
from tests.readers import products, quiz
from tests.readers.invented import invented
from xlpsych.readers import Upload, read
from xlpsych.readers.raters.files import read_ratings

PIECES = [*"=,;*+-#?\"'\n\t 0１²あ", "", "&END\n", "99999999999", "1-9999", "-1", "1.5", "(", "3A"]
WINSTEPS_SETTINGS = [
    *(
        "XWIDE=2",
        "NEWSCORE=0011",
        "RESCORE=01",
        "IREFER=AB",
        "IVALUEA=4321",
        "KEY2=12",
        "KEYSCR=12",
    ),
    *("MISSCORE=0", "IDELETE=1-2", "PDELETE=+1", "IDFILE=*\n2\n*", "DELIMITER=,", "NAMLEN=2"),
    *("FORMAT=(4A1,T5,3(1X,A1))", "FORMAT=(2A/5A)", "DATA=other.txt", "ISGROUPS=0"),
]


def mistyped(rng, text):
    for _ in range(pick(rng, 1, 1, 2, 4)):
        at = rng.integers(min(len(text), pick(rng, 150, 10_000)) + 1)
        text = text[:at] + pick(rng, *PIECES) + text[at + pick(rng, 0, 1, 1, 3, 20) :]
    return text


def exports(rng):
    if rng.random() < 0.5:
        rows, points, _ = invented(int(rng.integers(2**31)), students=pick(rng, 6, 10, 18))
        if reading := attempt(read, sources(rng, {"export": rows}, spoilt=False)):
            np.testing.assert_array_equal(reading.earned, points)
    else:
        usual = quiz.google, quiz.microsoft, quiz.zipgrade, quiz.moodle_responses
        rows = pick(rng, *products.WEIGHTED, *products.UNWEIGHTED, *usual)
        rows = rows(rng.random() < 0.5) if rows in usual else rows()
    attempt(read, sources(rng, {"export": rows}, spoilt=True))


def winsteps(rng):
    x = rng.integers(1, 5, (pick(rng, 4, 9, 30), pick(rng, 2, 3, 8))).astype(float)
    x[rng.random(x.shape) < pick(rng, 0, 0.1)] = np.nan
    width, codes = pick(rng, (1, "1234"), (2, '" 1 2 3 4"'))
    settings = [f"NI={x.shape[1]}", "ITEM1=5", "NAME1=1", f"XWIDE={width}", f"CODES={codes}"]
    lines = [
        f"S{n:02} " + "".join(f"{score:.0f}".replace("nan", ".").rjust(width) for score in row)
        for n, row in enumerate(x)
    ]

    def file(*more):
        return "\n".join([*rng.permutation(settings), *more, "&END", "END NAMES", *lines, ""])

    if reading := attempt(read, Upload("control.txt", file().encode())):
        np.testing.assert_array_equal(reading.responses.values, x)
    text = file(*rng.choice(WINSTEPS_SETTINGS, rng.integers(4)))
    attempt(read, Upload("control.txt", pick(rng, text, mistyped(rng, text)).encode()))


def facets(rng):
    marks = rng.integers(1, 6, (pick(rng, 3, 8), pick(rng, 2, 3), pick(rng, 2, 4)))
    names = "Examinees", "Judges", "Traits"
    labels = "".join(
        f"{facet},{name}\n1-{count}\n*\n"
        for facet, name, count in zip("123", names, marks.shape, strict=True)
    )
    lines = [
        f"{s + 1},{r + 1},1-{marks.shape[2]}," + ",".join(map(str, marks[s, r]))
        for s, r in np.ndindex(marks.shape[:2])
    ]
    more = pick(rng, "", "Missing=9\n", "Inter-rater=2\n", "Entered=1,2,3\n")
    text = f"Facets=3\n{more}Models=?,?,?,R5\nLabels=\n{labels}Data=\n" + "\n".join(lines)
    if reading := attempt(read_ratings, [Upload("spec.txt", text.encode())]):
        np.testing.assert_array_equal(reading.responses.values, marks.reshape(len(lines), -1))
    attempt(read_ratings, [Upload("spec.txt", mistyped(rng, text).encode())])


def spss(rng):
    x = inputs.ratings(rng)
    frame = pd.DataFrame(x, columns=[f"Q{n + 1}" for n in range(x.shape[1])])
    frame.insert(0, "id", [f"S{n:02}" for n in range(len(x))])
    with tempfile.TemporaryDirectory() as folder:
        packing = pick(rng, {}, {"compress": True}, {"row_compress": True})
        pyreadstat.write_sav(frame, file := Path(folder, "a.sav"), **packing)
        data = bytearray(file.read_bytes())
    saved = attempt(read, Upload("a.sav", bytes(data)))
    typed = attempt(read, Upload("a.csv", frame.to_csv(index=False).encode()))
    assert bool(saved) == bool(typed)
    if saved:
        np.testing.assert_array_equal(saved.earned, typed.earned)
    data[rng.integers(4, len(data))] = rng.integers(256)
    attempt(read, Upload("a.sav", bytes(data)))
