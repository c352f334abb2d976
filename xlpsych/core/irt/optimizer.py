"""Maximising the marginal log posterior by L-BFGS, with the EM step as its preconditioner.

EM's step is M g, for the gradient g and the inverse complete-data information M. L-BFGS takes M as
its initial inverse Hessian, and learns the missing information from the last steps (Jamshidian and
Jennrich 1997; Nocedal and Wright 2006, section 7.2).
"""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from xlpsych.core.arrays import Floats
from xlpsych.core.irt.em_steps import em_step, whole_em_step
from xlpsych.core.irt.marginal import Evaluation, MarginalModel
from xlpsych.core.irt.quadrature import QuadratureGrid
from xlpsych.core.rasch.errors import NotEstimable

TOLERANCE = 1e-6  # on the largest component of a step
FAST_RATE = 0.2  # when two successive steps shrink by this ratio, the next can be predicted
PREDICTED_TOLERANCE = 3e-6  # the prediction errs high, as convergence is superlinear
SLOW_RATE = 0.5  # steps that shrink less may be chasing rounding error
SHALLOW_SLOPE = 0.2  # with every slope below this, the likelihood is nearly flat
SINGLE_PRECISION_STEP = 1e-4  # the step after a smaller one would be lost in single precision
MOST_ITERATIONS = 1_000
MEMORY, LEAST_MEMORY = 30, 3  # L-BFGS pairs
NEARBY = 0.5  # pairs from farther away than this are dropped
GRID_ERROR = 1e-3  # per person; a smaller increase shows only between values on one grid
ARMIJO, WOLFE = 1e-4, 0.9  # the usual line-search constants (Nocedal and Wright 2006, section 3.1)
MOST_BACKTRACKS = 30

CurvaturePair = tuple[Floats, Floats, float]  # L-BFGS's step s, gradient decrease y, and s'y


class NotConverged(NotEstimable):
    def __init__(self) -> None:
        super().__init__("irt.not_converged")


def maximise(problem: MarginalModel, start: Floats) -> Iterator[Evaluation]:
    """Yield each iterate; the last is a local maximum. The caller stops one that diverges.

    Large data is summed in single precision, until the increases fall to its rounding error.
    """
    point = Evaluation(problem, start, QuadratureGrid(single_precision=problem.large))
    history: deque[CurvaturePair] = deque(maxlen=MEMORY)
    last, last_ratio = 0.0, 1.0
    if problem.large and len(start) == 2 and not problem.equal_slopes and not np.ptp(start[1]):
        # Equal slopes are far from the 2PL's, and the curvature on the way would mislead L-BFGS.
        yield (point := _on_fine_grid(point))
        step = whole_em_step(point)
        point, last = _line_search(point, step, point.grid) or point, float(np.abs(step).max())
    for steps in range(MOST_ITERATIONS):
        # A single-precision start is never the result, so it is not worth widening its grid.
        point = _on_suited_grid(point) if steps or not problem.large else _on_fine_grid(point)
        yield point
        step = _lbfgs_direction(point, history)
        grid = point.grid.widened_for(point.counts.edge_mass)
        double_precision = QuadratureGrid(grid.step, grid.reach) if grid.single_precision else grid
        size = float(np.abs(step).max())
        ratio = size / last if size < last else 1.0
        rate, last, last_ratio = max(ratio, last_ratio), size, ratio
        if rate < FAST_RATE and size * rate < PREDICTED_TOLERANCE and _is_well_conditioned(point):
            yield Evaluation(problem, point.parameters + step, double_precision)
            return
        if size < TOLERANCE and not grid.single_precision:
            return
        if size < SINGLE_PRECISION_STEP or (
            ratio > SLOW_RATE and np.vdot(point.gradient, step) < _rounding_error(point)
        ):
            grid = double_precision
        if (improved := _line_search(point, step, grid)) is None:
            if not history and not point.grid.single_precision:
                break
            history.clear()
            point = Evaluation(problem, point.parameters, double_precision)
            continue
        step, decrease = improved.parameters - point.parameters, point.gradient - improved.gradient
        if (product := float(np.vdot(step, decrease))) > 0 and size > TOLERANCE:
            history.append((step, decrease, product))
            _drop_distant_pairs(history)
        point = improved
    raise NotConverged


def _is_well_conditioned(point: Evaluation) -> bool:
    """Whether a small step can be trusted to mean a small distance to the maximum.

    Convergence is slow along the distance between two forms, unless any two items share most of
    their persons, and for slopes near 0.
    """
    problem = point.problem
    linked = 3 * problem.item_count.min() > 2 * problem.persons
    return bool(linked and np.abs(point.parameters[1]).max() > SHALLOW_SLOPE)


def _on_fine_grid(point: Evaluation) -> Evaluation:
    """The point, evaluated on a grid fine enough for its slopes."""
    while point.needed_grid is not point.grid:
        point.release_tables()
        point = Evaluation(point.problem, point.parameters, point.needed_grid)
    return point


def _on_suited_grid(point: Evaluation) -> Evaluation:
    """The point, evaluated on a grid that is fine enough and covers every posterior."""
    while True:
        point = _on_fine_grid(point)
        if (wider := point.grid.widened_for(point.counts.edge_mass)) is point.grid:
            return point
        point.release_tables()
        point = Evaluation(point.problem, point.parameters, wider)


def _rounding_error(point: Evaluation) -> float:
    """A bound on the rounding error in the log posterior."""
    if not point.grid.single_precision:
        return 1e-12 * (1 + abs(point.log_posterior))
    return 1e-7 * point.problem.item_count @ (1 + np.abs(point.parameters[:2]).sum(axis=0))


def _drop_distant_pairs(history: deque[CurvaturePair]) -> None:
    """Forget curvature that was measured far from here: it misleads, most about guessing."""
    travelled = np.add.reduce([step for step, _, _ in history])
    while len(history) > LEAST_MEMORY and np.abs(travelled).max() > NEARBY:
        travelled -= history.popleft()[0]


def _lbfgs_direction(point: Evaluation, history: Sequence[CurvaturePair]) -> Floats:
    """The search direction, by L-BFGS's two-loop recursion around the EM step."""
    gradient, alphas = point.gradient, []
    for step, decrease, product in reversed(history):
        alphas.append(np.vdot(step, gradient) / product)
        gradient = gradient - alphas[-1] * decrease
    direction = em_step(point, gradient)
    for (step, decrease, product), alpha in zip(history, reversed(alphas), strict=True):
        direction += (alpha - np.vdot(decrease, direction) / product) * step
    return direction


def _line_search(point: Evaluation, step: Floats, grid: QuadratureGrid) -> Evaluation | None:
    """A point along `step` that meets the Armijo condition, by backtracking; None if none."""

    def at(length: float) -> Evaluation:
        trial = Evaluation(point.problem, point.parameters + length * step, grid)
        large_increase = length * derivative > GRID_ERROR * trial.problem.persons
        return _on_fine_grid(trial) if large_increase else trial

    derivative = np.vdot(point.gradient, step)
    baseline = point.log_posterior - _rounding_error(point)
    point.release_tables()
    longest = 1 / (np.abs(step) / (1 + np.abs(point.parameters) / 2)).max(initial=1e-100)
    length = min(1.0, longest)
    for attempt in range(MOST_BACKTRACKS):
        found = at(length)
        if found.log_posterior >= baseline + ARMIJO * length * derivative:
            # Expand the step until the Wolfe curvature condition holds.
            while (
                not attempt
                and 3 * length < longest
                and np.vdot(found.gradient, step) > WOLFE * derivative
            ):
                length *= 3
                found.release_tables()
                if (further := at(length)).log_posterior <= found.log_posterior:
                    break
                found = further
            return found
        found.release_tables()
        length /= 2.5
    return None
