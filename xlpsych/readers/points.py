"""Which items are right or wrong whatever they are worth, judged over every file and anchor."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from xlpsych.core.arrays import Floats
from xlpsych.readers.anchors import StoredItem, comparable
from xlpsych.readers.sheet import Item
from xlpsych.text import InputError, shortened

_ENOUGH = 10  # students, to show that an item gives no partial credit
_ROUNDING = 0.0051


class Points(NamedTuple):
    """One file's item, with the score of each of its texts."""

    item: Item
    table: Floats

    @property
    def full(self) -> float:
        most = self.item.most
        return float(np.fmax.reduce(self.table, initial=0)) if most is None else most

    @property
    def is_all_or_nothing(self) -> bool:
        points = self.table[np.isfinite(self.table) & (self.table != 0)]
        return not (np.abs(points - self.full) > _ROUNDING).any()

    @property
    def is_graded(self) -> bool:
        return self.item.most is not None or bool(self.item.points and self.item.answer)


def right_or_wrong(
    found: Sequence[Points], anchors: Mapping[str, StoredItem], top: float | None
) -> set[Item]:
    """The items whose full points count as 1. `top` is the end of the scale that the user gave."""
    named: dict[str, list[Points]] = {}
    for each in found:
        named.setdefault(comparable(each.item.name), []).append(each)
    rated = {name for name, item in anchors.items() if not {0, 1}.issuperset(item.scores)}
    may_be = not rated and top is None
    # Among ratings, a column that happens to hold only 0 and 2 is a rating too.
    all_are = may_be and len(named) > 2 and all(each.is_all_or_nothing for each in found)
    all_are = all_are and (bool(anchors) or any(0 in each.table for each in found))
    is_weighted = any(each.full not in (0, 1) for each in found)
    chosen: set[Item] = set()
    for name, group in named.items():
        if name in rated or not all(each.is_all_or_nothing for each in group):
            continue
        earlier = anchors[name].full if name in anchors else None
        if top == 1 or (top is None and any(each.is_graded for each in group)):
            chosen.update(each.item for each in group)
        elif all_are or (earlier and top is None) or (may_be and name in anchors):
            if is_weighted:
                _refuse_part_points(group, earlier)
            chosen.update(each.item for each in group)
    return chosen


def _refuse_part_points(group: list[Points], earlier: float | None) -> None:
    """Where a few students got other points than the rest, that may be partial credit."""
    fulls = {each.full for each in group if each.full} | ({earlier} if earlier else set())
    if fulls and max(fulls) - min(fulls) > _ROUNDING:
        for each in group:
            if each.full and each.item.column.filled < _ENOUGH and each.full != earlier:
                name = shortened(each.item.name)
                raise InputError("reading.other_points", item=name, low=min(fulls), high=max(fulls))
