"""The observed information of the marginal likelihood, by Louis's (1982) identity.

    observed = E(complete-data information) - sum over persons of Cov(g | responses)

g is a person's complete-data gradient, a function of ability. Expanded in the orthonormal
polynomials p_k of that person's posterior, Cov(g) is the sum over k >= 1 of t_k t_k', with t_k =
E(p_k g). A few such terms give this missing information, whatever the blanks.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from xlpsych.core.arrays import Floats, Ints, invert_symmetric
from xlpsych.core.irt.curves import with_diagonal
from xlpsych.core.irt.marginal import Evaluation, MarginalModel
from xlpsych.core.irt.quadrature import posteriors

USUAL_DEGREE = 5  # of the expansion; a steep item can take hundreds
LAST_TERM = 1e-5  # the sum ends with a term this much smaller than the first
LAST_TERM_NEAR_RIDGE = 1e-8  # there the information is a small difference of large sums
ROWS_AT_ONCE = 1_000
# An estimate this many times less precise than with known abilities lies on a ridge.
RIDGE = 1e4
STEEP = 3.5  # with no steeper slope, only a short test has a ridge
SHORT_TEST = 2.0  # the information of about ten items


def parameter_index(point: Evaluation) -> Ints:
    """Each parameter's row in the information matrix."""
    if point.problem.equal_slopes:
        return point.problem.parameter_index
    return np.arange(point.parameters.size).reshape(point.parameters.shape)


@dataclass(frozen=True, eq=False)
class Information:
    """The observed information at a point, for the SEs and for the check of a maximum."""

    point: Evaluation

    def item_covariances(self) -> Floats:
        """The covariances among each item's own estimates, items x rows x rows."""
        point = self.point
        if self._low_rank_terms is None:
            index = parameter_index(point).T
            return invert_symmetric(self._matrix.copy())[index[:, :, None], index[:, None, :]]
        inverse = np.linalg.inv(self._complete)
        scaled, small = _woodbury(self._low_rank_terms, inverse)
        solved, shape = np.linalg.solve(small, scaled), (len(small), *point.parameters.shape)
        return inverse + np.einsum("tmi,tni->imn", scaled.reshape(shape), solved.reshape(shape))

    def rasch_variances(self, *, centred: bool) -> Floats:
        """The sampling variance of each Rasch difficulty about the scale's origin.

        That is the anchors, else the items' mean if `centred`, else the persons' mean. An anchor
        gets the variance that its own responses give.
        """
        problem, matrix = self.point.problem, self._matrix
        covariance = invert_symmetric((matrix[:-1, :-1] if self.point.no_spread else matrix).copy())
        index, origin = problem.parameter_index[0], np.zeros(len(covariance))
        if problem.anchored.any():
            origin[index.max()] = 1
        elif centred:
            origin[index] = 1 / len(index)
        with_origin = covariance @ origin
        variance = (np.diag(covariance) - 2 * with_origin)[index] + origin @ with_origin
        return np.where(problem.anchored, 1 / self._complete[:, 0, 0], variance)

    def is_peak(self) -> bool:
        """Whether the information is positive definite by a margin: no ridge or saddle."""
        point = self.point
        margin = self._complete.diagonal(axis1=1, axis2=2).T / RIDGE
        try:
            if self._low_rank_terms is not None:
                blocks = with_diagonal(self._complete.copy(), -margin)
                np.linalg.cholesky(blocks)
                np.linalg.cholesky(_woodbury(self._low_rank_terms, np.linalg.inv(blocks))[1])
            else:
                diagonal = np.bincount(parameter_index(point).ravel(), margin.ravel())
                np.linalg.cholesky(self._matrix - np.diag(diagonal))
        except np.linalg.LinAlgError:
            return False
        return True

    def release_tables(self) -> None:
        """Free the matrix, since results are cached for later formulas."""
        vars(self).pop("_matrix", None)
        vars(self).pop("_low_rank_terms", None)
        self.point.release_tables()

    @cached_property
    def _complete(self) -> Floats:
        """The expected complete-data information with the priors', one block per item."""
        point = self.point
        blocks = point.curves.curvature(point.counts.seen, point.counts.right)
        return with_diagonal(blocks, point.prior.curvature)

    @cached_property
    def _matrix(self) -> Floats:
        return _observed_information(self.point, self._complete)

    @cached_property
    def _low_rank_terms(self) -> Floats | None:
        """The terms t_k, if they are few enough for Woodbury's identity to save work."""
        problem, size = self.point.problem, self.point.parameters.size
        if problem.equal_slopes or len(problem.sample.size) * USUAL_DEGREE > size:
            return None
        terms = []
        for term in _missing_terms(self.point):
            terms.append(term)
            if sum(map(len, terms)) > 1.5 * size:
                return None
        return np.concatenate(terms)


def may_have_ridge(point: Evaluation) -> bool:
    """Whether the maximum may be unidentified, which takes a steep item or a short test."""
    slope, problem = np.abs(point.parameters[1]), point.problem
    if slope.max() > STEEP or problem.equal_slopes:
        return bool(slope.max() > STEEP)
    per_answer = np.exp(point.grid.log_weights) @ point.curves.information * slope**2
    per_person = np.minimum(per_answer * problem.item_count / problem.persons, 0.25)
    return bool(per_person.sum() < SHORT_TEST)


def _woodbury(terms: Floats, inverse: Floats) -> tuple[Floats, Floats]:
    """The missing `terms` times the items' `inverse` blocks, and Woodbury's small matrix."""
    by_item = terms.reshape(len(terms), -1, len(inverse))
    scaled = np.einsum("imn,tni->tmi", inverse, by_item).reshape(terms.shape)
    return scaled, np.eye(len(terms)) - terms @ scaled.T


def _observed_information(point: Evaluation, blocks: Floats) -> Floats:
    """The complete-data `blocks` less the missing information, as one matrix."""
    index = parameter_index(point).T
    matrix = np.zeros((index.max() + 1,) * 2)
    np.add.at(matrix, (index[:, :, None], index[:, None, :]), blocks)
    pending: list[Floats] = []
    for term in _missing_terms(point):
        pending.append(term)
        # Each subtraction passes over the whole matrix, so a large one takes more rows at once.
        if sum(map(len, pending)) >= max(ROWS_AT_ONCE, len(matrix)):
            _subtract(matrix, pending)
    _subtract(matrix, pending)
    return matrix


def _subtract(matrix: Floats, terms: list[Floats]) -> None:
    if terms:
        stacked = np.concatenate(terms)
        terms.clear()
        matrix -= stacked.T @ stacked


def _missing_terms(point: Evaluation) -> Iterator[Floats]:
    """The terms t_k, persons x parameters, degree by degree for each block of persons.

    On large data the posteriors are in double precision, and their terms in single.
    """
    sample = point.problem.sample
    cast = replace(point.grid, single_precision=point.problem.large).cast
    nodes = cast(point.grid.nodes)
    last_term = LAST_TERM_NEAR_RIDGE if may_have_ridge(point) else LAST_TERM
    first, second = (cast(part).reshape(len(nodes), -1) for part in point.curves.scores())
    for block in posteriors(sample, point.grid, point.curves):
        right, window = cast(sample.right[block.rows]), block.window
        seen = None if block.seen is None else cast(block.seen)
        shape = len(right), len(point.parameters), -1
        root_size, largest = cast(np.sqrt(sample.size[block.rows])), 0.0
        for weight in _polynomials(nodes[window, None], cast(block.weight)):
            weight *= root_size
            term = (weight.T @ second[window]).reshape(shape)
            if seen is not None:
                term *= seen[:, None]
            term -= (weight.T @ first[window]).reshape(shape) * right[:, None]
            placed = _by_parameter(point.problem, term)
            yield placed
            size = float(np.vdot(placed, placed))
            largest = max(largest, size)
            if size <= last_term * largest:
                break


def _polynomials(nodes: Floats, posterior: Floats) -> Iterator[Floats]:
    """The posterior times its orthonormal polynomials p_1, p_2..., by Stieltjes' recurrence."""
    root = np.sqrt(posterior)
    before, now, norm = root, root, np.zeros(1, root.dtype)
    for _ in range(len(nodes) - 1):
        following = nodes * now
        following -= np.einsum("ij,ij->j", following, now) * now + norm * before
        norm = np.sqrt(np.einsum("ij,ij->j", following, following))
        before, now = now, following / norm
        yield now * root


def _by_parameter(problem: MarginalModel, term: Floats) -> Floats:
    """Terms per item as terms per estimated parameter: constrained ones are summed."""
    if not problem.equal_slopes:
        return term.reshape(len(term), -1)
    intercepts, fixed = term[:, 0], problem.anchored
    parts = [intercepts[:, ~fixed], intercepts @ fixed] if fixed.any() else [intercepts]
    return np.column_stack([*parts, term[:, 1].sum(axis=1)])
