"""CML's Newton step and sampling variances, from the information Cov(item scores | raw scores).

With every item `free` a common shift changes nothing, so the matrix is singular. Adding a constant
c to all its k x k cells fixes the difficulties' mean, and adds 1 / (c k^2) to each cell of the
inverse, which is taken off again.
"""

from dataclasses import dataclass

import numpy as np

from xlpsych.core.arrays import Bools, Floats, invert_symmetric, row_blocks


@dataclass(frozen=True, eq=False)
class DenseCovariance:
    """The information as an items x items matrix."""

    matrix: Floats

    def solve(self, free: Bools, gradient: Floats) -> tuple[Floats, Floats]:
        """The Newton step and the variances of the `free` items."""
        penalty, excess = _centring_penalty(self.matrix.diagonal(), free)
        inverse = invert_symmetric(self.matrix + penalty if penalty else self.matrix[free][:, free])
        return inverse @ gradient, inverse.diagonal() - excess


@dataclass(frozen=True, eq=False)
class LowRankCovariance:
    """The information as diag(diagonal) + basis @ core @ basis.T; rows of `basis` sum to 1."""

    diagonal: Floats
    basis: Floats
    core: Floats

    def solve(self, free: Bools, gradient: Floats) -> tuple[Floats, Floats]:
        """The Newton step and the variances of the `free` items, by Woodbury's identity."""
        penalty, excess = _centring_penalty(self.diagonal, free)
        core, root = self.core + penalty, self.diagonal[free] ** -0.5
        basis = self.basis[free]
        basis *= root[:, None]
        inner = np.linalg.solve(np.eye(len(core)) + core @ (basis.T @ basis), core)
        step = root * gradient - basis @ (inner @ (root * gradient @ basis))
        shared = np.concatenate(
            [
                np.vecdot(basis[rows] @ inner, basis[rows])
                for rows in row_blocks(len(basis), 4 * len(core))
            ]
        )
        return root * step, root * root * (1 - shared) - excess


def _centring_penalty(diagonal: Floats, free: Bools) -> tuple[float, float]:
    """The constant c, and what it adds to each variance; 0 where anchors fix the origin."""
    if not free.all():
        return 0.0, 0.0
    trace = float(diagonal.sum())
    return trace / len(free) ** 2, 1 / trace
