"""The rows of responses that an estimator passes over, a block at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from xlpsych.core.arrays import BLOCK_CELLS, Bools, Bytes, Floats, Ints, in_place, total
from xlpsych.core.rasch.extremes import Margin, Status
from xlpsych.core.rasch.groups import Groups, group_persons
from xlpsych.core.scores import Scores

FEWEST_BLOCK_ROWS = 128  # matrix products are slow on thinner blocks
USUAL_NODES = 64  # on a short test, a row's posterior is longer than the row
COMMON_FORM = 200  # rows; a form with fewer is not worth a block of its own
REPEATS = 8  # possible patterns per person, up to which many persons share theirs

Merge = Literal["score", "pattern"]


@dataclass(frozen=True, eq=False)
class ResponsePatterns:
    """The persons with a response to the chosen items. A row stands for `size` persons.

    The rows of each common form come first, up to the `form_ends`. Within a form, and among the
    rest, rows rise in their share of right answers. `score` is there only if it is sufficient.
    `persons` has an entry for every row of the data, and `of_person` for each with a response.
    """

    right: Bytes
    answered: Bools | None
    score: Floats | None
    size: Floats
    form_ends: list[int]
    of_person: Ints
    persons: Margin

    def blocks(self, times: int = 1, on_one_form: int = 1) -> Iterator[slice]:
        """Rows that fit the processor's cache together, or so many `times` that.

        Rows that share a form come `on_one_form` times as many instead.
        """
        rows, items = self.right.shape
        fitting = max(FEWEST_BLOCK_ROWS, 2 * BLOCK_CELLS // max(items, USUAL_NODES))
        for first, end in pairwise([0, *self.form_ends, rows]):
            shared = self.answered is None or end in self.form_ends
            step = fitting * (on_one_form if shared else times)
            for start in range(first, end, step):
                yield slice(start, min(start + step, end))

    def seen(self, block: slice) -> Bools | None:
        """The items that a block's rows saw: one row if they share a form, None if all saw all."""
        if self.answered is None:
            return None
        return self.answered[block][: 1 if block.stop <= max(self.form_ends, default=0) else None]

    def floats(self, rows: slice | Ints) -> tuple[Floats, Floats]:
        """Which items those rows got right, and which they saw."""
        right = self.right[rows].astype(float)
        return right, np.ones_like(right) if self.answered is None else self.answered[rows] * 1.0

    def on_items(self, chosen: Ints) -> "ResponsePatterns":
        answered = None if self.answered is None else self.answered.take(chosen, axis=1)
        return replace(self, right=self.right.take(chosen, axis=1), answered=answered)

    def per_person(self, values: Floats) -> Floats:
        return in_place(values[self.of_person], self.persons.count > 0)


def take_sample(scores: Scores, items: Bools, merge: Merge | None) -> ResponsePatterns:
    """The responses to `items`, with persons merged by response "pattern" or by "score".

    The score on a set of items is sufficient when the slopes are equal.
    """
    right, answered = scores.points, scores.answered
    if not items.all():
        right = right.compress(items, axis=1)
        answered = None if answered is None else answered.compress(items, axis=1)
    score = total(right, 1)
    count = np.full(len(right), right.shape[1]) if answered is None else total(answered, 1)
    status = extreme_status(score, count)
    rows = np.flatnonzero(count)
    if len(rows) < len(count):
        responded = True if scores.answered is None else scores.answered[count == 0].any(axis=1)
        status[count == 0] = np.where(responded, Status.UNMEASURED, Status.EMPTY)
    if (count[rows] == right.shape[1]).all():
        answered = None
    size: Floats = np.ones(len(rows))
    member, of_person = rows, np.arange(len(rows))
    # Patterns repeat only on a short test.
    if rows.size and (merge == "score" or (merge and 2 ** right.shape[1] <= REPEATS * len(rows))):
        alike = score if merge == "score" else right @ 2 ** np.arange(right.shape[1])
        groups = _grouped(alike, count, answered, rows)
        size, of_person, member = groups.size, groups.of_person, rows[: len(groups.size)].copy()
        member[of_person] = rows
    form, form_ends = _common_forms(None if merge == "score" else answered, member, count)
    order = np.argsort(form + (score[member] + 0.5) / (count[member] + 1))
    member, place = member[order], np.empty_like(order)
    place[order] = np.arange(len(order))
    return ResponsePatterns(
        right.take(member, axis=0),
        None if answered is None else answered.take(member, axis=0),
        score[member] * 1.0 if merge == "score" else None,
        size[order],
        form_ends,
        place[of_person],
        Margin(score, count, status),
    )


def _grouped(alike: Ints, count: Ints, answered: Bools | None, rows: Ints) -> Groups:
    """The `rows` that are `alike` and saw the same items."""
    if answered is not None and not np.array_equal(rows, np.arange(len(answered))):
        answered = answered[rows]
    return group_persons(alike[rows], count[rows], answered)


def _common_forms(answered: Bools | None, rows: Ints, count: Ints) -> tuple[Ints | int, list[int]]:
    """Each row's form, with all the rare ones as the last, and where each common form ends."""
    if answered is None or len(rows) < COMMON_FORM:
        return 0, []
    forms = _grouped(np.zeros_like(count), count, answered, rows)
    common = forms.size >= COMMON_FORM
    number = np.where(common, common.cumsum() - 1, common.sum())
    return number[forms.of_person], forms.size[common].cumsum().astype(int).tolist()


def item_margin(scores: Scores) -> Margin:
    """Each item's score and count, and whether everyone who saw it answered alike."""
    score, count = total(scores.points, 0), scores.count(over=0)
    status = extreme_status(score, count)
    status[count == 0] = Status.EMPTY
    return Margin(score, count, status)


def extreme_status(score: Ints | Floats, count: Ints | Floats) -> Ints:
    """ALL_WRONG for a zero score, ALL_CORRECT for a full one, else MEASURED."""
    return np.where(score == 0, Status.ALL_WRONG, (score == count) * Status.ALL_CORRECT)
