"""Interpolating between a few weighted scores, in place of one posterior for each person.

Without guessing, persons who saw the same items differ only in their slope-weighted score s, and
the posterior is a smooth function of it: the log marginal's derivatives by s are the posterior's
cumulants. These are small, as no posterior is wider than the prior N(0, 1). So Lagrange's
polynomial through the six nearest knots is far more exact than the quadrature, whatever the items.
"""

import numpy as np

from xlpsych.core.arrays import Floats

SPACING = 0.25  # the error is under 1e-6 of the posterior's sixth cumulant
NEIGHBOURS = np.arange(-2, 4)  # the knots used, counted from the one at or below a score
AMONG_SCORES = slice(2, -2)  # the knots beyond these only help to interpolate
LAGRANGE = np.linalg.inv(np.vander(NEIGHBOURS, increasing=True)).T  # neighbours x powers
FEWEST_SAVED = 300  # posteriors; interpolating costs about as much as these


class ScoreKnots:
    """Equally spaced knots `at` which a function is needed, to have it at every score."""

    def __init__(self, score: Floats) -> None:
        place = score.astype(float) / SPACING
        below = np.floor(place)
        first, last = below.min() + NEIGHBOURS[0], below.max() + NEIGHBOURS[-1]
        self.at = np.arange(first, last + 1) * SPACING
        self._index = (below - first).astype(np.intp) + NEIGHBOURS[:, None]
        powers, beyond = np.ones(self._index.shape), place - below
        for power in range(1, len(powers)):
            np.multiply(powers[power - 1], beyond, out=powers[power])
        self._basis = LAGRANGE @ powers

    @staticmethod
    def save_work(score: Floats) -> bool:
        """Whether there would be far fewer knots than scores."""
        return bool(2 * np.ptp(score) / SPACING + FEWEST_SAVED < len(score))

    def interpolate(self, values: Floats) -> Floats:
        """A function at each score, from its `values` at the knots."""
        return np.einsum("ks,ks->s", self._basis, values.take(self._index))

    def gather(self, size: Floats) -> Floats:
        """Weights for the knots that give the same sums as `size` does for the scores."""
        return np.asarray(np.bincount(self._index.ravel(), (self._basis * size).ravel()), float)
