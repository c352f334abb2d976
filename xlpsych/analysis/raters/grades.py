"""Levels by fair score, beside those that the raw means would give."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlpsych.analysis.placement import even_cuts, levels, levels_too_near, names_of_levels
from xlpsych.analysis.settings import Settings
from xlpsych.core.arrays import Floats, Frozen, Ints
from xlpsych.core.raters.fair import FairScores
from xlpsych.text import InputError, Text

DECIMALS = 2  # a student is placed by the score as it is shown


@dataclass(frozen=True, eq=False)
class Grades(Frozen):
    """Level 1 is the lowest, and 0 is none. `other` is a level too near to rule out, or 0.

    The `cuts` are mean marks times `factor`, which is 1 unless they were given as totals.
    """

    cuts: Floats
    factor: int
    names: Sequence[Text]  # of the levels, if they have any
    level: Ints
    raw_level: Ints
    other: Ints
    too_high: float  # how many to expect in a level above their true one
    too_low: float


def grade(fair: FairScores, raw: Floats, criteria: int, settings: Settings) -> Grades | None:
    if not settings.places:
        if settings.level_names:
            raise InputError("classes.names_count", names=len(settings.level_names), levels=0)
        return None
    factor = criteria if settings.score_cuts else 1
    scores, raw = (np.round(own * factor, DECIMALS) for own in (fair.score, raw))
    if settings.classes:
        cuts, raw_cuts = (even_cuts(own, settings.classes) for own in (scores, raw))
    else:
        cuts = raw_cuts = np.sort(settings.score_cuts or settings.cuts)
        low, high = (end * factor for end in fair.ends)
        if outside := [cut for cut in cuts if not low < cut <= high]:
            key = "raters_report.total_cut_outside" if factor > 1 else "raters_report.cut_outside"
            raise InputError(key, cut=outside[0], low=low, high=high)
    level = levels(scores, cuts)
    raw_level = np.minimum(levels(raw, raw_cuts), len(cuts) + 1)
    other = levels_too_near(scores, fair.se * factor, cuts, level)
    misplaced = _misplaced(fair, np.r_[-np.inf, cuts, np.inf] / factor, level)
    return Grades(
        cuts, factor, names_of_levels(settings, cuts), level, raw_level, other, *misplaced
    )


def _misplaced(fair: FairScores, bounds: Floats, level: Ints) -> tuple[float, float]:
    """The sums of the chances of a true score below a student's level, and above it.

    The true scores are taken as normal, so that each has Kelley's posterior.
    """
    from scipy.special import ndtr

    score, error, level = fair.score[level > 0], fair.se[level > 0] ** 2, level[level > 0]
    error = error.clip(10.0 ** (-2 * DECIMALS))  # 0 where a criterion has only one mark in use
    true = max(score.var() - error.mean(), 1e-6 * error.mean())
    share = true / (true + error)
    centre, sd = score.mean() + share * (score - score.mean()), np.sqrt(share * error)
    below, above = ndtr((bounds[level - 1] - centre) / sd), ndtr((centre - bounds[level]) / sd)
    return float(below.sum()), float(above.sum())
