"""What an xls would cost to open, from its records. calamine loads every sheet at once."""

from collections.abc import Iterator
from itertools import takewhile
from struct import Struct, unpack_from

from pyopenvba.cfb import CFB

from xlpsych.readers.formats.extent import Cost
from xlpsych.text import InputError

_EOF, _PASSWORD, _CONTINUE, _SHEET, _TEXTS, _BOF = 0x0A, 0x2F, 0x3C, 0x85, 0xFC, 0x809
_SHARED_TEXT, _NUMBERS, _DIMENSIONS = 0xFD, 0xBD, 0x200
_CELLS = {_SHARED_TEXT, _NUMBERS, 0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E}  # those with a value
_PAIR = Struct("<HH").unpack_from


def check_xls(data: bytes) -> None:
    file = CFB.from_bytes(data)
    streams = {name.lower() for name in file.list_streams_at()}
    if "encryptedpackage" in streams:  # a locked xlsx
        raise InputError("files.password")
    book = file.get_stream_at((), "Workbook" if "workbook" in streams else "Book")
    head = list(_records(book, 0))
    cost = Cost(len(data))
    lengths: list[int] = []
    for place, (kind, body) in enumerate(head):
        if kind == _PASSWORD:
            raise InputError("files.password")
        if kind == _TEXTS:
            more = takewhile(lambda record: record[0] == _CONTINUE, head[place + 1 :])
            lengths = list(_text_lengths([body[8:], *(part for _, part in more)]))
    for body in (body for kind, body in head if kind == _SHEET):
        title = body[8:].decode("utf-16-le" if body[7] == 1 else "latin-1", "replace")
        _add_sheet(_records(book, unpack_from("<I", body)[0]), title, lengths, cost)


def _records(book: bytes, place: int) -> Iterator[tuple[int, bytes]]:
    """The kind and body of each record of the part that begins here, without its charts'."""
    depth, end = 0, len(book) - 4
    while place <= end:
        kind, size = _PAIR(book, place)
        place += 4 + size
        if kind in (_BOF, _EOF):
            depth += 1 if kind == _BOF else -1
            if depth < 1:
                return
        elif depth < 2:
            yield kind, book[place - size : place]


def _add_sheet(
    records: Iterator[tuple[int, bytes]], title: str, lengths: list[int], cost: Cost
) -> None:
    rows = columns = 0
    for kind, body in records:
        if kind in _CELLS:
            row, column = _PAIR(body)
            if kind == _NUMBERS:
                column += len(body) // 6 - 2
            elif kind == _SHARED_TEXT and (text := unpack_from("<I", body, 6)[0]) < len(lengths):
                cost.text += lengths[text]
            if row >= rows or column >= columns:
                rows, columns = max(rows, row + 1), max(columns, column + 1)
        elif kind == _DIMENSIONS and len(body) == 14:
            # They count formatted cells too, and only make calamine reserve addresses.
            _, height, _, width = unpack_from("<IIHH", body)
            if height * width > 1 << 25:
                raise InputError("files.damaged")
    cost.check(rows, columns, title)
    cost.cells += rows * columns


def _text_lengths(parts: list[bytes]) -> Iterator[int]:
    """The shared texts' bytes. One that runs into the next part says its width again there."""
    rest = filter(None, parts)
    part, place = b"", 0

    def number(size: int) -> int:
        nonlocal place
        place += size
        return int.from_bytes(part[place - size : place], "little")

    while True:
        while place >= len(part):
            place -= len(part)
            if not (part := next(rest, b"")):
                return
        count, flags = number(2), number(1)
        # Runs of formatting, and a Japanese text's reading, follow its characters.
        after = 4 * number(2 if flags & 8 else 0) + number(4 if flags & 4 else 0)
        width = 1 + (flags & 1)
        yield count * width
        while count * width > len(part) - place and (more := next(rest, b"")):
            count -= (len(part) - place) // width
            part, place, width = more, 1, 1 + (more[0] & 1)
        place += count * width + after
