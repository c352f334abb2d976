"""Sending a large range as a block of bytes, several times quicker than cell by cell.

Version 2 of `marshal` writes a row as five bytes and then its cells: a number as "g" and its
eight bytes, a text as "u", four bytes of length and the text. Lengthening each "u" by four bytes
makes an empty cell nine bytes too, and any other cell with a "u" in it longer. So a row of just
the right length is made of nine-byte records, each a number or EMPTY.
"""

from __future__ import annotations

import marshal
from itertools import takewhile
from typing import Any

FEWEST_CELLS = 2_000
ROW_START, RECORD = 5, 9
EMPTY = b"uuuu\0\0\0\0"


def packed(argument: Any) -> Any:
    """A large range as {"heads", "left", "records"}; anything else as it is.

    `heads` has each row's `left` cells of ids, or the whole of a row that makes no records.
    """
    if not isinstance(argument, tuple) or len(argument) * len(argument[0]) < FEWEST_CELLS:
        return argument
    last = argument[-1]
    if all(isinstance(cell, str) for cell in last):  # answers, or whole columns' empty rows
        return argument
    texts = takewhile(lambda cell: isinstance(cell, str), last)
    left = max((end for end, text in enumerate(texts, 1) if text), default=0)
    length = RECORD * (len(last) - left)
    records = [marshal.dumps(row[left:], 2)[ROW_START:].replace(b"u", b"guuuu") for row in argument]
    heads = [row[:left] for row in argument] if left else [()] * len(argument)
    for place in [place for place, written in enumerate(records) if len(written) != length]:
        heads[place], records[place] = argument[place], bytes(length)
    return {"heads": heads, "left": left, "records": b"".join(records)}
