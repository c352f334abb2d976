"""A labelled table, column by column."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlpsych.text import Text, use_language

Cell = float | str
Rows = list[list[Cell]]
Values = Sequence[float | Text | None] | NDArray[Any]


@dataclass(frozen=True, eq=False)
class Column:
    """`decimals` is how many to show; None marks a column of text."""

    heading: Text
    values: Values
    decimals: int | None = None


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]

    def rows(self) -> Rows:
        """The heading row and the body, in the language in force."""
        with use_language(None):  # look the language up once, not per cell
            columns = [[str(column.heading), *as_cells(column.values)] for column in self.columns]
        return [*map(list, zip(*columns, strict=True))]


def as_cells(values: Values) -> list[Cell]:
    """Floats and text only, as every spreadsheet takes them; no value is an empty text."""
    if isinstance(values, range):
        return [*map(float, values)]
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        return number_rows(values[None])[0]
    if {*map(type, values)} == {str}:
        return [*map(str, values)]
    # A column repeats a few objects, such as statuses: make each one's cell once.
    places = [*map(id, values := [*values])]
    cells = {place: _cell(value) for place, value in dict(zip(places, values, strict=True)).items()}
    return [*map(cells.__getitem__, places)]


def number_rows(numbers: NDArray[Any]) -> Rows:
    finite = np.isfinite(numbers)
    cells = numbers.astype(np.float64, copy=False)
    if not finite.all():
        cells = cells.astype(object)
        cells[~finite] = ""
    rows: Rows = cells.tolist()
    return rows


def _cell(value: float | Text | None) -> Cell:
    if isinstance(value, Text):
        return str(value)
    return float(value) if value is not None and math.isfinite(value) else ""
