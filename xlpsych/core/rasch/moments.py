"""The expected scores and information that JMLE's Newton steps need, summed over all responses.

The probabilities factor into a person's term and an item's, so no cell needs an exponential. B is
the matrix of `newton.py`.

A "step" is the move from one of an item's categories to the next; a 0/1 item has one. `steps` is
items x steps of their difficulties, +inf where an item has no such step.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Ints, row_blocks

BAND_WIDTH = 600.0  # logits x steps; a product of factors then stays below exp(600)
SPARSE_SHARE = 0.05
SPARSE_CELLS = 4_000_000  # on a smaller table, loading scipy takes longer than it saves


class Moments(ABC):
    """The model's moments at the last `update`: per group for one person, per item for all."""

    group_expected: Floats
    group_variance: Floats
    passes: Floats  # items x steps: how many are expected to pass
    covariance: Floats  # items x steps x steps, of the passes

    @abstractmethod
    def update(self, ability: Floats, steps: Floats) -> None:
        """Compute the moments at these abilities (per group) and step difficulties."""

    @abstractmethod
    def to_groups(self, change: Floats) -> Floats:
        """B v: how far each group's expected score falls when the steps rise by `change`."""

    @abstractmethod
    def to_steps(self, change: Floats) -> Floats:
        """B' u: how far the expected passes rise when each group's abilities rise by `change`.

        `change` is the total over the group's persons.
        """


def moments(size: Floats, answered: Bools | None, steps: int) -> Moments:
    """The moments of groups of this `size` on items with at most so many `steps`, not computed."""
    return (_Dichotomous if steps == 1 else _Polytomous)(size, answered)


class _Tabulated(Moments):
    """Moments from tables of groups x items."""

    def __init__(self, size: Floats, answered: Bools | None) -> None:
        self._size, self._answered = size, answered
        self._stored, self._tables = _sparse_if_mostly_blank(answered), np.empty(0)

    def _workspace(self, *shape: int) -> Floats:
        """An array of this shape, reused between updates."""
        if self._tables.shape != shape:
            self._tables = np.empty(shape)
        return self._tables


class _Dichotomous(_Tabulated):
    """With person = exp(-ability) and item = exp(difficulty), P = 1 / (1 + person item).

    Then P (1 - P) = person item P^2, so a table of P^2 is all that is kept.
    """

    def update(self, ability: Floats, steps: Floats) -> None:
        size = self._size
        answered, table = self._answered, self._workspace(len(ability), len(steps))
        persons, items = np.ones((2, len(ability))), np.ones((2, len(steps)))
        person, item = np.exp(-ability, out=persons[0]), np.exp(steps[:, 0], out=items[0])
        expected, variance = np.empty((2, len(ability)))
        passes, covariance, weighted = np.zeros(len(item)), np.zeros(len(item)), size * person
        for rows in row_blocks(*table.shape):
            probability = np.matmul(persons.T[rows], items, out=table[rows])
            np.divide(1.0 if answered is None else answered[rows], probability, out=probability)
            expected[rows] = probability @ items[1]
            passes += size[rows] @ probability
            probability *= probability
            variance[rows] = probability @ item
            covariance += weighted[rows] @ probability
        self.passes, self.covariance = passes[:, None], (covariance * item)[:, None, None]
        self._person, self._item, self._squared = person, item, self._stored(table)
        self.group_expected, self.group_variance = expected, variance * person

    def to_groups(self, change: Floats) -> Floats:
        return self._squared @ (self._item * change[:, 0]) * self._person

    def to_steps(self, change: Floats) -> Floats:
        return ((change * self._person) @ self._squared * self._item)[:, None]


class _Polytomous(_Tabulated):
    """P(category k) = person[k] item[k] / norm, so each sum is a matrix product.

    Here person[k] = exp(k ability) and item[k] = exp(-(the sum of the first k steps)). Two groups x
    items arrays are kept, 1 / norm and E(score) / norm, however many categories there are.

    Against overflow the factors are taken about the centre of a band of abilities. Dozens of
    categories can need several bands: each then has its own columns of both factors, which are 0
    for the persons outside it.
    """

    def update(self, ability: Floats, steps: Floats) -> None:
        size = self._size
        answered, (items, top) = self._answered, steps.shape
        tables, index = self._workspace(2, len(ability), items), np.arange(top + 1)
        centres, band = _bands(ability, BAND_WIDTH / top)
        own = np.exp((ability - centres[band])[:, None] * (index - top / 2))
        logs = np.zeros((items, len(centres), top + 1))
        np.cumsum(centres[:, None] - steps[:, None], axis=2, out=logs[:, :, 1:])
        by_band = np.exp(logs - logs.max(axis=2, keepdims=True))
        self._person, self._item = _in_columns(own, band, len(centres)), by_band.reshape(items, -1)
        self._points = points = np.arange(self._item.shape[1]) % (top + 1.0)
        self._passed = 1.0 * (points[:, None] > index[:-1])  # categories x the steps below them
        item, scored, ones = self._item, (self._item * points).T, np.ones(items)
        means, variance = np.empty((2, len(ability)))
        singles, pairs = np.zeros(item.T.shape), np.zeros((len(centres) * (2 * top + 1), items))
        for rows in row_blocks(len(ability), items):
            person, (inverse, scratch) = self._person[rows], tables[:, rows]
            np.matmul(person, item.T, out=inverse)
            np.divide(1.0 if answered is None else answered[rows], inverse, out=inverse)
            singles += (person * size[rows, None]).T @ inverse
            # person[k] person[l] depends only on k + l.
            weighted = own[rows] * size[rows, None]
            products = np.hstack([weighted * own[rows, :1], weighted[:, 1:] * own[rows, -1:]])
            products = _in_columns(products, band[rows], len(centres))
            pairs += products.T @ np.square(inverse, out=scratch)
            expected = np.matmul(person, scored, out=scratch)
            expected *= inverse
            means[rows] = expected @ ones
            variance[rows] = (inverse @ item * person) @ points**2 - np.vecdot(expected, expected)
            expected *= inverse
        counts, passed = (singles.T * item).reshape(by_band.shape).sum(1), self._passed[: top + 1]
        covariance = counts[:, :, None] * np.eye(top + 1)
        for factor, sums in zip(
            by_band.swapaxes(0, 1), pairs.reshape(len(centres), -1, items), strict=True
        ):
            covariance -= sums.T[:, index[:, None] + index] * factor[:, :, None] * factor[:, None]
        self.passes, self.covariance = counts @ passed, passed.T @ covariance @ passed
        self._inverse, self._scaled = map(self._stored, tables)
        self.group_expected, self.group_variance = means, variance

    def to_groups(self, change: Floats) -> Floats:
        item = self._item * (change @ self._passed.T)
        return np.vecdot(self._person, self._inverse @ (item * self._points) - self._scaled @ item)

    def to_steps(self, change: Floats) -> Floats:
        person = self._person.T * change
        sums = (person * self._points[:, None]) @ self._inverse - person @ self._scaled
        return (self._item * sums.T) @ self._passed


def _bands(ability: Floats, widest: float) -> tuple[Floats, Ints]:
    """The centres of the fewest equal bands that hold the abilities, and each one's band."""
    low, high = (ability.min(), ability.max() + 0.1) if ability.size else (0.0, 0.1)
    count = int((high - low) / widest) + 1
    width = (high - low) / count
    return low + width * (np.arange(count) + 0.5), ((ability - low) / width).astype(np.intp)


def _in_columns(table: Floats, band: Ints, bands: int) -> Floats:
    """Each row moved into its own band's block of columns, with 0 in the other blocks."""
    if bands == 1:
        return table
    return (np.eye(bands)[band, :, None] * table[:, None]).reshape(len(table), -1)


def _sparse_if_mostly_blank(answered: Bools | None) -> Callable[[Floats], Any]:
    """A function that stores a groups x items table sparsely, if nearly all of it is blank.

    A long chain of short forms takes thousands of products with such a table.
    """
    if (
        answered is None
        or answered.size < SPARSE_CELLS
        or np.count_nonzero(answered) > SPARSE_SHARE * answered.size
    ):
        return lambda table: table
    from scipy.sparse import csr_array

    cells = np.nonzero(answered)
    return lambda table: csr_array((table[cells], cells), shape=table.shape)
