"""A sheet's cells, each as the number of its text: a million cells repeat a few texts."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from xlpsych.core.answers import Codes
from xlpsych.core.arrays import Ints
from xlpsych.core.limits import MOST_CELLS, MOST_COLUMNS, MOST_ITEMS, MOST_PERSONS
from xlpsych.text import InputError

# Room for ids and totals beside the responses, and for an export's several columns per item.
MOST_GRID_CELLS = MOST_CELLS * 6 // 5
MOST_TEXTS = 8 * MOST_PERSONS

_BLOCK_ROWS = 256
_INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\u200b\u200e\u200f\u2060\ufeff"))


@dataclass(frozen=True, eq=False)
class Grid:
    """Code 0 is an empty cell. `top` and `left` number the first cell as the file does.

    Delimited text also has each row's number of fields, and may end in mid-line.
    """

    codes: Codes
    texts: Sequence[str]
    top: int = 1
    left: int = 1
    lengths: Ints | None = None
    ends_in_mid_line: bool = False

    @property
    def shape(self) -> tuple[int, int]:
        return self.codes.shape[0], self.codes.shape[1]

    def row(self, index: int) -> list[str]:
        return [self.texts[code] for code in self.codes[index].tolist()]

    def corrected(self, cells: Iterable[tuple[int, int, str]]) -> "Grid":
        """With other texts at these rows and columns of the file."""
        codes, texts, coder = self.codes.copy(order="F"), list(self.texts), Coder()
        for row, column, cell in cells:
            if (text := coder.texts[coder[cell]]) not in texts:
                texts.append(text)
            codes[row - self.top, column - self.left] = texts.index(text)
        return replace(self, codes=codes, texts=texts)

    def transposed(self) -> "Grid":
        """With rows and columns swapped, and without the title, which would become a column."""
        widths = np.count_nonzero(self.codes[:40], axis=1)
        title = int(np.argmax(2 * widths > widths.max()))
        codes = np.asfortranarray(self.codes[title:].T)
        return Grid(codes, self.texts, self.left, self.top + title)


class Coder(dict[Any, int]):
    """Cell -> code. Cells that show the same text share a code."""

    def __init__(self) -> None:
        # True equals 1.0 as a key, so neither may decide how the other is spelt.
        super().__init__({None: 0, "": 0, 0: 1, "0": 1, 1: 2, "1": 2})
        self.texts = ["", "0", "1"]

    def __missing__(self, cell: Any) -> int:
        if cell != cell:
            return 0
        text = (f"{cell:.15g}" if isinstance(cell, float) else str(cell)).strip()
        if not text.isascii() or "\0" in text or "\x1a" in text:
            text = unicodedata.normalize("NFC", text).translate(_INVISIBLE).strip()
        code = self.setdefault(text, len(self.texts))
        if code == len(self.texts):
            if code > MOST_TEXTS:
                raise too_large()
            self.texts.append(text)
        self[cell] = code
        return code

    def block(self, rows: Sequence[Sequence[Any]]) -> Codes:
        width = max(map(len, rows))
        if width > MOST_COLUMNS:
            raise too_large()
        if min(map(len, rows)) < width:
            rows = [[*row, *[""] * (width - len(row))] for row in rows]
        try:
            codes = map(self.__getitem__, chain.from_iterable(rows))
            return np.fromiter(codes, np.int32, len(rows) * width).reshape(len(rows), width)
        except TypeError:  # a workbook's error cell cannot be a key
            return self.block(
                [[cell if cell.__hash__ else str(cell) for cell in row] for row in rows]
            )


def too_large() -> InputError:
    return InputError(
        "files.too_large", most_persons=MOST_PERSONS, most_items=MOST_ITEMS, most_cells=MOST_CELLS
    )


def grid_of(rows: Iterable[Sequence[Any]], top: int = 1, left: int = 1) -> Grid:
    coder = Coder()
    return Grid(stack(map(coder.block, batches(rows))), coder.texts, top, left)


def batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    rows = iter(rows)
    while batch := list(islice(rows, _BLOCK_ROWS)):
        yield batch


def stack(blocks: Iterable[Codes]) -> Codes:
    """The blocks as one array stored by columns, without the empty rows and columns at the end."""
    placed = []
    start = height = width = 0
    for block in blocks:
        used = np.flatnonzero(block.any(axis=0))
        if used.size:
            rows = len(block) if block[-1].any() else np.flatnonzero(block.any(axis=1))[-1] + 1
            height, width = start + int(rows), max(width, int(used[-1]) + 1)
            if height * width > MOST_GRID_CELLS:
                raise too_large()
            placed.append((start, np.ascontiguousarray(block[:rows, : used[-1] + 1])))
        start += len(block)
    codes = np.zeros((height, width), dtype=np.int32, order="F")
    for start, block in placed:
        codes[start : start + len(block), : block.shape[1]] = block
    return codes
