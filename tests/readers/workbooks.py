"""Workbooks written by hand, with what no ordinary writer would put in them."""

import io
import struct
import zipfile
from pathlib import Path

from pyopenvba.cfb import CFB

from tests.readers.quiz import as_xlsx, plain


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def xlsx_with(extra_rows, shared="", sheets=1):
    """The quiz on each sheet, with more XML after its rows, and with these shared texts."""
    book = as_xlsx(**{f"Class {n}": plain() for n in range(sheets)})
    with zipfile.ZipFile(io.BytesIO(book.data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts = {
        n: xml.replace("</sheetData>", f"{extra_rows}</sheetData>") for n, xml in parts.items()
    }
    return zipped(parts | {"xl/sharedStrings.xml": f"<sst>{shared}</sst>"})


def xlsx_of_ones(rows, columns):
    """Only the first rows are there; the archive's directory states the size of them all."""
    row = "<row>" + "<c><v>1</v></c>" * columns + "</row>"
    data = xlsx_with(row * (5_000_000 // len(row)))
    name = data.rindex(b"xl/worksheets/sheet1.xml")
    return data[: name - 22] + (rows * len(row)).to_bytes(4, "little") + data[name - 18 :]


def cell_at(column, row):
    return f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>'


def record(kind, body=b""):
    return struct.pack("<HH", kind, len(body)) + body


def xls_with(cells, *texts):
    """A sheet of these records. `texts` are the parts that the shared texts are cut into."""
    start, end = record(0x809, b"\0\6\5\0" + bytes(12)), record(0x0A)
    shared = record(0xFC, bytes(8) + texts[0]) + b"".join(record(0x3C, part) for part in texts[1:])
    tab = struct.pack("<I", len(start + shared + end) + 13) + b"\0\0\1\0A"
    file = CFB.from_bytes((Path(__file__).parent / "locked" / "quiz.xls").read_bytes())
    file.write_stream("Workbook", start + record(0x85, tab) + shared + end + start + cells + end)
    return file.to_bytes()


def xls_of_copies(text):
    """40,000 cells show a short text (0 or 2) or a long one (1)."""
    runs, reading = bytes(8), bytes(20)
    parts = (
        struct.pack("<HBHI", 2, 0b1101, 2, 20) + "正答".encode("utf-16-le") + runs + reading[:5],
        reading[5:] + struct.pack("<HB", 12_000, 0) + b"a" * 8_000,
        b"\1" + "語".encode("utf-16-le") * 4_000 + struct.pack("<HB", 1, 0) + b"1",
    )
    cells = (struct.pack("<HHHI", *divmod(n, 20), 0, text) for n in range(40_000))
    return xls_with(b"".join(record(0xFD, cell) for cell in cells), *parts)


def ods_with(rows, columns, gap=1, text="1"):
    """One cell, repeated down and across, after `gap` empty rows."""
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
        f'<table:table-row table:number-rows-repeated="{gap}"><table:table-cell/></table:table-row>'
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'office:value-type="string" table:number-columns-repeated="{columns}">'
        f"<text:p>{text}</text:p></table:table-cell>"
        "</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "", "content.xml": content})
