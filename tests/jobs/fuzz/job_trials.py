"""Ratings, a term's quizzes, a study with groups, and a test with sections, classes and slips."""

import numpy as np

from tests.functions.fuzz import inputs
from tests.functions.fuzz.calls import close
from tests.functions.fuzz.inputs import cells, pick
from tests.jobs.fuzz.outcomes import attempt, finished, sources
from tests.report_data import tables_of
from xlpsych.analysis.settings import Settings
from xlpsych.jobs.gradebook import make_gradebook
from xlpsych.jobs.prepost import make_prepost, read_tests
from xlpsych.jobs.raters import make_raters, raters_steps
from xlpsych.jobs.report import make_report
from xlpsych.jobs.slips import SlipsOutput
from xlpsych.jobs.steps import true_score_steps
from xlpsych.readers import Options, read
from xlpsych.readers.gradebook import read_term
from xlpsych.readers.raters.files import read_ratings

CRITERIA = ["Content", "Grammar", "Fluency", "Vocabulary"]
RATERS = ["Sato", "Kim", "Lee", "Ito", "Abe", "Ono"]


def ids(count):
    return [f"S{number + 1:02}" for number in range(count)]


def numbers(column):
    return np.array([np.nan if isinstance(cell, str) else cell for cell in column])


def right_or_wrong(rng, ability, count):
    spread = rng.normal(pick(rng, 0, 0, -2, 2), 1, count)
    return 1.0 * (rng.logistic(size=(len(ability), count)) < ability[:, None] - spread)


def ratings(rng):
    students, criteria = ids(pick(rng, 1, 2, 3, 5, 8, 12, 30)), CRITERIA[: rng.integers(1, 5)]
    raters, each, top = RATERS[: pick(rng, 2, 3, 6)], pick(rng, 1, 2, 2, 3), pick(rng, 1, 3, 4, 9)
    ability, low = rng.uniform(*pick(rng, (0.1, 0.9), (0.5, 0.5), (0.9, 1)), 30), pick(rng, 0, 1)
    blank = pick(rng, 0, 0, 0.1, 0.4)
    marks = {
        (student, raters[(n + turn) % len(raters)], criterion): low + rng.binomial(top, ability[n])
        for n, student in enumerate(students)
        for turn in range(each)
        for criterion in criteria
        if rng.random() >= blank
    }
    scripts = [*dict.fromkeys(key[:2] for key in marks)]
    rows = [[*pair, *(marks.get((*pair, c)) for c in criteria)] for pair in scripts]
    heading = pick(rng, ["Student", "Rater"], ["学籍番号", "採点者"], ["Name", "Judge"])
    across = [(rater, criterion) for rater in raters for criterion in criteria]
    layouts = [
        {"marks": [heading + criteria, *rows]},
        {"marks": [[*heading, "Criterion", "Score"], *([*k, mark] for k, mark in marks.items())]},
        {
            r: [["ID", *criteria], *([row[0], *row[2:]] for row in rows if row[1] == r)]
            for r in dict.fromkeys(rater for _, rater in scripts)
        },
        {
            "marks": [
                ["ID", *map(" ".join, across)],
                *([s, *(marks.get((s, *pair)) for pair in across)] for s in students),
            ]
        },
    ]
    layout = layouts[rng.integers(3 + (len(criteria) > 1))] or layouts[0]
    spoilt = rng.random() < 0.5
    if not (reading := attempt(read_ratings, sources(rng, layout, spoilt))):
        return
    cuts = {"classes": 3}, {"cuts": (low + top / 2,)}, {"score_cuts": (top, top + 1)}, {}
    settings = Settings(model=pick(rng, None, "pcm"), **pick(rng, *cuts))
    made = finished(rng, make_raters, reading, settings)
    if len(marks) < 60:
        finished(rng, raters_steps, reading, settings.model)
    if spoilt:
        return
    found = zip(reading.responses.persons, reading.raters, reading.responses.values, strict=True)
    found = [(s, r, mark) for s, r, own in found for mark in own if mark == mark]
    assert sorted(found) == sorted((s, r, mark) for (s, r, _), mark in marks.items())
    if made:
        table = tables_of(made, "Students")[0]
        for student, mean in zip(table["ID"], table["Raw mean"], strict=True):
            own = [mark for (s, _, _), mark in marks.items() if s == student]
            assert not own or abs(mean - np.mean(own)) < 1e-6


def term(rng):
    students, count = ids(pick(rng, 1, 2, 3, 5, 12, 30)), pick(rng, 2, 2, 3, 4, 8)
    ability, length = rng.normal(0, pick(rng, 0, 1, 3), len(students)), pick(rng, 2, 5, 10)
    scores = np.array([right_or_wrong(rng, ability, length) for _ in range(count)])
    sat = rng.random(scores.shape[:2]) >= pick(rng, 0, 0.1, 0.5)
    totals, weeks = (
        np.where(sat, scores.sum(axis=2), np.nan),
        [f"Week {n + 1}" for n in range(count)],
    )
    items = [f"Q{n + 1}" for n in range(length)]
    taken = [
        [[students[s], *scores[q, s]] for s in rng.permutation(np.flatnonzero(sat[q]))]
        for q in range(count)
    ]
    named = [*zip(weeks, taken, strict=True)]
    layout = pick(
        rng,
        {week: [["ID", *items], *rows] for week, rows in named},
        {week: [["ID", "Score"], *([r[0], sum(r[1:])] for r in rows)] for week, rows in named},
        {"term": [["Quiz", "ID", *items], *([w, *row] for w, rows in named for row in rows)]},
        {
            "term": [
                ["ID", *weeks],
                *([s, *t] for s, t in zip(students, cells(totals.T), strict=True)),
            ]
        },
    )
    spoilt = rng.random() < 0.5
    reading = attempt(read_term, sources(rng, layout, spoilt))
    if not (made := reading and finished(rng, make_gradebook, reading)) or spoilt:
        return
    table = tables_of(made, "Gradebook")[0]
    assert set(table["ID"]) >= set(np.array(students)[sat.any(axis=0)])
    own = totals[:, [*map(students.index, table["ID"])]]
    total, adjusted = numbers(table["Total"]), numbers(table["Adjusted total"])
    close(np.nan_to_num(total), np.nansum(own, axis=0))
    assert not (adjusted < total - 1e-6).any()
    whole = np.isfinite(own[sat.any(axis=1)]).all(axis=0)
    close(adjusted[whole], total[whole])


def study(rng):
    students, length = ids(pick(rng, 3, 5, 8, 12, 24, 60)), pick(rng, 2, 4, 8, 12)
    ability, count = rng.normal(0, pick(rng, 0, 1, 1, 3), len(students)), pick(rng, 1, 2, 2, 3, 5)
    groups = [f"G{number}" for number in rng.integers(count, size=len(students))]
    times = ["pre", "post", "delayed"][: pick(rng, 2, 3)]
    scores = np.array([right_or_wrong(rng, ability + (t != "pre"), length) for t in times])
    scores[rng.random(scores.shape[:2]) < pick(rng, 0, 0, 0.1, 0.4)] = np.nan
    stems = pick(rng, "QQ", "QQ", "LR")
    items = [f"{stems[2 * n // length]}{n + 1}" for n in range(length)]
    totals = scores.sum(axis=2)

    def table(headings, values):
        rows = zip(students, groups, cells(values), strict=True)
        return [["ID", "Group", *headings], *([who, group, *own] for who, group, own in rows)]

    halves = [scores[0, :, start::2].sum(axis=1) for start in (0, 1)]
    layout = pick(
        rng,
        {f"{time}test": table(items, own) for time, own in zip(times, scores, strict=True)},
        {"study": table([f"{t}_{item}" for t in times for item in items], np.hstack(scores))},
        {"study": table(["pre_odd", "pre_even", *times[1:]], np.c_[*halves, *totals[1:]])},
        {"study": table(times, totals.T)},
    )
    spoilt = rng.random() < 0.5
    first, second, third = [*sources(rng, layout, spoilt), None, None][:3]
    if not (reading := attempt(read_tests, first, second, delayed=third)):
        return
    assigned = pick(rng, "intact", "intact", "random", "pretest")
    marks = pick(rng, (), (length,))
    made = finished(rng, make_prepost, reading, marks, assigned, pick(rng, None, None, 0.8))
    if len(students) < 20 and np.isfinite(reading.x1).any():
        finished(rng, true_score_steps, reading, marks)
    if made and not spoilt:
        found = tables_of(made, "Students")[0]
        assert set(found["ID"]) >= set(np.array(students)[np.isfinite(totals[:2]).all(axis=0)])
        listed = [*map(students.index, found["ID"])]
        close([numbers(found["Pretest"]), numbers(found["Posttest"])], totals[:2, listed])


def classes_and_slips(rng):
    x = pick(rng, inputs.responses, inputs.ratings)(rng)
    students, sections = ids(len(x)), rng.choice(["Listening", "Reading", "語彙"], x.shape[1])
    rows = [
        ["ID", "Faculty", *(f"Q{n + 1}" for n in range(x.shape[1]))],
        *pick(rng, [], [["Section", None, *sections]], [["Section", None, *sorted(sections)]]),
        *([s, pick(rng, "Law", "Arts"), *own] for s, own in zip(students, cells(x), strict=True)),
    ]
    spoilt = rng.random() < 0.5
    options = Options(blanks=pick(rng, None, "wrong", "missing"))
    if not (reading := attempt(read, sources(rng, {"test": rows}, spoilt), options)):
        return
    cut, size = float(np.nansum(x, axis=1).mean().round()), int(rng.integers(2, 12))
    settings = pick(
        rng,
        Settings(),
        Settings(score_cuts=(cut,)),
        Settings(score_cuts=(cut, cut + 1), level_names=("B", "A")),
        Settings(class_size=size, within=pick(rng, None, "Faculty")),
        Settings(classes=2, class_size=size),
    )
    if not (made := finished(rng, make_report, reading, settings)):
        return
    slips = SlipsOutput(made, with_key=True)
    attempt(slips.html)
    finished(rng, lambda: slips)
    if spoilt or len(made.exams) > 1 or np.isnan(x).any():
        return
    scale, placement = made.exams[0].scale, made.exams[0].placement
    close(scale.score, x.sum(axis=1))
    if settings.score_cuts:
        close(placement.level - 1, np.searchsorted(settings.score_cuts, x.sum(axis=1), "right"))
