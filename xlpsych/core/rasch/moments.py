"""The sums over all responses that Newton's method needs, with no exponential per cell.

A "step" is the move from one of an item's categories to the next; a 0/1 item has one. `steps` is
items x steps of their difficulties, +inf where an item has no such step.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from xlpsych.core.arrays import Floats, row_blocks
from xlpsych.core.rasch.groups import Groups
from xlpsych.core.rasch.nodes import Nodes, model_nodes

FEW_GROUPS = 120  # too few to gain by nodes
SPARSE_SHARE = 0.05
SPARSE_CELLS = 4_000_000  # on a smaller table, loading scipy takes longer than it saves


class Moments(ABC):
    """As of the last `update`: per group for one person, per item for all persons."""

    group_expected: Floats
    group_variance: Floats
    passes: Floats  # items x steps: how many are expected to pass
    covariance: Floats  # items x steps x steps, of the passes

    def __init__(self, groups: Groups) -> None:
        self._groups, self._pack = groups, _packer(groups)
        self._tables = np.empty(0)
        self._nodes: Nodes | None = None

    def update(self, ability: Floats, steps: Floats) -> None:
        size, self._nodes = self._groups.size, None
        # With no blanks, only the ability tells the groups apart.
        if self._groups.answered is None and len(ability) > FEW_GROUPS:
            self._nodes = model_nodes(ability, *steps.shape)
        if self._nodes:
            ability, size = self._nodes.at, size @ self._nodes.basis
        expected, variance = self._sums(ability, size, steps)
        self.group_expected, self.group_variance = self._spread(expected), self._spread(variance)

    def to_groups(self, change: Floats) -> Floats:
        """How far each group's expected score falls when the steps rise by `change`."""
        return self._spread(self._to_rows(change))

    def to_steps(self, change: Floats) -> Floats:
        """How far the expected passes rise when each group's abilities rise by `change` in all."""
        return self._from_rows(change @ self._nodes.basis if self._nodes else change)

    def _spread(self, per_row: Floats) -> Floats:
        return self._nodes.basis @ per_row if self._nodes else per_row

    def _room(self, *shape: int) -> Floats:
        if self._tables.shape != shape:
            self._tables = np.empty(shape)
        return self._tables

    @abstractmethod
    def _sums(self, ability: Floats, size: Floats, steps: Floats) -> tuple[Floats, Floats]:
        """Set the items' sums; return the expected score and variance of each group or node."""

    @abstractmethod
    def _to_rows(self, change: Floats) -> Floats: ...

    @abstractmethod
    def _from_rows(self, change: Floats) -> Floats: ...


def moments(groups: Groups, steps: int) -> Moments:
    return _OneStep(groups) if steps == 1 else _ManySteps(groups)


class _OneStep(Moments):
    """The chance is 1 / (1 + person item), and its variance person item chance².

    So a table of the squared chances is all that is kept.
    """

    def _sums(self, ability: Floats, size: Floats, steps: Floats) -> tuple[Floats, Floats]:
        answered, table = self._groups.answered, self._room(len(ability), len(steps))
        persons, items = np.ones((2, len(ability))), np.ones((2, len(steps)))
        person, item = np.exp(-ability, out=persons[0]), np.exp(steps[:, 0], out=items[0])
        expected, variance = np.empty((2, len(ability)))
        passes, covariance, weighted = np.zeros(len(item)), np.zeros(len(item)), size * person
        for rows in row_blocks(*table.shape):
            chance = np.matmul(persons.T[rows], items, out=table[rows])
            np.divide(1.0 if answered is None else answered[rows], chance, out=chance)
            expected[rows] = chance @ items[1]
            passes += size[rows] @ chance
            chance *= chance
            variance[rows] = chance @ item
            covariance += weighted[rows] @ chance
        self.passes, self.covariance = passes[:, None], (covariance * item)[:, None, None]
        self._person, self._item, self._squared = person, item, self._pack(table)
        return expected, variance * person

    def _to_rows(self, change: Floats) -> Floats:
        return self._squared @ (self._item * change[:, 0]) * self._person

    def _from_rows(self, change: Floats) -> Floats:
        return ((change * self._person) @ self._squared * self._item)[:, None]


class _ManySteps(Moments):
    """The chance of k points is person[k] item[k] / norm, so each sum is a matrix product.

    Two groups x items arrays are kept, however many categories there are.
    """

    def _sums(self, ability: Floats, size: Floats, steps: Floats) -> tuple[Floats, Floats]:
        answered, (items, top) = self._groups.answered, steps.shape
        tables = self._room(2, len(ability), items)
        self._points = points = np.arange(top + 1.0)
        # Both factors are scaled to keep their products far from overflow.
        centre = steps[np.isfinite(steps)].mean()
        self._person = np.exp(np.outer(ability - centre, points - top / 2))
        self._passed = np.tri(top + 1, top, -1)  # categories x the steps below them
        logs = np.hstack([np.zeros((items, 1)), np.cumsum(centre - steps, axis=1)])
        self._item = item = np.exp(logs - logs.max(axis=1, keepdims=True))
        scored, ones = (item * points).T, np.ones(items)
        means, variance = np.empty((2, len(ability)))
        singles, pairs = np.zeros((top + 1, items)), np.zeros((2 * top + 1, items))
        for rows in row_blocks(len(ability), items):
            person, (inverse, scratch) = self._person[rows], tables[:, rows]
            np.matmul(person, item.T, out=inverse)
            np.divide(1.0 if answered is None else answered[rows], inverse, out=inverse)
            weighted = person * size[rows, None]
            singles += weighted.T @ inverse
            # person[k] person[l] depends only on k + l.
            products = np.hstack([weighted * person[:, :1], weighted[:, 1:] * person[:, -1:]])
            pairs += products.T @ np.square(inverse, out=scratch)
            expected = np.matmul(person, scored, out=scratch)
            expected *= inverse
            means[rows] = expected @ ones
            variance[rows] = (inverse @ item * person) @ points**2 - np.vecdot(expected, expected)
            expected *= inverse
        counts, index = singles.T * item, np.arange(top + 1)
        covariance = item[:, :, None] * -item[:, None, :]
        np.multiply(
            covariance, pairs.T[:, index[:, None] + index], covariance, where=covariance < 0
        )
        covariance[:, index, index] += counts
        self.passes = counts @ self._passed
        self.covariance = self._passed.T @ covariance @ self._passed
        self._inverse, self._scaled = map(self._pack, tables)
        return means, variance

    def _to_rows(self, change: Floats) -> Floats:
        item = self._item * (change @ self._passed.T)
        return np.vecdot(self._person, self._inverse @ (item * self._points) - self._scaled @ item)

    def _from_rows(self, change: Floats) -> Floats:
        person = self._person.T * change
        sums = (person * self._points[:, None]) @ self._inverse - person @ self._scaled
        return (self._item * sums.T) @ self._passed


def _packer(groups: Groups) -> Callable[[Floats], Any]:
    """Makes a groups x items table quick to multiply by, if nearly all of it is blank.

    A long chain of short forms takes thousands of such products.
    """
    met = groups.answered
    if met is None or met.size < SPARSE_CELLS or np.count_nonzero(met) > SPARSE_SHARE * met.size:
        return lambda table: table
    from scipy.sparse import csr_array

    cells = np.nonzero(met)
    return lambda table: csr_array((table[cells], cells), shape=table.shape)
