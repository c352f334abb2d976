"""Finding the marginal maximum, or the Bayes modal estimates where there is none."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from xlpsych.core.arrays import Bools, Floats
from xlpsych.core.irt.ascent import NotConverged, climb
from xlpsych.core.irt.curves import NOBODY
from xlpsych.core.irt.information import Information, may_have_ridge
from xlpsych.core.irt.marginal import Point, Problem
from xlpsych.core.irt.priors import GUESSING_LOGIT
from xlpsych.core.rasch.model import log_odds

PROBIT = np.pi / 8  # a logistic curve is close to a normal ogive with this precision
STEEPEST = 12.0  # a slope that passes this is taken to grow without limit
STEEPEST_WITH_PRIOR = 500.0
# Steep curves need so fine a grid that large data would take many minutes and gigabytes.
MOST_STEEP_WORK = 2e11  # rows x items x nodes, over all passes
NODE_WORK = 100  # a node's exponential, in items
MOST_STEEP_CURVES = 2e6  # items x nodes


@dataclass(frozen=True, eq=False)
class Found:
    """`steep` marks the items whose slopes ran away before the prior was taken.

    `sunk` marks 3PL items that nobody knows; if there are any, the search stopped there.
    """

    information: Information
    iterations: int
    steep: Bools
    sunk: Bools

    @property
    def point(self) -> Point:
        return self.information.point


def search(problem: Problem, start: Floats) -> Found:
    steep = np.zeros(start.shape[1], dtype=bool)
    if not problem.slope_prior:
        # On a plateau that stretches to infinity, the climb may stop anywhere or never.
        with suppress(NotConverged):
            found = _climb(problem, start, STEEPEST)
            steep = found.steep
            # The curvature costs more than the whole climb, so it is looked at only in doubt.
            if not steep.any() and (not may_have_ridge(found.point) or found.information.is_peak()):
                return found
            found.information.lighten()
    found = _climb(replace(problem, slope_prior=True), start, STEEPEST_WITH_PRIOR)
    if found.steep.any():
        raise NotConverged
    return replace(found, steep=steep)


def start_values(problem: Problem, rows: int, anchors: Floats) -> Floats:
    """As in PROX, each side's log odds are widened for the other side's spread."""
    persons = problem.sample.persons
    score, count = (part[persons.count > 0] for part in (persons.score, persons.count))
    easiness = log_odds(problem.item_score + 0.3, problem.item_count + 0.6)
    observed = log_odds(score + 0.5, count + 1).var()
    error = np.mean(1 / (score + 0.5) + 1 / (count - score + 0.5))
    # Difficulties of variance v flatten the score curve by v / 4, and so its variance by v / 2.
    widening = 1 + easiness.var() * (1 + observed * PROBIT) / 2
    variance = min(max(widening * observed - widening**0.5 * error, 0.25), 9)
    start = np.full((rows, len(easiness)), GUESSING_LOGIT)
    start[0], start[1] = easiness * (1 + variance * PROBIT) ** 0.5, variance**0.5
    if rows == 3:
        start[0] -= 0.5
    if (held := problem.anchored).any():
        start[0, held] = (start[0] + anchors)[held].mean() - anchors[held]
    return start


def _climb(problem: Problem, start: Floats, steepest: float) -> Found:
    sunk, work = np.zeros(start.shape[1], dtype=bool), 0
    for iterations, point in enumerate(climb(problem, start), 1):
        if len(start) == 3:
            knowers = (point.counts.seen * point.curves.known).sum(axis=0)
            sunk = (knowers < NOBODY) & (point.gradient[0] < 0)
        found = Found(Information(point), iterations, np.abs(point.parameters[1]) > steepest, sunk)
        if found.steep.any() or sunk.any():
            break
        if np.abs(point.parameters[1]).max() > STEEPEST:
            work += len(problem.sample.size) * len(point.grid.nodes) * (len(sunk) + NODE_WORK)
            if work > MOST_STEEP_WORK or point.curves.known.size > MOST_STEEP_CURVES:
                raise NotConverged
    return found
