"""Whether the items can be put on one scale.

The item graph has an edge from i to j when someone got i right and j wrong. Joint and conditional
maximum likelihood are finite only if it is strongly connected (Fischer 1981). With more categories,
"right" is any score above the lowest and "wrong" any below the highest; the thresholds then have a
check of their own.
"""

import numpy as np

from xlpsych.core.arrays import Bools, Ints
from xlpsych.core.rasch.errors import NotEstimable
from xlpsych.core.rasch.extremes import Table, Trimmed
from xlpsych.core.rasch.groups import as_words
from xlpsych.text import InputError, Message

SAMPLE_PERSONS = 300


class NotLinked(InputError):
    """The items fall into `groups` (arrays of column indices) that no one scale holds."""

    def __init__(self, key: str, trimmed: Trimmed, group_of_item: Ints) -> None:
        items = np.flatnonzero(trimmed.items.kept)
        _, firsts = np.unique(group_of_item, return_index=True)
        self.groups = [items[group_of_item == group_of_item[first]] for first in np.sort(firsts)]
        names = trimmed.scores.responses.item_names()
        listed = [Message("rasch.group", items=[names[i] for i in group]) for group in self.groups]
        super().__init__(key, count=len(listed), groups=listed)


class NoCommonItems(NotLinked):
    """The groups share no person: they are separate tests."""


class NoFiniteSolution(NotLinked, NotEstimable):
    """The groups share persons, but the distance between them grows without limit."""


def check_common_items(trimmed: Trimmed) -> None:
    """Refuse a design whose forms are not linked by common items or anchors."""
    if trimmed.scores.answered is not None:
        for persons in (SAMPLE_PERSONS, None):
            answered = _with_anchors(
                trimmed, some_measured(trimmed, trimmed.scores.answered, persons)
            )
            if _strongly_connected(answered, answered):
                return
        raise NoCommonItems("rasch.no_common_items", trimmed, _components(answered, answered))


def check_finite_solution(trimmed: Trimmed) -> None:
    """Refuse responses whose item graph is not strongly connected."""
    # More persons only add edges, so a few hundred nearly always settle it.
    for persons in (SAMPLE_PERSONS, None):
        right, wrong = _right_and_wrong(trimmed, persons)
        if _strongly_connected(right, wrong):
            return
    check_common_items(trimmed)
    key = "rasch.no_finite_solution" if trimmed.scores.scales is None else "rasch.no_finite_graded"
    raise NoFiniteSolution(key, trimmed, _components(right, wrong))


def _right_and_wrong(trimmed: Trimmed, persons: int | None) -> tuple[Bools, Bools]:
    """Persons x measured items: where a score is above the lowest, and below the highest."""
    scores = trimmed.scores
    points = some_measured(trimmed, scores.points, persons)
    right, wrong = points > 0, points < scores.top[trimmed.items.kept].astype(np.uint8)
    if scores.answered is not None:
        wrong &= some_measured(trimmed, scores.answered, persons)
    return _with_anchors(trimmed, right), _with_anchors(trimmed, wrong)


def some_measured(trimmed: Trimmed, table: Table, persons: int | None) -> Table:
    """The rows of about that many measured `persons`, evenly spread over forms; None for all."""
    rows = trimmed.persons.kept.nonzero()[0]
    table = table.take(rows[:: len(rows) // persons + 1] if persons else rows, axis=0)
    return trimmed.on_kept_items(table)


def _with_anchors(trimmed: Trimmed, table: Bools) -> Bools:
    """The table with a row that joins the anchored items, since they cannot move apart."""
    anchored = trimmed.anchored[trimmed.items.kept]
    return np.vstack([table, anchored]) if anchored.any() else table


def _strongly_connected(source: Bools, target: Bools) -> bool:
    """Whether the edges from each person's `source` to `target` items join all items both ways.

    Two breadth-first searches from item 0, along the edges and against them, run side by side on
    sets of items packed into bits.
    """
    seeds = np.ones((2, source.shape[1]), dtype=bool)
    seeds[0, 1:] = False
    words = as_words(np.concatenate([seeds, source, target]))
    reached, everything = words[:, :1, None], words[:, 1:2, None]
    sides = words[:, 2:].reshape(len(words), 2, -1)
    while (reached != everything).any():
        persons = np.bitwise_or.reduce(sides & reached) > 0
        more = reached | np.bitwise_or.reduce(sides[:, ::-1] * persons, axis=2, keepdims=True)
        if (more == reached).all():
            return False
        reached = more
    return True


def _components(source: Bools, target: Bools) -> Ints:
    """The strongly connected component of each item."""
    # Imported only to explain a refusal: it takes longer than a whole fit.
    from scipy.sparse.csgraph import connected_components

    edges = source.T.astype(np.float32) @ target.astype(np.float32)
    return connected_components(edges > 0, connection="strong")[1].astype(np.intp)
