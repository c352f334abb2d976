"""The steps of parameter-expanded EM (Liu, Rubin and Wu 1998), which guide the optimizer.

A step is Fisher scoring for each item, plus a rescaling of the abilities to mean 0 and SD 1 on each
form: the directions in which plain EM converges slowly. No step changes where the maximum is.
"""

import numpy as np

from xlpsych.core.arrays import Floats, Ints
from xlpsych.core.irt.curves import with_diagonal
from xlpsych.core.irt.marginal import Evaluation

MOST_MISSING = 0.5  # of a slope's information; the allowance for it is rough on a short test
SCORING_STEPS = 3  # they take an M-step to well within the error of its E-step
LONGEST_SCORING_STEP = 1.0  # a longer one may overshoot


def em_step(point: Evaluation, gradient: Floats) -> Floats:
    """The step for this `gradient`, which is linear in it."""
    blocks = _complete_information(point)
    rescaling = _rescaling(point, blocks, gradient)
    if point.problem.equal_slopes:
        step = _solve_equal_slopes(point.problem.parameter_index[0], blocks, gradient)
    else:
        step = _solve(_less_missing(point, blocks), gradient)
    step[:2] += rescaling
    return step


def whole_em_step(point: Evaluation) -> Floats:
    """The step to the end of the M-step, which from far away takes several scoring steps."""
    moved, blocks = point, _complete_information(point)
    rescaling = _rescaling(point, blocks, point.gradient)
    step = np.zeros_like(point.parameters)
    for done in range(SCORING_STEPS):
        if done:
            moved = Evaluation(point.problem, point.parameters + step, point.grid)
            moved.counts = point.counts
            blocks = _complete_information(moved)
        more = _solve(blocks, moved.gradient)
        step += more / np.maximum(np.abs(more).max(axis=0) / LONGEST_SCORING_STEP, 1)
    step[:2] += rescaling
    return step


def _complete_information(point: Evaluation) -> Floats:
    """Each item's expected information if abilities were known, with the prior's."""
    absolute_curvature = point.prior.absolute_curvature
    if len(absolute_curvature) == 3:
        # Toward a floor of 0 the information fades faster than the gradient, and would send
        # logit(c) far too low. The true curvature there is the gradient's size.
        absolute_curvature[2] += np.abs(point.gradient[2])
    return with_diagonal(point.curves.scoring_information(point.counts.seen), absolute_curvature)


def _less_missing(point: Evaluation, blocks: Floats) -> Floats:
    """The `blocks`, less what each slope loses because abilities are measured with error.

    A slope's information is the intercept's times the variance of ability. Only the variance of the
    posterior means counts, which is less by the posterior variance, 1 / (1 + test information).
    """
    if len(point.parameters) == 2:
        intercept, shared, slope = blocks[:, 0, 0], blocks[:, 0, 1], blocks[:, 1, 1]
        error = 1 / (1 + intercept @ point.parameters[1] ** 2 / point.problem.persons)
        slope -= np.minimum(error * intercept, MOST_MISSING * (slope - shared**2 / intercept))
    return blocks


def _solve(blocks: Floats, gradient: Floats) -> Floats:
    return np.linalg.solve(blocks, gradient.T[:, :, None])[:, :, 0].T


def _solve_equal_slopes(place: Ints, blocks: Floats, gradient: Floats) -> Floats:
    """The scoring step for intercepts and one common slope, by eliminating the intercepts."""
    own, shared, pooled_gradient = (
        np.bincount(place, row) for row in (*blocks[:, 0].T, gradient[0])
    )
    share = shared / own
    slope = (gradient[1].sum() - share @ pooled_gradient) / (blocks[:, 1, 1].sum() - share @ shared)
    return np.array([(pooled_gradient / own - share * slope)[place], np.full(len(place), slope)])


def _rescaling(point: Evaluation, blocks: Floats, gradient: Floats) -> Floats:
    """The change in intercepts and slopes that shifts and stretches the abilities on each form.

    The information about that is the abilities' `own`, plus what the form's items give, less what
    those items take up by moving too. With one form, they take up all that they give.
    """
    slope, persons = point.parameters[1], point.problem.persons
    size, share = point.problem.forms
    scale_information = 2 * persons + point.prior.absolute_curvature[1] @ slope**2
    own = size[:, None] / persons * (persons, scale_information)  # forms x (shift, stretch)
    pull = share @ (gradient[:2] * slope).T
    if len(size) == 1:
        return (pull / own).T * slope
    forms, by_item = np.arange(len(size)), blocks[:, :2, :2] * slope[:, None, None] ** 2
    matrix = -(share * by_item.T[:, :, None] @ share.T).transpose(2, 0, 3, 1)
    matrix[forms, :, forms] += with_diagonal(np.tensordot(share, by_item, 1), own.T)
    moves = np.linalg.solve(matrix.reshape(own.size, -1), pull.ravel())
    return moves.reshape(own.shape).T @ share * slope
