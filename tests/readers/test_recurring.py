"""No student is counted once for each rater or attempt, whatever the headings say."""

import numpy as np
import pytest

from xlpsych.jobs.samples import csv_file
from xlpsych.readers import Options, read
from xlpsych.readers.raters.files import read_ratings
from xlpsych.text import InputError

RATERS = ["Sato", "Kim"]
TWICE = [(student, rater) for student in range(20) for rater in range(2)]
MARKS = np.random.default_rng(0).integers(1, 6, (40, 3))


def sheet(headings, lead, pairs=TWICE):
    rows = [[*lead(*pair), *marks] for pair, marks in zip(pairs, MARKS.tolist(), strict=False)]
    heading = [[*headings, "Content", "Grammar", "Fluency"]] if headings else []
    return [csv_file("marks.csv", heading + rows)]


def named(student, rater):
    return f"S{student:02}", RATERS[rater]


def a_few_twice(count):
    return [(student, rater) for student in range(30) for rater in range(1 + (student < count))]


SHEETS = {
    "an unknown heading over the raters": sheet(["ID", "By"], named),
    "in Japanese": sheet(["氏名", "記入"], named),
    "no heading over the raters": sheet(["ID", ""], named),
    "unknown headings over both": sheet(["Code", "Who"], named),
    "no headings": sheet([], named),
    "the raters first": sheet(["By", "Code"], lambda *pair: named(*pair)[::-1]),
    "the raters as names": sheet(["Code", "Name"], named),
    "numbered rows": sheet(["No", "Name", "By"], lambda s, r: (2 * s + r + 1, *named(s, r))),
    "merged IDs": sheet(["ID", "By"], lambda s, r: (f"S{s:02}" * (r == 0), RATERS[r])),
    "no column of raters": sheet(["ID"], lambda *pair: named(*pair)[:1]),
    "a tenth marked twice": sheet(["ID", "By"], named, a_few_twice(3)),
}


@pytest.mark.parametrize("sources", SHEETS.values(), ids=SHEETS)
def test_the_report_asks_and_takes_the_answer(sources):
    with pytest.raises(InputError, match=r"S00 in rows [12] and [23].*xlpsych raters"):
        read(sources)
    values = read(sources, Options(attempts="all")).responses.values
    np.testing.assert_array_equal(values, MARKS[: len(values)])
    assert len(values) in (33, 40)


def test_one_row_of_each_student_is_kept_on_request():
    last = read(sheet(["Code", "Who"], named), Options(id_column="Code", attempts="last"))
    np.testing.assert_array_equal(last.responses.values, MARKS[1::2])


@pytest.mark.parametrize(
    "sources",
    [
        sheet(["No", "Name"], lambda s, r: (s + 1, f"Pupil {chr(65 + s)}{chr(65 + r)}")),
        sheet(["ID", "Class"], lambda s, r: (s + 1, "AB"[r])),
        sheet(["ID", "By"], lambda s, r: named(2 * s + r, r)),
        sheet(["ID"], lambda *pair: named(*pair)[:1], a_few_twice(4)),
    ],
    ids=["seats with names", "seats with classes", "one rater each", "a few sent twice"],
)
def test_different_students_and_a_few_repeats_get_no_question(sources):
    assert len(read(sources).responses.values) in (34, 40)


@pytest.mark.parametrize("name", ["the raters first", "the raters as names"])
def test_the_raters_report_does_not_guess_that_raters_outnumber_students(name):
    with pytest.raises(InputError, match="which column names the students") as refusal:
        read_ratings(SHEETS[name])
    message = refusal.value.message
    ratings = read_ratings(SHEETS[name], Options(id_column=message.remedies[0].value)).ratings
    assert (len(ratings.students), list(ratings.raters.labels)) == (20, RATERS)
