"""Array types, small operations on them, and the base of every result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Ends = tuple[float, float]  # of a scale: its lowest and its highest score
Bytes = NDArray[np.uint8]

BLOCK_CELLS = 32_768  # a few float64 blocks of this size stay in the processor's cache
SMALL_MATRIX = 128  # rows; up to here, halving it gains nothing over LAPACK


@dataclass(frozen=True, eq=False)
class Frozen:
    """A result whose arrays are read-only too, since formulas share one fit."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__repr__ = _short_repr  # type: ignore[method-assign,assignment]


def _short_repr(result: Frozen) -> str:
    """The numbers, words and the ends of each array, without the nested results."""
    shown = (int, float, str, np.ndarray)
    with np.printoptions(precision=3, threshold=6, edgeitems=2, suppress=True):
        parts = [f"{k}={v}" for k, v in vars(result).items() if isinstance(v, shown)]
    return f"{type(result).__name__}({', '.join(parts)})"


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    """Slices of rows, each with about BLOCK_CELLS cells."""
    size = max(1, BLOCK_CELLS // max(1, columns))
    return (slice(start, start + size) for start in range(0, rows, size))


def total(table: Bytes | Bools, over: int, largest: int = 1) -> Ints:
    """Sums over one axis of a table in which no cell exceeds `largest`."""
    # Summing bytes into the narrowest type that holds the total is several times faster.
    cells, narrow = table.view(np.uint8), np.min_scalar_type(table.shape[over] * largest)
    if over == 0 and table.size > BLOCK_CELLS:
        layers = 255 // max(largest, 1)  # so many slabs of rows can first be added as bytes
        height, rest = divmod(len(cells), layers)
        slabs = cells[rest:].reshape(layers, height, cells.shape[1])
        cells = np.concatenate([cells[:rest], slabs.sum(axis=0, dtype=np.uint8)])
    return np.einsum(cells, [0, 1], [1 - over], dtype=narrow).astype(np.intp)


def invert_symmetric(matrix: Floats) -> Floats:
    """A positive definite matrix's inverse, written over it, by halves and a Schur complement.

    It takes half the arithmetic of `np.linalg.inv`, and all of it in matrix products.
    """
    if len(matrix) <= SMALL_MATRIX:
        matrix[:] = np.linalg.inv(matrix)
        return matrix
    half = len(matrix) // 2
    first, across, second = matrix[:half, :half], matrix[:half, half:], matrix[half:, half:]
    solved = invert_symmetric(first) @ across
    second -= across.T @ solved
    np.matmul(solved, -invert_symmetric(second), out=across)
    first -= across @ solved.T
    matrix[half:, :half] = across.T
    return matrix


def padded(rows: Sequence[tuple[float, ...]]) -> Floats:
    """A table of at least one column, in which +inf fills up the shorter rows."""
    filling = (np.inf,) * max(1, *map(len, rows))
    return np.array([row + filling[len(row) :] for row in rows], dtype=np.float64)


def without_blanks(values: Floats) -> Floats:
    """With 0 for NaN. Unlike `np.where`, this is as quick where blanks are scattered."""
    filled = np.fmax(values, 0)
    filled += np.fmin(values, 0)
    return filled


def ratio(top: Floats, bottom: Floats | Ints) -> Floats:
    """top / bottom, or NaN where `bottom` is not positive."""
    return top / np.where(bottom > 0, bottom, np.nan)


def in_place(values: Floats, kept: Bools) -> Floats:
    """The kept elements' values in their original positions, with NaN between."""
    placed = np.full(len(kept), np.nan)
    placed[kept] = values
    return placed


def equal_groups(values: Floats, count: int) -> Ints:
    """Each value's group, from 0 for the lowest. By mid-rank, so that ties stay together."""
    _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
    groups: Ints = (count * (ties.cumsum() - ties / 2) / len(values)).astype(np.intp)
    return groups[places]


def mean_of_known(values: Floats) -> float:
    """NaN, and no warning, if every value is NaN."""
    known = values[~np.isnan(values)]
    return float(known.mean()) if known.size else np.nan
