"""The data that are timed: simulated in many shapes, and real."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from xlpsych.core.arrays import Bools, Floats
from xlpsych.core.raters.simulation import ring, simulate_ratings

# Public data sets, whose licences keep them outside the project.
REAL_DATA = Path(__file__).parents[2] / "shared" / "data"

Kind = Literal["rasch", "2pl", "3pl", "ratings", "two tests"]
Design = Literal["complete", "20% blank", "booklets", "a tenth each"]


@dataclass(frozen=True)
class Shape:
    persons: int
    items: int
    design: Design = "complete"

    def __str__(self) -> str:
        size = f"{self.persons:,} x {self.items:,}"
        return size if self.design == "complete" else f"{size}, {self.design}"

    def of(self, kind: Kind) -> Floats:
        if kind == "two tests":
            return two_tests(self.persons)
        values = self.responses(4 if kind == "ratings" else 2, slopes=kind in ("2pl", "3pl"))
        if kind == "3pl":
            values[(values == 0) & (np.random.default_rng(2).random(values.shape) < 0.2)] = 1
        return values

    def responses(self, categories: int = 2, slopes: bool = False, seed: int = 1) -> Floats:
        rng = np.random.default_rng(seed)
        logit = rng.normal(size=(self.persons, 1)) - rng.uniform(-2, 2, self.items)
        if slopes:
            logit *= rng.lognormal(0, 0.3, self.items)
        # The partial credit model: the category whose log-weight plus Gumbel noise is highest.
        thresholds = np.arange(categories - 1) - (categories - 2) / 2
        weights = [
            k * logit - thresholds[:k].sum() + rng.gumbel(size=logit.shape)
            for k in range(categories)
        ]
        values = np.argmax(weights, axis=0).astype(float)
        values[self._blank(rng)] = np.nan
        return values

    def _blank(self, rng: np.random.Generator) -> Bools:
        size = self.persons, self.items
        if self.design == "booklets":  # five forms, each with two neighbouring fifths of the items
            block = np.arange(self.items) * 5 // self.items
            return (block - rng.integers(5, size=(self.persons, 1))) % 5 > 1
        return (
            rng.random(size) < {"complete": 0, "20% blank": 0.2, "a tenth each": 0.9}[self.design]
        )


@dataclass(frozen=True)
class Real:
    name: str
    persons: int
    items: int

    def __str__(self) -> str:
        return f"{Shape(self.persons, self.items)}, real ({self.name})"

    def of(self, kind: Kind) -> Floats:
        """For two tests, each third of the items is one score."""
        values = np.genfromtxt(REAL_DATA / f"{self.name}.csv", delimiter=",", skip_header=1)[:, 1:]
        if kind == "two tests":
            return np.column_stack([np.nansum(values[:, k::3], axis=1) for k in range(3)])
        return values


Data = Shape | Real


def real_data(*data: Real) -> tuple[Real, ...]:
    return data if REAL_DATA.exists() else ()


DESIGNS: tuple[Design, ...] = ("complete", "20% blank", "booklets")
CLASS, YEAR = Shape(35, 20), Shape(1_200, 60)
LARGE = tuple(Shape(10_000, 100, design) for design in DESIGNS)
HUGE = tuple(Shape(100_000, 100, design) for design in DESIGNS)
WIDE, SPARSE = Shape(50, 1_000), Shape(2_000, 600, "a tenth each")
ABILITY = Real("ability", 1_525, 16)
EVERY: tuple[Data, ...] = (CLASS, YEAR, *LARGE, *HUGE, WIDE, SPARSE, *real_data(ABILITY))
# Through a host, most of the time goes on the cells, whatever their design.
IN_HOSTS: tuple[Data, ...] = (CLASS, YEAR, *LARGE[:2], HUGE[0], WIDE, *real_data(ABILITY))


def cell_count(data: Data) -> int:
    return data.persons * data.items


def two_tests(persons: int) -> Floats:
    """Persons x the pretest's two half scores and the posttest's score."""
    rng = np.random.default_rng(1)
    true = rng.normal(size=(persons, 1)) * [4, 4, 7] + [25, 25, 58]
    return (true + rng.normal(size=(persons, 3)) * [2, 2, 4]).round()


def as_cells(values: Floats, blank: str | None = None) -> list[list[float | str | None]]:
    """As xlwings hands a range over: floats, and None for an empty cell."""
    return [[blank if cell != cell else cell for cell in row] for row in values.tolist()]


def labelled(rows: Sequence[Sequence[object]], names: Sequence[str] = ()) -> list[list[object]]:
    """As a teacher keeps them: under item names, beside IDs."""
    names = names or [f"Q{item}" for item in range(1, len(rows[0]) + 1)]
    return [["ID", *names], *([f"S{person:02}", *row] for person, row in enumerate(rows, 1))]


def as_table(values: Floats, names: Sequence[str] = ()) -> list[list[object]]:
    """Labelled whole numbers, as a file has them."""
    rows = [[None if cell != cell else int(cell) for cell in row] for row in values.tolist()]
    return labelled(rows, names)


def table_of(data: Data, kind: Kind) -> list[list[object]]:
    return as_table(data.of(kind), ("x1", "x2", "y") if kind == "two tests" else ())


def write_csv(file: Path, rows: Iterable[Sequence[object]]) -> Path:
    with file.open("w", newline="") as opened:
        csv.writer(opened).writerows(rows)
    return file


def rating_cells(scripts: int, criteria: int) -> list[list[Any]]:
    """Each script has two neighbours in a ring of up to 50 raters."""
    rng, raters = np.random.default_rng(3), min(50, scripts // 10)
    design = ring(scripts, raters)
    ratings = simulate_ratings(rng, design, rng.normal(0, 0.5, raters), criteria).ratings
    rows = zip(*(part.tolist() for part in (*design, ratings.points)), strict=True)
    body = ([f"S{student}", f"R{rater:02}", *marks] for student, rater, marks in rows)
    return [["student", "rater", *ratings.criteria], *body]
