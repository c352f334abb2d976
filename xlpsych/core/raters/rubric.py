"""Which criteria are marked on one scale, and which marks lie off it.

A sheet seldom states its rubric, so both are judged from the marks, unless the headings give the
top marks.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Frozen, Ints

DECIMALS = 6  # marks that agree this far are one level
# A criterion has a scale of its own if so many of its marks were expected on levels that it
# never used. One that ends as short as 0-3 beside 0-5 needs less evidence.
MISSING_MARKS = 8
MISSING_SHARE = 0.05
SHORT_SCALE = 0.6
STRAY_SHARE = 0.005  # typing slips are rarer than this, or no more than STRAY_COUNT
STRAY_COUNT = 2
LEAST_MARKS = 10  # fewer do not show where a scale ends


@dataclass(frozen=True, eq=False)
class RubricScale(Frozen):
    """The `criteria` that share a scale, and the `levels` that were given on it."""

    criteria: Ints
    levels: Floats
    top: float

    @property
    def step(self) -> float:
        """The usual distance between neighbouring levels."""
        gaps = np.sort(np.diff(self.levels))
        return float(gaps[(len(gaps) - 1) // 2]) if len(gaps) else 1.0

    @property
    def unused(self) -> Floats:
        """The levels between the lowest mark and the top that nobody was given."""
        steps = (np.append(self.levels, self.top) - self.levels[0]) / self.step
        if not np.allclose(steps, steps.round()) or steps[-1] > 3 * len(steps):
            return np.empty(0)
        missing = np.setdiff1d(np.arange(round(steps[-1]) + 1), steps[:-1].round())
        return self.levels[0] + missing * self.step


def rubric_scales(points: Floats, maximum: Floats) -> list[RubricScale]:
    """Every criterion that has a mark is in one scale."""
    marks = [column[~np.isnan(column)].round(DECIMALS) for column in points.T]
    used = [criterion for criterion, own in enumerate(marks) if own.size]
    groups: list[list[int]] = []
    for criterion in sorted(used, key=lambda criterion: -np.ptp(marks[criterion])):
        for group in groups:
            stated = maximum[[criterion, group[0]]]
            unstated = np.isnan(stated).any()
            if _fits(marks[criterion], marks[group[0]]) if unstated else stated[0] == stated[1]:
                group.append(criterion)
                break
        else:
            groups.append([criterion])
    scales = []
    for group in sorted(map(sorted, groups)):
        levels = np.unique(np.concatenate([marks[criterion] for criterion in group]))
        top = float(np.nanmax([*maximum[group], levels[-1]]))
        scales.append(RubricScale(np.array(group), levels, top))
    return scales


def stated_tops(points: Floats, stated: Sequence[float | None]) -> Floats:
    """NaN where a heading has no number, or one that so many marks exceed that it is no top."""
    tops = np.array([top or np.nan for top in stated])
    return np.where((points > tops).sum(axis=0) > np.isfinite(points).sum(axis=0) / 5, np.nan, tops)


def off_scale(points: Floats, maximum: Floats) -> Bools:
    """Rows x criteria: marks above a stated top, and rare marks far from all others (44, -1)."""
    stray = np.column_stack([_strays(column, column) for column in points.T])
    # A criterion's lone high mark is in order if the criteria on its scale reach that high.
    for scale in rubric_scales(np.where(stray, np.nan, points), maximum) if stray.any() else ():
        own = points[:, scale.criteria]
        stray[:, scale.criteria] &= _strays(own, own.ravel())
    return (points > maximum) | stray & (np.isnan(maximum) | (points < 0))


def _fits(marks: Floats, wider: Floats) -> bool:
    """Whether `marks` could be a harder or easier criterion on the scale of the `wider` marks."""
    own, (levels, counts) = np.unique(marks), np.unique(wider, return_counts=True)
    low, high = own[0], own[-1]
    if low > levels[-1] or high < levels[0] or len(own) == 1:
        return bool(levels[0] <= low <= levels[-1])
    expected = counts * len(marks) / len(wider)
    # Marks of 0, 2, 4, 6 beside 0-6 are on a coarser grid.
    step, coarser = float(np.median(np.diff(levels))), np.diff(own).min()
    between = ~np.isclose((levels - low) / coarser, ((levels - low) / coarser).round())
    if coarser > 1.5 * step and expected @ between > max(MISSING_MARKS, len(marks) / 4):
        return False
    moved = levels + marks.mean() - wider.mean()
    past_top, past_bottom = (moved - high) * (high < levels[-1]), (low - moved) * (low > levels[0])
    missing = expected @ np.clip(np.maximum(past_top, past_bottom) / step, 0, 1)
    short = high - levels[0] <= SHORT_SCALE * np.ptp(levels)
    return bool(missing <= (2 if short else max(MISSING_MARKS, MISSING_SHARE * len(marks))))


def _strays(points: Floats, among: Floats) -> Bools:
    """A low mark is never a stray unless it is negative: weak work does get 0."""
    marks = np.sort(among[~np.isnan(among)])
    if len(marks) < LEAST_MARKS:
        return np.zeros(points.shape, dtype=bool)
    rare = max(STRAY_COUNT, int(STRAY_SHARE * len(marks)))
    low, bulk = min(marks[rare], 0), np.unique(marks[rare:-rare])
    step = np.diff(bulk).min() if len(bulk) > 1 else 1.0
    below, gap = marks[-rare - 1 : -1], np.diff(marks[-rare - 1 :])
    used = np.searchsorted(marks, below, "right") - np.searchsorted(marks, below)
    # Above a well-used top level, half the scale is far; above a thin tail, twice the scale.
    reach = np.where(used >= MISSING_MARKS, 0.5, 2) * np.maximum(below - low, 2 * step)
    far = gap >= np.maximum(2 * step, reach)
    above = points > below[far.argmax()] if far.any() else False
    return above | ((points < 0) & (low == 0))


def is_summary(column: Floats, others: Floats) -> bool:
    """Whether a column is the sum or the mean of the `others` in (nearly) every complete row.

    A rater who gives every criterion the same mark makes any column their mean, so such rows are
    evidence only against it.
    """
    rows = ~np.isnan(column + others.sum(axis=1))
    column, others = column[rows], others[rows]
    differ = np.ptp(others, axis=1) > 0
    matches = (np.abs(own - column) < 0.051 for own in (others.sum(axis=1), others.mean(axis=1)))
    shares = (min(own.mean(), own[differ].mean()) for own in matches)
    return int(differ.sum()) > 4 and max(shares) > 0.9
