"""Workbooks written by hand, with what no ordinary writer would put in them."""

import io
import zipfile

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
