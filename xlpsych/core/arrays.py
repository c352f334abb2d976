"""Array types, and the base of every result."""

from collections.abc import Iterator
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


@dataclass(frozen=True, eq=False)
class Frozen:
    """A result whose arrays are read-only too, since formulas share one fit."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    size = max(1, BLOCK_CELLS // max(1, columns))
    return (slice(start, start + size) for start in range(0, rows, size))


def total(table: Bytes | Bools, over: int, largest: int = 1) -> Ints:
    """Sums over one axis of a table in which no cell exceeds `largest`."""
    # Summing bytes into the narrowest type that holds the total is several times faster.
    narrow = np.min_scalar_type(table.shape[over] * largest)
    return np.einsum(table.view(np.uint8), [0, 1], [1 - over], dtype=narrow).astype(np.intp)


def in_place(values: Floats, kept: Bools) -> Floats:
    """The kept elements' values in their original positions, with NaN between."""
    placed = np.full(len(kept), np.nan)
    placed[kept] = values
    return placed
