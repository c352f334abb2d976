"""The marginal likelihood of the item parameters, with abilities standard normal.

log L = sum over persons of ln (sum over nodes t of weight(t) P(responses | t))
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Ints
from xlpsych.core.irt.curves import ItemParameters, ResponseCurves
from xlpsych.core.irt.priors import Prior, prior
from xlpsych.core.irt.quadrature import QuadratureGrid, posteriors
from xlpsych.core.irt.sample import ResponsePatterns

NO_SPREAD = 1e-3  # a smaller SD of ability is at its boundary, 0
SINGLE_PRECISION_ROWS = 500  # from here on it saves time, and its rounding averages out


@dataclass(frozen=True, eq=False)
class MarginalModel:
    """The data, constraints and prior of one marginal fit.

    The Rasch model has `equal_slopes`, whose value is the abilities' SD. Its `anchored` intercepts
    move only together, which is the abilities' mean moving.
    """

    sample: ResponsePatterns
    item_score: Floats
    item_count: Floats
    equal_slopes: bool
    anchored: Bools
    slope_prior: bool

    @property
    def persons(self) -> int:
        return len(self.sample.of_person)

    @property
    def large(self) -> bool:
        return len(self.sample.size) >= SINGLE_PRECISION_ROWS

    @cached_property
    def longest(self) -> int:
        """The most items that any person answered."""
        return int(self.sample.persons.count.max())

    @cached_property
    def forms(self) -> tuple[Floats, Floats]:
        """Each form's persons, and its share of each item's. The rare forms count as one."""
        sample = self.sample
        if sample.answered is None or not sample.form_ends:
            return np.array([float(self.persons)]), np.ones((1, len(self.item_count)))
        firsts = [0, *sample.form_ends]
        size = np.diff(np.r_[0, sample.size.cumsum()][firsts])
        share = size[:, None] * sample.answered[firsts[:-1]] / self.item_count
        if rest := self.persons - size.sum():
            return np.append(size, rest), np.vstack([share, 1 - share.sum(axis=0)])
        return size, share

    @cached_property
    def slope_weight(self) -> Floats:
        items = len(self.item_score)
        return np.full(items, self.slope_prior / (items if self.equal_slopes else 1))

    @cached_property
    def parameter_index(self) -> Ints:
        """The number of each Rasch intercept and slope among the values that are estimated."""
        free = np.count_nonzero(~self.anchored)
        intercepts = np.where(self.anchored, free, np.cumsum(~self.anchored) - 1)
        return np.array([intercepts, np.full(len(intercepts), intercepts.max() + 1)])


@dataclass(frozen=True, eq=False)
class ExpectedCounts:
    """The E-step's result: how many are expected to have `seen` each item, and got it `right`.

    Both are nodes x items. Without guessing, the right answers matter only through `moment`, the
    sum of their abilities.
    """

    seen: Floats
    right: Floats | None
    moment: Floats
    log_likelihood: float
    edge_mass: float


class Evaluation:
    """The log posterior and its gradient at one set of parameters, each computed on first use."""

    def __init__(self, problem: MarginalModel, parameters: Floats, grid: QuadratureGrid) -> None:
        self.problem, self.parameters, self.grid = problem, parameters, grid
        self.items = ItemParameters.of(parameters)

    @cached_property
    def curves(self) -> ResponseCurves:
        return ResponseCurves(self.items, self.grid.nodes)

    @cached_property
    def needed_grid(self) -> QuadratureGrid:
        return self.grid.refined_for(self.curves, self.problem.longest)

    @cached_property
    def counts(self) -> ExpectedCounts:
        return _e_step(self.problem, self.grid, self.curves)

    @cached_property
    def prior(self) -> Prior:
        return prior(self.parameters, self.problem.slope_weight)

    @cached_property
    def log_likelihood(self) -> float:
        return self.counts.log_likelihood

    @cached_property
    def log_posterior(self) -> float:
        return self.log_likelihood + float(self.prior.log_density.sum())

    @cached_property
    def gradient(self) -> Floats:
        """By Fisher's identity, the complete-data gradient at the expected counts."""
        counts = self.counts
        if counts.right is not None:
            return self.curves.gradient(counts.right, counts.seen) + self.prior.gradient
        expected = self.curves.powers[:2] @ (counts.seen * self.curves.known)
        return np.array([self.problem.item_score, counts.moment]) - expected + self.prior.gradient

    @property
    def no_spread(self) -> bool:
        """Whether the Rasch model's SD is at 0, its boundary."""
        return self.problem.equal_slopes and abs(self.parameters[1, 0]) < NO_SPREAD

    def release_tables(self) -> None:
        """Free the tables of nodes x items, which on a long test outweigh the data."""
        vars(self).pop("curves", None)
        vars(self).pop("counts", None)


def _e_step(problem: MarginalModel, grid: QuadratureGrid, curves: ResponseCurves) -> ExpectedCounts:
    """The expected counts and the log-likelihood, in one pass over the data."""
    sample, items = problem.sample, curves.items
    seen = np.zeros((len(grid.nodes), 1 if sample.answered is None else len(items.slope)))
    right = None if items.guessing is None else np.zeros_like(curves.known)
    log_likelihood, edge_mass, moment = 0.0, 0.0, np.zeros(len(items.slope))
    nodes = grid.cast(grid.nodes)
    for block in posteriors(sample, grid, curves, knots=True):
        size, weight = sample.size[block.rows], block.weight
        if right is None:
            ability = grid.cast(size * block.expected(nodes))
            if block.right is not None:
                moment += ability @ block.right
            elif sample.score is not None:  # equal slopes use only the sum of their gradients
                moment += ability @ sample.score[block.rows] / len(moment)
        size = block.knots.gather(size) if block.knots else size
        log_likelihood += float(size @ block.log_marginal)
        edge_mass = max(edge_mass, block.edge_mass)
        if block.knots or len(sample.size) < problem.persons:
            weight *= grid.cast(size)
        if block.seen is not None and len(block.seen) > 1:
            seen[block.window] += weight @ block.seen
        else:
            persons = weight.sum(axis=1, keepdims=True)
            seen[block.window] += persons if block.seen is None else persons * block.seen
        if right is not None and block.right is not None:
            right[block.window] += weight @ block.right
    if right is None:
        log_likelihood += float(problem.item_score @ items.intercept)
    return ExpectedCounts(seen, right, moment, log_likelihood, edge_mass)
