"""How far a workbook's cells reach, found before calamine sets aside memory for all of them."""

import re
import struct
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree
from zipfile import ZipFile

from xlpsych.core.limits import MOST_CELLS, MOST_COLUMNS, MOST_ITEMS, MOST_PERSONS
from xlpsych.readers.grid import MOST_GRID_CELLS, too_large
from xlpsych.readers.sheet import column_number
from xlpsych.text import InputError

MOST_ROWS = MOST_PERSONS + 1_000  # more only in long form, where every row is filled
MOST_UNPACKED = 80 * MOST_CELLS
_MOST_IN_MEMORY = 200_000_000  # of a part that is held whole, such as the shared texts
_CHUNK = 1 << 22

# A cell that closes itself is only formatted, and takes no memory.
_CELL = re.compile(rb"""r=["']([A-Za-z]+)([0-9]+)["'][^>]*(?<!/)>""")
_DIMENSION = re.compile(rb'dimension ref="[A-Z0-9]+:([A-Z]+)([0-9]+)"')
_ROWS_REPEATED = re.compile(rb"""rows-repeated=["']([0-9]+)""")
_COLUMNS_REPEATED = re.compile(rb"""columns-repeated=["']([0-9]+)""")
_XLS_DIMENSIONS = re.compile(rb"(?s)\0\x02\x0e\0(..\0\0..[\0\x01]\0.\0.[\0\x01])\0\0")


def check_extent(rows: int, columns: int, filled_rows: int | None = None) -> None:
    mostly_empty = filled_rows is not None and 2 * filled_rows < rows
    if (
        rows * columns > MOST_GRID_CELLS
        or columns > MOST_COLUMNS
        or (rows > MOST_ROWS and mostly_empty)
    ):
        raise InputError(
            "common.too_large",
            persons=rows,
            items=columns,
            most_persons=MOST_PERSONS,
            most_items=MOST_ITEMS,
            most_cells=MOST_CELLS,
        )


def check_parts(archive: ZipFile) -> None:
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    whole = (
        size for name, size in sizes.items() if re.search("strings|styles|workbook", name.lower())
    )
    if sum(sizes.values()) > MOST_UNPACKED or sum(whole) > _MOST_IN_MEMORY:
        raise too_large()


def check_xlsx(archive: ZipFile, titles: Sequence[str]) -> None:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts = {name.lower(): name for name in archive.namelist()}
    cells = 0
    for tab in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if tab.get("name") in titles:
            link = next(value for name, value in tab.items() if name.endswith("}id"))
            part = "xl/" + targets[link].lstrip("/").removeprefix("xl/")
            cells += _xlsx_cells(archive, parts[part.lower()])
            if cells > 2 * MOST_GRID_CELLS:
                raise too_large()


def _xlsx_cells(archive: ZipFile, part: str) -> int:
    rows = columns = tags = 0
    for chunk in _chunks(archive, part, b"row>"):
        # Formatting alone widens the stated dimension, so only a part that long is believed.
        if (stated := _DIMENSION.search(chunk, 0, 2000)) and (
            archive.getinfo(part).file_size > 15 * MOST_GRID_CELLS
        ):
            check_extent(int(stated[2]), column_number(stated[1].decode()))
        tags += chunk.count(b"row>")
        # The last rows nearly always reach as far as any, which is quicker to confirm than to list.
        reach = _reach(chunk[-20_000:])
        if not reach or _beyond(*reach).search(chunk):
            reach = _reach(chunk)
        if reach:
            rows, columns = max(rows, reach[0]), max(columns, reach[1])
        elif b"v>" in chunk or b"is>" in chunk:  # cells may go without addresses
            lines = chunk.split(b"row>")
            columns = max(columns, *(line.count(b"<c") + line.count(b":c ") for line in lines))
            rows = max(rows, tags, *map(int, re.findall(rb'row [^>]*?r="([0-9]+)"', chunk)))
        check_extent(rows, columns, tags)
    return rows * columns


def _reach(xml: bytes) -> tuple[int, int] | None:
    """The last row and column that hold a value."""
    cells = _CELL.findall(xml)
    if not cells:
        return None
    letters, rows = map(set, zip(*cells, strict=True))
    return max(map(int, rows)), max(column_number(name[:5].decode()) for name in letters)


def _beyond(row: int, column: int) -> re.Pattern[bytes]:
    """Finds an address that is past these by more than a round number."""
    first = chr(64 + min(26, (column - 1) // 26))
    letters = "[A-Z]" if column <= 26 else f"[A-{first}]?[A-Z]"
    digits = f"[0-{str(row)[0]}]?[0-9]{{0,{len(str(row)) - 1}}}"
    return re.compile(f"""r=["'](?!{letters}{digits}["'])[A-Za-z]""".encode())


def check_ods(archive: ZipFile) -> None:
    """An ods states how often a row or cell repeats, and calamine loads every sheet at once."""
    row = columns = filled = cells = before = 0
    for chunk in _chunks(archive, "content.xml", b"</table:table-row>"):
        for line in chunk.split(b"<table:table-row")[1:]:
            repeated = _ROWS_REPEATED.search(line, 0, line.find(b">"))
            row += int(repeated[1]) if repeated else 1
            last = line.rfind(b"office:value-type")
            if last >= 0:
                columns, filled = max(columns, ods_width(line, last)), filled + 1
                check_extent(row, columns, filled)
                cells = row * columns
            if b"</table:table>" in line:
                before += cells
                row = columns = filled = cells = 0
            if before + cells > MOST_GRID_CELLS:
                raise too_large()


def ods_width(row: bytes, place: int) -> int:
    """The columns of a row up to and with the cell whose tag holds this place."""
    used = row[: row.find(b">", place)]
    cells = used.count(b"<table:table-cell") + used.count(b"<table:covered")
    return cells + sum(int(count) - 1 for count in _COLUMNS_REPEATED.findall(used))


def check_xls(data: bytes) -> None:
    """Each sheet states its extent, and calamine loads every sheet at once."""
    extents = (struct.unpack("<IIHH", record) for record in _XLS_DIMENSIONS.findall(data))
    cells = sum((bottom - top) * (right - left) for top, bottom, left, right in extents)
    if cells > MOST_GRID_CELLS:
        raise too_large()


def _chunks(archive: ZipFile, part: str, row_end: bytes) -> Iterator[bytes]:
    """The part, some whole rows at a time."""
    with archive.open(part) as file:
        rest = b""
        while data := file.read(_CHUNK):
            rows, end, rest = (rest + data).rpartition(row_end)
            if len(rest) > 25 * _CHUNK:
                raise too_large()
            yield rows + end
        yield rest
