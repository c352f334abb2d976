"""The converged JMLE solution, by Newton's method on all persons and items at once.

With g the log-likelihood's gradient, a step (u for the persons, v for the items' steps) solves

    [ D   -B ] [u]   [g_persons]
    [ -B'  C ] [v] = [g_items  ]

D is diagonal (each person's score variance), C is block diagonal (one block per item), and B holds
the covariances of a person's score with an item's steps. Eliminating the persons leaves the Schur
complement:

    (C - B' D^-1 B) v = g_items + B' D^-1 g_persons          u = D^-1 (g_persons + B v)

Conjugate gradients, preconditioned by C, solve it with products by B alone. So no items x items
matrix is formed, and the time is in proportion to the number of cells.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from xlpsych.core.arrays import Bools, Floats
from xlpsych.core.rasch.errors import NotEstimable
from xlpsych.core.rasch.form_moments import group_moments
from xlpsych.core.rasch.groups import Groups
from xlpsych.core.rasch.moments import Moments
from xlpsych.text import InputError

TOLERANCE = 1e-7  # logits, on the last step, which leaves an error far smaller
NO_GAIN = 1e-15  # in the log-likelihood
FARTHEST = 30  # logits; across more, a probability can be lost in rounding
MOST_ITERATIONS = 300
MOST_UNDAMPED = 12  # iterations; a fit that needs more is ill-conditioned, and is damped
LEVENBERG_WEIGHT = 0.01  # of the gradient, added to the information's diagonal
# A Newton step that changes no log-odds by more than this is sure to raise the likelihood.
SAFE_STEP = 1.5
# The relative residual at which conjugate gradients stop, far from the solution and near it.
FAR_ACCURACY, NEAR_ACCURACY = 3e-2, 1e-3

Linear = Callable[[Floats], Floats]
InformationProduct = Callable[[Floats], tuple[Floats, Floats]]


@dataclass(frozen=True, eq=False)
class FreeParameters:
    """Per item, whether its difficulty and its thresholds are estimated.

    Thresholds that are `shared` are one set for all items, as in the rating scale model.
    """

    difficulty: Bools
    thresholds: Bools
    shared: bool


@dataclass(frozen=True, eq=False)
class JointSolution:
    """Abilities per score group, step difficulties per item, and the moments at them."""

    ability: Floats
    steps: Floats
    moments: Moments
    iterations: int


def solve(
    groups: Groups, passes: Floats, unknowns: FreeParameters, ability: Floats, steps: Floats
) -> JointSolution:
    """Solve the likelihood equations by damped Newton steps from the given start.

    At the solution each group's expected score is its score, and the expected number who pass each
    step of an item is the observed `passes`.
    """
    current, exists = group_moments(groups, steps.shape[1]), np.isfinite(steps)
    unanchored = bool(unknowns.difficulty.all())
    preconditioner_for = _preconditioner(exists, unknowns)
    largest, undamped, boost = np.inf, True, 1.0
    person_step, item_step = np.zeros_like(ability), np.zeros_like(steps)
    with np.errstate(all="ignore"):  # a breakdown shows as a step that is not finite
        for iteration in range(1, MOST_ITERATIONS + 1):
            current.update(ability, steps)
            person_gradient = groups.size * (groups.score - current.group_expected)
            item_gradient = current.passes - passes
            if not undamped and largest > SAFE_STEP:
                # Line search on the last step: with many categories the damped step is tiny, so
                # double it while the directional derivative at its end is positive, else halve it.
                if person_gradient @ person_step + np.vdot(item_gradient, item_step) > 0:
                    boost *= 2
                elif boost > 1:
                    person_step, item_step, boost = person_step / 2, item_step / 2, boost / 2
                    ability, steps = ability - person_step, steps - item_step
                    continue
            persons_alone = person_gradient / current.group_variance
            gradient = item_gradient + current.to_steps(persons_alone)
            covariance = _levenberg(current.covariance, gradient if largest > SAFE_STEP else None)
            precondition = preconditioner_for(covariance)
            item_step, score_change = _conjugate_gradients(
                _reduced_information(groups, current, covariance, unanchored),
                precondition,
                gradient,
                FAR_ACCURACY if largest > 0.5 else NEAR_ACCURACY,
            )
            person_step = persons_alone / groups.size + score_change / current.group_variance
            largest, previous = _largest_change(person_step, item_step), largest
            if not largest < np.inf:
                break
            # Damping by the largest change would slow every person for the most extreme one's
            # sake. So while the steps keep shrinking, only the long ones are shortened.
            undamped = undamped and largest < previous and iteration <= MOST_UNDAMPED
            if largest > 1 and undamped:
                person_step = _compressed(person_step)
                item_step = _compressed(item_step, together=True)
            elif largest > 1:
                boost = min(boost, 1 / damping(largest))
                share = boost * damping(largest)
                person_step, item_step = share * person_step, share * item_step
            ability, steps = ability + person_step, steps + item_step
            # Where the likelihood is flat to rounding, the steps stop shrinking.
            if largest < TOLERANCE or (
                previous <= largest < 0.01
                and person_gradient @ person_step + np.vdot(item_gradient, item_step) < NO_GAIN
            ):
                # A probability that underflows also gives a zero step: check the gradient.
                if not abs(np.vdot(gradient, precondition(gradient))) < TOLERANCE:
                    break
                return JointSolution(ability, steps, current, iteration)
    if np.ptp(np.concatenate([ability, steps[exists]])) > FARTHEST:
        raise InputError("rasch.too_far_apart", logits=FARTHEST)
    raise NotEstimable("rasch.not_converged", iterations=iteration)


def damping(largest: float) -> float:
    """The share to take of a step whose `largest` change in a log-odds is r: ln(1 + r) / r."""
    return 1.0 if largest < SAFE_STEP else np.log1p(largest) / largest


def _levenberg(covariance: Floats, gradient: Floats | None) -> Floats:
    """C with Levenberg's damping: a multiple of the gradient's size added to its diagonal.

    Far from the solution, as under ill-fitting anchors, a category can have probability 0, which
    makes C singular.
    """
    if gradient is None or gradient.shape[1] == 1:
        return covariance
    return covariance + LEVENBERG_WEIGHT * np.abs(gradient)[:, :, None] * np.eye(gradient.shape[1])


def _compressed(step: Floats, together: bool = False) -> Floats:
    """The step with each component s beyond 1 logit shortened to 1 + ln s.

    The items' steps are shortened `together`, by one factor, so that anchors still hold.
    """
    size = np.maximum(np.abs(step).max() if together else np.abs(step), 1)
    return step * ((1 + np.log(size)) / size)


def _largest_change(person_step: Floats, item_step: Floats) -> float:
    """A bound on the change in the log-odds of any two categories of any response."""
    gaps = np.array([person_step.max() - item_step, item_step - person_step.min()])
    return float(np.maximum(gaps, 0).sum(axis=-1).max())


def _reduced_information(
    groups: Groups, current: Moments, covariance: Floats, unanchored: bool
) -> InformationProduct:
    """The function v -> ((C - B' D^-1 B) v, B v)."""
    weight = groups.size / current.group_variance
    # Without anchors a common shift changes nothing, so the matrix is singular: penalise it.
    shift = covariance.sum(axis=-1)
    penalty = unanchored / shift.sum()

    def multiply(change: Floats) -> tuple[Floats, Floats]:
        own = np.einsum("ijk,ik->ij", covariance, change)
        own += shift * (penalty * np.vdot(shift, change))
        score_change = current.to_groups(change)
        return own - current.to_steps(weight * score_change), score_change

    return multiply


def _preconditioner(exists: Bools, unknowns: FreeParameters) -> Callable[[Floats], Linear]:
    """A function from C to the solver of C v = g, within the free parameters.

    That v is the Newton step if the abilities were known.
    """
    movable, free = unknowns.difficulty[:, None], exists & unknowns.thresholds[:, None]
    if not free.any():
        moving = exists & movable

        def difficulties_only(covariance: Floats) -> Linear:
            scale = np.where(moving, 1 / covariance.sum(axis=(1, 2))[:, None], 0)
            return lambda gradient: gradient.sum(axis=1, keepdims=True) * scale

        return difficulties_only

    def pooled(sums: Floats) -> Floats:
        return sums.sum(axis=0, keepdims=True) if unknowns.shared else sums

    free, identity = free[:1] if unknowns.shared else free, np.eye(exists.shape[1])
    share = 1 / np.maximum(free.sum(axis=1), 1)[:, None, None]
    centring = (identity - share) * free[:, :, None] * free[:, None, :]

    def with_thresholds(covariance: Floats) -> Linear:
        # Eliminate the difficulties, and solve for the thresholds with their sum fixed.
        with_score = covariance.sum(axis=-1)
        inverse_variance = np.where(movable, 1 / with_score.sum(axis=1, keepdims=True), 0)
        slope = with_score * inverse_variance
        reduced = (
            centring @ pooled(covariance - slope[:, :, None] * with_score[:, None, :]) @ centring
        )
        inverse = centring @ np.linalg.inv(reduced + identity - centring) @ centring

        def solver(gradient: Floats) -> Floats:
            total = gradient.sum(axis=1, keepdims=True)
            thresholds = np.einsum("ijk,ik->ij", inverse, pooled(gradient - slope * total))
            # Where a category is very improbable, the inverse is so large that its rounding
            # would move the thresholds' mean, and with it an anchor.
            thresholds = np.einsum("ijk,ik->ij", centring, thresholds)
            difficulty = total * inverse_variance - (slope * thresholds).sum(axis=1, keepdims=True)
            return exists * (difficulty + thresholds)

        return solver

    return with_thresholds


def _conjugate_gradients(
    multiply: InformationProduct, precondition: Linear, residual: Floats, share: float
) -> tuple[Floats, Floats | float]:
    """Solve A v = `residual` by preconditioned conjugate gradients, and return v and B v.

    `multiply` applies A, and `precondition` its approximate inverse. It stops when the residual's
    norm has fallen to `share` of its first value.
    """
    solution = np.zeros(residual.shape)
    total_score_change: Floats | float = 0.0
    direction = precondition(residual)
    norm = first = np.vdot(residual, direction)
    for _ in range(2 * residual.size):
        if not norm > max(share**2 * first, 1e-24):
            break
        product, score_change = multiply(direction)
        length = norm / np.vdot(direction, product)
        solution += length * direction
        total_score_change += length * score_change
        residual = residual - length * product
        preconditioned = precondition(residual)
        norm, previous = np.vdot(residual, preconditioned), norm
        direction = preconditioned + norm / previous * direction
    return solution, total_score_change
