"""The columns whose number format, such as 000000, shows zeros that calamine's values lack."""

import re
from zipfile import ZipFile

from xlpsych.readers.formats.extent import ods_width

Digits = dict[int, int]  # a column's number -> the digits that it shows

_ROWS = 60
_PADDED = re.compile(rb'office:value="[0-9]+"[^>]*>\s*<text:p>(0[0-9]+)<')


def padded_columns(archive: ZipFile, title: str, position: int) -> Digits:
    """Judged by the first rows of a sheet, which is known by its title and its place from 0."""
    if "content.xml" in archive.namelist():
        tables = archive.open("content.xml").read(1 << 23).split(b"<table:table ")
        rows = b"".join(tables[position + 1 : position + 2]).split(b"<table:table-row", _ROWS)
        cells = ((row, cell) for row in rows[:_ROWS] for cell in _PADDED.finditer(row))
        return {ods_width(row, cell.start()): len(cell[1]) for row, cell in cells}
    if "xl/styles.xml" not in archive.namelist():
        return {}
    if not re.search(rb'formatCode="00+"', archive.read("xl/styles.xml")):
        return {}
    from openpyxl import load_workbook

    assert archive.fp
    try:
        sheet = load_workbook(archive.fp, read_only=True, keep_links=False)[title]
        return {
            number: len(cell.number_format)
            for row in sheet.iter_rows(min_col=1, max_col=50, max_row=_ROWS)
            for number, cell in enumerate(row, 1)
            if isinstance(cell.value, int | float) and re.fullmatch("00+", cell.number_format)
        }
    except Exception:  # openpyxl refuses much that does the cells no harm
        return {}
