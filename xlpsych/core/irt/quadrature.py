"""The posterior of each person's ability, by the trapezoid rule on equally spaced nodes.

    posterior(t) is in proportion to step x N(t; 0, 1) x P(responses | t)

The rule's error falls as exp(-2 pi^2 (SD / step)^2) for a posterior of that SD, so the step follows
the test's information: a long test gets a fine grid.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

import numpy as np

from xlpsych.core.arrays import Bools, Bytes, Floats
from xlpsych.core.irt.curves import LOGIT_CUTOFF, ResponseCurves
from xlpsych.core.irt.sample import ResponsePatterns
from xlpsych.core.irt.score_knots import AMONG_SCORES, ScoreKnots

REACH = 6.0  # SDs each way, at first
WIDEST_STEP = 0.5
STEP_IN_SDS = 1.2  # of the narrowest posterior
SPARE = 0.85  # a new grid is this much finer than needed, so that it lasts
EDGE_MASS = 1e-5  # a posterior with more than this on an outermost node needs a wider grid
SUBSAMPLE_ROWS = 16  # of a block, to estimate its posteriors' support
FEWEST_WINDOWED = 12_000  # nodes x rows; a smaller table is filled sooner than its support found
SUBSAMPLE_STRIDE = 6  # with guessing, every sixth node is sampled instead
SUBSAMPLE_MARGIN = 5.0  # in log mass, for the rows outside the subsample
FIRST_WIDENING = 4  # nodes; nearly always enough for a window that cut off mass
KNOT_BLOCKS = 4  # a block that is interpolated has no table of nodes x rows, so it can be longer
NO_MASS = 1e-8  # a window may end at a node with less of the posterior than this
NO_MASS_IN_SINGLE_PRECISION = EDGE_MASS  # with more, a window's end would pass for the grid's


@dataclass(frozen=True)
class QuadratureGrid:
    """Nodes from -`reach` to `reach`. Sums in `single_precision` are twice as fast."""

    step: float = WIDEST_STEP
    reach: float = REACH
    single_precision: bool = False

    @cached_property
    def nodes(self) -> Floats:
        half = int(np.ceil(self.reach / self.step))
        return np.arange(-half, half + 1) * self.step

    @cached_property
    def log_weights(self) -> Floats:
        return np.log(self.step / np.sqrt(2 * np.pi)) - self.nodes**2 / 2

    def cast(self, values: Floats | Bytes | Bools) -> Floats:
        return values.astype(np.float32 if self.single_precision else np.float64, copy=False)

    def refined_for(self, curves: ResponseCurves, longest: int) -> "QuadratureGrid":
        """This grid, or a finer one if its step is too wide for the narrowest posterior.

        That has variance about 1 / (1 + test information), on at most `longest` items.
        """
        squares, information = curves.items.slope**2, curves.known * curves.unknown
        if longest < len(squares):
            test = np.partition(information * squares, -longest, axis=1)[:, -longest:].sum(axis=1)
        else:
            test = information @ squares
        # A few steep items cut a posterior off more sharply than its SD shows.
        needed = STEP_IN_SDS / float(1 + test.max() + 1.5 * squares.max()) ** 0.5
        return self if self.step <= needed else replace(self, step=SPARE * needed)

    def widened_for(self, edge_mass: float) -> "QuadratureGrid":
        """This grid, or a wider one if a posterior has that mass on an outermost node."""
        return self if edge_mass < EDGE_MASS else replace(self, reach=1.3 * self.reach)


@dataclass(frozen=True, eq=False)
class AbilityPosteriors:
    """The posteriors of a block of rows: `weight` is nodes x rows, on a `window` of nodes.

    `right` is None if the score is sufficient, and `seen` is as in `ResponsePatterns.seen`. Without
    guessing, `log_marginal` lacks the intercepts of the right answers. Where there are `knots`,
    `weight` and `log_marginal` are for them in place of the rows.
    """

    rows: slice
    right: Floats | None
    seen: Floats | None
    knots: ScoreKnots | None
    window: slice
    weight: Floats
    log_marginal: Floats

    @property
    def edge_mass(self) -> float:
        ends = self.weight[:: len(self.weight) - 1]
        return float((ends[:, AMONG_SCORES] if self.knots else ends).max())

    def expected(self, at_nodes: Floats) -> Floats:
        """Each row's posterior mean of a function that is given on the whole grid."""
        means = at_nodes[self.window] @ self.weight
        return self.knots.interpolate(means) if self.knots else means


def posteriors(
    sample: ResponsePatterns, grid: QuadratureGrid, curves: ResponseCurves, *, knots: bool = False
) -> Iterator[AbilityPosteriors]:
    """Every row's posterior on the grid, a block of rows at a time; at `knots` where that pays."""
    integrand = _Integrand(sample, grid, curves)
    knots = knots and sample.score is None and curves.items.guessing is None
    times = 1 + grid.single_precision
    blocks = sample.blocks(times, KNOT_BLOCKS if knots else times)
    return (integrand.posterior(rows, knots) for rows in blocks)


class _Integrand:
    """The log joint density of ability and responses, as matrix products.

        ln weight(t) + sum over seen items of ln(1 - P) + sum over right answers of logit(P)

    Without guessing the last sum is t times the slope-weighted score, plus a constant.
    """

    def __init__(
        self, sample: ResponsePatterns, grid: QuadratureGrid, curves: ResponseCurves
    ) -> None:
        self.sample, self.items, self.grid = sample, curves.items, grid
        log_wrong = np.log(curves.wrong)
        if self.items.guessing is not None:
            per_right = np.log(curves.right) - log_wrong
        else:
            per_right = grid.nodes[:, None]
            if log_wrong.min() < 1 - LOGIT_CUTOFF:  # undo the clipping of the logits
                log_wrong = np.minimum(log_wrong, -curves.logits())
        base = grid.log_weights + (log_wrong.sum(axis=1) if sample.answered is None else 0)
        self.per_right, self.log_wrong, self.base = map(
            grid.cast, (per_right, log_wrong, base[:, None])
        )

    def posterior(self, rows: slice, interpolate: bool) -> AbilityPosteriors:
        """One block's posteriors."""
        sample, cast = self.sample, self.grid.cast
        seen = None if (answered := sample.seen(rows)) is None else cast(answered)
        right, knots = None, None
        if sample.score is not None:
            terms = cast(sample.score[None, rows] * self.items.slope[0])
        else:
            right = cast(sample.right[rows])
            terms = (
                cast(self.items.slope[None]) @ right.T if self.items.guessing is None else right.T
            )
        if interpolate and (seen is None or len(seen) == 1) and ScoreKnots.save_work(terms[0]):
            knots = ScoreKnots(terms[0])
            terms = cast(knots.at[None])
        return AbilityPosteriors(rows, right, seen, knots, *self._on_support(terms, seen))

    def _on_support(self, terms: Floats, seen: Floats | None) -> tuple[slice, Floats, Floats]:
        """A window that cuts off no mass, and the weights and log marginals on it."""
        nodes = len(self.base)
        no_mass = NO_MASS_IN_SINGLE_PRECISION if self.grid.single_precision else NO_MASS
        start, stop, more = 0, nodes, FIRST_WIDENING
        rows = terms.shape[1]
        if max(4 * SUBSAMPLE_ROWS, FEWEST_WINDOWED / nodes) < rows < len(self.sample.size):
            start, stop = self._support(terms, seen, no_mass)
        while True:
            window = slice(max(start, 0), stop)
            weight, log_marginal = _normalised(self._log_joint(window, terms, seen))
            low = start > 0 and weight[0].max() >= no_mass
            high = stop < nodes and weight[-1].max() >= no_mass
            if not (low or high):
                return window, weight, log_marginal
            start, stop, more = start - low * more, stop + high * more, nodes

    def _support(self, terms: Floats, seen: Floats | None, no_mass: float) -> tuple[int, int]:
        """Estimate the posteriors' support from a subsample.

        Without guessing each posterior is unimodal and neighbouring rows are alike, so a few rows
        suffice. With guessing any row may have a second mode, so all rows are taken, on a few
        nodes.
        """
        stride = SUBSAMPLE_STRIDE
        if self.items.guessing is None:
            subsample = np.arange(SUBSAMPLE_ROWS + 1) * (terms.shape[1] - 1) // SUBSAMPLE_ROWS
            stride = 1
            terms = terms[:, subsample]
            seen = seen if seen is None or len(seen) == 1 else seen[subsample]
        logs = self._log_joint(slice(None, None, stride), terms, seen)
        # The grid's step limits how far a peak between two sampled nodes can rise above them.
        depth = SUBSAMPLE_MARGIN - log(no_mass) + (STEP_IN_SDS * (stride // 2)) ** 2 / 2
        support = np.flatnonzero((logs - logs.max(axis=0)).max(axis=1) > -depth)
        spare = 1 + len(support) // 20  # a long tail varies more from row to row
        return (support[0] - spare) * stride, (support[-1] + spare) * stride + 1

    def _log_joint(self, window: slice, terms: Floats, seen: Floats | None) -> Floats:
        logs = np.dot(self.per_right[window], terms)
        logs += self.base[window]
        if seen is not None:
            logs += self.log_wrong[window] @ seen.T
        return logs


def _normalised(logs: Floats) -> tuple[Floats, Floats]:
    """Each column of log densities as probabilities, in place, and its log-sum-exp."""
    peak = logs.max(axis=0)
    logs -= peak
    logs.clip(-50.0, 0.0, out=logs)  # arithmetic on numbers that underflow is slow
    weight = np.exp(logs, out=logs)
    mass = weight.sum(axis=0)
    weight *= 1 / mass
    return weight, peak + np.log(mass)
