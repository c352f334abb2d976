"""CSV, TSV and text in columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from xlpsych.core.answers import Codes
from xlpsych.core.arrays import Ints
from xlpsych.core.limits import MOST_COLUMNS
from xlpsych.readers.grid import MOST_GRID_CELLS, Coder, Grid, batches, stack, too_large
from xlpsych.text import InputError

# Where two fit equally well, the later one is a decimal comma or part of a name.
_SEPARATORS = "\t;,|，、"
_PIECE = 1 << 17
_QUOTED_SEPARATOR = "\x01"  # stands in for it until the fields are cut
_END = "\uffff"  # a line that follows the text: an unclosed quote swallows it


def read_delimited(text: str) -> Grid:
    separator = _separator(text)
    ends_in_mid_line = not text.endswith("\n")
    if separator == " ":
        text = re.sub(r"(?m)[ \t]+$", "", text.replace("\u3000", " "))

    if text.count("\n") > MOST_GRID_CELLS // 3 or (
        separator != " " and text.count(separator) > 4 * MOST_GRID_CELLS
    ):
        raise too_large()
    coder = Coder()
    lengths: list[Ints] = []

    def blocks() -> Iterator[Codes]:
        for block, counts in _parsed(text, separator, coder):
            lengths.append(counts)
            yield block

    codes = stack(blocks())
    counts = np.concatenate([np.arange(0), *lengths])
    texts = coder.texts
    if '"' in text:
        texts = [cell.replace(_QUOTED_SEPARATOR, separator).strip() for cell in texts]
    return Grid(codes, texts, lengths=counts, ends_in_mid_line=ends_in_mid_line)


def _separator(text: str) -> str:
    """The one that gives the most lines the same number of fields."""
    if declared := re.match(r'"?sep=([^\n"])"?\n', text, re.IGNORECASE):
        return declared[1]
    start = text[:100_000].replace("\u3000", " ")

    def agreement(separator: str) -> float:
        rows = csv.reader(start.split("\n", 400)[:400], delimiter=separator, skipinitialspace=True)
        widths = [len(row) for row in rows if row]
        split = Counter(width for width in widths if width > 1)
        return (max(split.values(), default=0) + split.total()) / (2 * len(widths) or 1)

    best = max(_SEPARATORS, key=agreement)
    return best if agreement(best) >= 0.3 or agreement(" ") < 0.75 else " "


def _pieces(text: str) -> Iterator[str]:
    """Whole lines, many at a time, without the last one's line end."""
    start = 0
    while start < len(text):
        end = text.find("\n", min(start + _PIECE, len(text) - 1))
        end = len(text) if end < 0 else end
        if end - start > 100 * _PIECE:
            raise too_large()
        yield text[start:end]
        start = end + 1


def _parsed(text: str, separator: str, coder: Coder) -> Iterator[tuple[Codes, Ints]]:
    """The rows and their lengths. The csv module takes over at the first intricate quote."""
    pieces = _pieces(text)
    is_plain = separator in "\t;,|"
    done = 0
    for piece in pieces:
        if '"' in piece:
            bare = _without_quotes(piece, separator) if is_plain else None
            if bare is None:
                yield from _quoted(chain([piece], pieces), separator, coder, done)
                return
            piece = bare
        block = _even_block(piece, separator, coder) if is_plain else None
        if block is not None:
            yield block, np.full(len(block), block.shape[1])
        else:
            at = None if separator == " " else separator
            yield from _blocks((line.split(at, MOST_COLUMNS) for line in piece.split("\n")), coder)
        done += piece.count("\n") + 1


def _without_quotes(piece: str, separator: str) -> str | None:
    """The lines unquoted, if quotes only wrap whole fields that hold no quote or line end."""
    chars = np.frombuffer(b"\n" + piece.encode(errors="replace") + b"\n", np.uint8)
    is_quote, is_separator = chars == ord('"'), chars == ord(separator)
    is_end = (chars == 10) | is_separator
    inside = np.logical_xor.accumulate(is_quote)
    opens_late = (is_quote & inside)[1:] & ~is_end[:-1]
    closes_early = (is_quote & ~inside)[:-1] & ~is_end[1:]
    if (inside & (chars == 10)).any() or opens_late.any() or closes_early.any():
        return None
    chars = chars.copy()
    chars[inside & is_separator] = ord(_QUOTED_SEPARATOR)
    return chars[1:-1].tobytes().translate(None, b'"').decode()


def _quoted(
    pieces: Iterable[str], separator: str, coder: Coder, done: int
) -> Iterator[tuple[Codes, Ints]]:
    lines = (line + "\n" for piece in pieces for line in piece.split("\n"))
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)

    def rows() -> Iterator[list[str]]:
        line = 0
        try:
            for row in reader:
                if row == [_END]:
                    return
                if row and row[-1].endswith(_END):
                    break
                line = reader.line_num
                yield row
        except csv.Error:  # a field longer than any cell
            pass
        raise InputError("files.open_quote", line=done + line + 1)

    return _blocks(rows(), coder)


def _blocks(rows: Iterable[list[str]], coder: Coder) -> Iterator[tuple[Codes, Ints]]:
    for batch in batches(rows):
        yield coder.block(batch), np.array([len(row) for row in batch])


def _even_block(piece: str, separator: str, coder: Coder) -> Codes | None:
    """Lines of equal width, coded by numpy where a field is one character, as most are."""
    text = f"\n{piece}\n"
    encoding, kind = ("ascii", np.uint8) if text.isascii() else ("utf-32-le", np.uint32)
    chars: Codes = np.frombuffer(text.encode(encoding, "replace"), kind)
    is_line_end = chars == 10
    ends = np.flatnonzero(is_line_end | (chars == ord(separator)))
    height = np.count_nonzero(is_line_end) - 1
    width, extra = divmod(len(ends) - 1, height)
    if extra or width > MOST_COLUMNS or not is_line_end[ends[::width]].all():
        return None
    longer = np.flatnonzero(np.diff(ends) > 2)
    if 4 * len(longer) > len(ends):
        return None
    first = chars[1:].take(ends[:-1]).astype(np.intp)
    first[longer] = 10
    table = np.bincount(first).astype(np.int32)
    for char in np.flatnonzero(table).tolist():
        table[char] = 0 if chr(char) == separator else coder[chr(char)]
    codes = table.take(first)
    spans = zip((ends[longer] + 1).tolist(), ends[longer + 1].tolist(), strict=True)
    codes[longer] = [coder[text[start:end]] for start, end in spans]
    return codes.reshape(height, width)
