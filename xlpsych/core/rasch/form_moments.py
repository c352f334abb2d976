"""JMLE's moments on a long test, from a few abilities on each form in place of every score group.

A form has a group for each score, so the table of groups x items grows with the square of the
test's length. But its groups differ only in ability, in which the moments can be interpolated.
"""

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Ints
from xlpsych.core.rasch.chebyshev import model_nodes
from xlpsych.core.rasch.groups import Groups, as_words
from xlpsych.core.rasch.moments import Moments, moments

FEWEST_GROUPS = 150  # for each form; the nodes are a few dozen, or a hundred with more categories


def group_moments(groups: Groups, steps: int) -> Moments:
    """The groups' moments, not yet computed: interpolated if they are many to a form."""
    if len(groups.size) >= FEWEST_GROUPS:
        firsts = _form_starts(groups.answered)
        if len(groups.size) >= FEWEST_GROUPS * len(firsts):
            return _FormMoments(groups, firsts, steps)
    return moments(groups.size, groups.answered, steps)


def _form_starts(answered: Bools | None) -> Ints:
    """The first of each run of groups that answered the same items."""
    if answered is None:
        return np.zeros(1, dtype=np.intp)
    return np.flatnonzero(np.append(True, np.diff(as_words(answered)).any(axis=0)))


class _FormMoments(Moments):
    """The moments at the same Chebyshev nodes on each form; by group if those save nothing."""

    def __init__(self, groups: Groups, firsts: Ints, steps: int) -> None:
        self._groups, self._firsts = groups, firsts
        self._form = np.arange(len(firsts)).repeat(np.diff(firsts, append=len(groups.size)))
        self._by_group = moments(groups.size, groups.answered, steps)

    def update(self, ability: Floats, steps: Floats) -> None:
        forms, answered = len(self._firsts), self._groups.answered
        self._nodes, self._inner = model_nodes(ability, *steps.shape), self._by_group
        if self._nodes and forms * len(self._nodes.at) > len(ability):
            self._nodes = None
        if self._nodes:
            if answered is not None:
                answered = answered[self._firsts].repeat(len(self._nodes.at), axis=0)
            self._inner = moments(self._gather(self._groups.size), answered, steps.shape[1])
            ability = np.tile(self._nodes.at, forms)
        self._inner.update(ability, steps)
        self.passes, self.covariance = self._inner.passes, self._inner.covariance
        self.group_expected = self._interpolate(self._inner.group_expected)
        self.group_variance = self._interpolate(self._inner.group_variance)

    def to_groups(self, change: Floats) -> Floats:
        return self._interpolate(self._inner.to_groups(change))

    def to_steps(self, change: Floats) -> Floats:
        return self._inner.to_steps(self._gather(change))

    def _interpolate(self, values: Floats) -> Floats:
        """Each group's value, from the `values` at its form's nodes."""
        if self._nodes is None:
            return values
        return np.vecdot(self._nodes.basis, values.reshape(len(self._firsts), -1)[self._form])

    def _gather(self, weight: Floats) -> Floats:
        """Weights for each form's nodes that give the same sums as `weight` does for the groups."""
        if self._nodes is None:
            return weight
        return np.add.reduceat(self._nodes.basis * weight[:, None], self._firsts).ravel()
