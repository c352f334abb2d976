"""Responses checked once and packed into bytes, the form that the estimators work on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from xlpsych.core.arrays import (
    Bools,
    Bytes,
    Floats,
    Frozen,
    Ints,
    padded,
    row_blocks,
    total,
    without_blanks,
)
from xlpsych.core.responses import Responses, as_responses
from xlpsych.text import InputError

MOST_CATEGORIES = 51
LARGEST_LOGIT = 30.0  # anything beyond is a scaled score or a slip
DECIMALS = 6  # scores that agree this far, like 0.1 + 0.2 and 0.3, are one category


@dataclass(frozen=True, slots=True)
class Scale:
    """An item's categories: the typed `values` that count as 0, 1, 2... points.

    Any other score, such as those in `merged`, counts as the next value below it, or as the lowest.
    `thresholds`, where known, has one Andrich threshold for each value after the first.
    """

    values: tuple[float, ...]
    thresholds: tuple[float, ...] | None = None
    merged: tuple[float, ...] = ()

    def points(self, value: float) -> int:
        return sum(value >= cut for cut in self.values[1:])

    def is_complete(self) -> bool:
        """Whether the values rise, and each but the first has a threshold in logits."""
        thresholds = np.array(self.thresholds or (), dtype=np.float64)
        return bool(
            0 < len(thresholds) == len(self.values) - 1 < MOST_CATEGORIES
            and (np.diff(self.values) > 0).all()
            and (np.abs(thresholds) <= LARGEST_LOGIT).all()
        )


RIGHT_OR_WRONG = Scale((0.0, 1.0))


@dataclass(frozen=True, eq=False)
class Scores(Frozen):
    """`points` is 0 where a cell is blank; `answered` is None when no cell is.

    Scores that are not plain 0/1 also have each item's scale, and the persons' and the items'
    totals as typed.
    """

    responses: Responses
    points: Bytes
    answered: Bools | None
    scales: Sequence[Scale] | None = None
    typed_totals: tuple[Floats, Floats] | None = None

    @cached_property
    def top(self) -> Ints:
        """The most points that each item gives."""
        if self.scales is None:
            return np.ones(self.points.shape[1], dtype=np.intp)
        return np.array([len(scale.values) - 1 for scale in self.scales], dtype=np.intp)

    @property
    def met(self) -> Bools:
        """`answered`, even when no cell is blank."""
        return np.broadcast_to(True, self.points.shape) if self.answered is None else self.answered

    def count(self, over: int) -> Ints:
        """The number of responses: `over` 0 for each item, 1 for each person."""
        if self.answered is None:
            return np.full(self.points.shape[1 - over], self.points.shape[over])
        return total(self.answered, over)

    def scale(self, item: int) -> Scale:
        return RIGHT_OR_WRONG if self.scales is None else self.scales[item]


def right_or_wrong(data: ArrayLike | Responses, *, anchored: bool = False) -> Scores:
    """Check that every response is 1, 0 or blank.

    On `anchored` items, only 1s and blanks is a perfect score on one form of the bank.
    """
    responses = as_responses(data)
    values = responses.values
    right = np.empty(values.shape, dtype=bool)
    answered = np.empty(values.shape, dtype=bool)
    blanks = 0
    for rows in row_blocks(*values.shape):
        block = values[rows]
        np.equal(block, 1, out=right[rows])
        np.logical_or(block == 0, right[rows], out=answered[rows])
        others = block.size - np.count_nonzero(answered[rows])
        if others and others != np.count_nonzero(np.isnan(block)):
            person, item = np.argwhere(~answered[rows] & ~np.isnan(block))[0]
            place = responses.cell_place(rows.start + person, item)
            raise InputError("common.not_zero_or_one", place=place, value=block[person, item])
        blanks += int(others)
    if 0 < blanks < values.size and np.count_nonzero(right) == values.size - blanks:
        one_form = (answered.any(axis=0) == answered[answered.any(axis=1)]).all()
        if not (anchored and one_form):
            raise InputError("common.only_ones")
    return Scores(responses, right.view(np.uint8), answered if blanks else None)


def observed_values(responses: Responses) -> list[tuple[float, ...]]:
    """The different scores in each column, in rising order."""
    values = responses.values
    responses.check_finite()
    observed: list[tuple[float, ...]] = []
    shared: dict[tuple[float, ...], tuple[float, ...]] = {}  # one object for all that are equal
    for columns in row_blocks(*values.T.shape):
        ordered = np.array(values.T[columns], order="C")
        ordered.sort()
        new = ~np.isnan(ordered)
        new[:, 1:] &= ordered[:, 1:] != ordered[:, :-1]
        found = (ordered[new].round(DECIMALS) + 0.0).tolist()
        for start, end in pairwise([0, *total(new, 1).cumsum().tolist()]):
            own = tuple(dict.fromkeys(found[start:end]))
            observed.append(shared.setdefault(own, own))
    return observed


def graded(responses: Responses, scales: Sequence[Scale]) -> Scores:
    """Count each response as the points that its item's scale gives it."""
    values = responses.values
    cuts = padded([scale.values[1:] for scale in scales]).T.copy() - 0.5 * 10.0**-DECIMALS
    points = np.zeros(values.shape, dtype=np.uint8)
    answered = ~np.isnan(values)
    blanks = None if answered.all() else answered
    person_total, item_total = np.empty(len(values)), np.zeros(len(scales))
    for rows in row_blocks(*values.shape):
        for cut in cuts:
            points[rows] += (values[rows] >= cut).view(np.uint8)
        filled = values[rows] if blanks is None else without_blanks(values[rows])
        person_total[rows] = filled.sum(axis=1)
        item_total += filled.sum(axis=0)
    return Scores(responses, points, blanks, tuple(scales), (person_total, item_total))
