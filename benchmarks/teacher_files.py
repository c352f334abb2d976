"""Simulated files as teachers keep them, for each whole job: a name and its rows."""

import numpy as np

from benchmarks.data import Shape, as_table, rating_cells, table_of
from benchmarks.studies import answers

Rows = list[list[object]]
Files = dict[str, Rows]

QUIZZES = 10


def letters(shape: Shape) -> Files:
    """Multiple choice with a key, four sections, names, four classes and a few blanks."""
    rng = np.random.default_rng(5)
    right, key = shape.responses(seed=5) == 1, rng.integers(4, size=shape.items)
    chosen = np.where(right, key, (key + rng.integers(1, 4, right.shape)) % 4)
    typed = np.array([*"ABCD"], object)[chosen]
    typed[rng.random(right.shape) < 0.02] = None
    items = range(shape.items)
    rows: Rows = [
        ["ID", "Name", "Class", *(f"Q{item + 1}" for item in items)],
        ["Key", None, None, *("ABCD"[option] for option in key)],
        ["Section", None, None, *(f"Part {4 * item // shape.items + 1}" for item in items)],
        *([f"S{n}", f"Student {n}", f"1-{n % 4}", *row] for n, row in enumerate(typed.tolist())),
    ]
    return {"test.csv": rows}


def scores(shape: Shape) -> Files:
    return {"test.csv": as_table(shape.responses(seed=5))}


def two_halves(shape: Shape) -> Files:
    return {"two.csv": table_of(shape, "two tests")}


def study(shape: Shape) -> Files:
    """The items of a pretest and a posttest, in two groups."""
    rng = np.random.default_rng(5)
    ability = rng.normal(size=shape.persons)
    both = np.hstack([answers(rng, ability + gain, shape.items // 2) for gain in (-0.3, 0.3)])
    names = [f"{test}{item + 1}" for test in ("pre", "post") for item in range(shape.items // 2)]
    heading, *rows = as_table(both, names)
    return {"study.csv": [[*heading, "Group"], *([*r, "AB"[n % 2]] for n, r in enumerate(rows))]}


def term(shape: Shape) -> Files:
    """A file for each quiz, which a twentieth of the students miss."""
    rng, files = np.random.default_rng(5), {}
    ability = rng.normal(size=shape.persons)
    for week in range(QUIZZES):
        heading, *rows = as_table(answers(rng, ability + rng.normal(0, 0.5), shape.items // 2))
        files[f"week{week + 1}.csv"] = [heading, *(row for row in rows if rng.random() > 0.05)]
    return files


def term_totals(shape: Shape) -> Files:
    rng = np.random.default_rng(5)
    ability = rng.normal(size=shape.persons)
    totals = np.transpose([answers(rng, ability, 20).sum(axis=1) for _ in range(QUIZZES)])
    totals[rng.random(totals.shape) < 0.05] = np.nan
    heading, *rows = as_table(totals, [f"Quiz {week + 1}" for week in range(QUIZZES)])
    return {"term.csv": [heading, ["Points", *[20] * QUIZZES], *rows]}


def ratings(shape: Shape) -> Files:
    return {"ratings.csv": rating_cells(shape.persons, 4)}
