"""Setting aside extreme scores in every facet, and counting the marks that remain as categories.

As in Facets, a level that nobody was given is no category: the levels above it move down.
"""

from dataclasses import dataclass

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Ints
from xlpsych.core.rasch.errors import NotEstimable
from xlpsych.core.rasch.extremes import Status
from xlpsych.core.raters.ratings import Ratings
from xlpsych.core.raters.rubric import DECIMALS, RubricScale

MOST_LEVELS = 101  # a percentage; finer marks are counted in so many bands


@dataclass(frozen=True, eq=False)
class Estimable:
    """`category` and `active` are rows x criteria; active ratings have no extreme element.

    `status` has an array for the students, one for each condition, and one for the criteria.
    """

    scales: list[RubricScale]
    category: Ints
    top: Ints  # each criterion's highest category
    active: Bools
    status: list[Ints]


def estimable_ratings(ratings: Ratings, scales: list[RubricScale], anchored: Bools) -> Estimable:
    """If no student has two different marks, dropping emptied levels would leave nothing. The
    scales then stay whole, and only a prior can fix their thresholds."""
    found = _trim(ratings, scales, anchored, True) or _trim(ratings, scales, anchored, False)
    if found is None:
        raise NotEstimable(
            "raters.one_student" if len(ratings.students) == 1 else "raters.all_extreme"
        )
    return found


def _trim(
    ratings: Ratings, scales: list[RubricScale], anchored: Bools, narrows: bool
) -> Estimable | None:
    """Each removal can make another element extreme, or empty a category, so this repeats."""
    points, active = ratings.points.round(DECIMALS), ratings.rated.copy()
    facets = (ratings.students, *ratings.conditions)

    def totals(table: Ints | Bools) -> list[Floats]:
        per_row = table.sum(axis=1)
        return [*(facet.total(per_row) for facet in facets), table.sum(axis=0) * 1.0]

    status = [np.where(count > 0, Status.MEASURED, Status.EMPTY) for count in totals(active)]
    while True:
        scales = [_in_use(scale, points, active if narrows else ratings.rated) for scale in scales]
        category, top = _categories(points, scales)
        active &= top > 0
        if not active.any():
            return None
        before = np.count_nonzero(active)
        margins = zip(totals(category * active), totals(top * active), status, strict=True)
        for index, (score, most, own) in enumerate(margins):
            free = (own == Status.MEASURED) & ~(anchored if index == 1 else np.False_)
            own[free & (score == 0)] = Status.ALL_WRONG
            own[free & (score == most)] = Status.ALL_CORRECT
            own[free & (most == 0)] = Status.UNMEASURED
        for facet, own in zip(facets, status, strict=False):
            active &= (own == Status.MEASURED)[facet.element, None]
        active &= status[-1] == Status.MEASURED
        if np.count_nonzero(active) == before:
            return Estimable(scales, category, top, active, status)


def _in_use(scale: RubricScale, points: Floats, active: Bools) -> RubricScale:
    levels = np.unique(points[:, scale.criteria][active[:, scale.criteria]])
    if len(levels) > MOST_LEVELS:
        band = ((levels - levels[0]) / np.ptp(levels) * (MOST_LEVELS - 1)).astype(np.intp)
        levels = levels[np.unique(band, return_index=True)[1]]
    return RubricScale(scale.criteria, levels if levels.size else scale.levels[:1], scale.top)


def _categories(points: Floats, scales: list[RubricScale]) -> tuple[Ints, Ints]:
    """A mark that is no level counts as the next level below it, or as the lowest."""
    category, top = np.zeros(points.shape, np.intp), np.zeros(points.shape[1], np.intp)
    for scale in scales:
        own = scale.criteria
        category[:, own] = np.searchsorted(scale.levels[1:], points[:, own], side="right")
        top[own] = len(scale.levels) - 1
    return category, top
