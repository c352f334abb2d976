"""Writing the file. Only this module and `style_ids` use openpyxl's private API.

openpyxl writes all but the cells and the charts, which come from `cell_xml` and `chart_xml`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.chart._chart import ChartBase
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.functions import Element, SubElement

from xlpsych.sheets.cell_xml import rows_xml
from xlpsych.sheets.cells import Area, Row
from xlpsych.sheets.chart_xml import chart_xml
from xlpsych.sheets.charts import Scatter
from xlpsych.sheets.style_ids import StyleIds


@dataclass(frozen=True)
class Content:
    """`rows` gives each row from the first on, with its height or None.

    `links` lead from a cell to a place, and `charts` each have their corner in a cell.
    """

    rows: Iterable[tuple[Row, float | None]]
    height: int
    widths: Sequence[float]
    merges: Sequence[Area]
    links: Sequence[tuple[Area, Area]]
    charts: Sequence[tuple[Area, Scatter]]


def write_workbook(
    workbook: Workbook,
    contents: Mapping[str, Content],
    font: str,
    file: IO[bytes],
    advance: Callable[[int], None],
) -> None:
    """Write the same bytes for the same content. `advance` is told of each batch of cells."""
    # Level 2 takes half the time of level 4, and the file is a tenth larger.
    with _Archive(file, "w", ZIP_DEFLATED, compresslevel=2) as archive:
        _BookWriter(workbook, archive, contents, StyleIds(workbook, font), advance).write_data()


class _Archive(ZipFile):
    def writestr(self, zinfo_or_arcname: Any, data: Any, *_: Any, **__: Any) -> None:
        with self.open(zinfo_or_arcname, "w") as part:  # unlike writestr, this stamps no time
            part.write(data.encode() if isinstance(data, str) else data)


class _PlacedChart(ChartBase):
    """What openpyxl needs to give a chart its frame on a sheet."""

    def __init__(self, corner: Area, chart: Scatter) -> None:
        self.anchor, self.chart = corner.corner, chart
        self.width, self.height = chart.size  # type: ignore[assignment]


class _FrameWriter(WorksheetWriter):
    """A sheet's XML with an empty place for the cells."""

    xf: Any

    def __init__(self, sheet: Any, content: Content) -> None:
        super().__init__(sheet, BytesIO())
        self.content = content
        self.used = Area("", 1, 1, max(content.height, 1), len(content.widths)).relative

    def write_dimensions(self) -> None:
        self.xf.send(Element("dimension", {"ref": self.used}))

    def write_cols(self) -> None:
        columns = [
            {"width": f"{width:g}", "customWidth": "1", "min": str(number), "max": str(number)}
            for number, width in enumerate(self.content.widths, 1)
        ]
        self._write_list("cols", "col", columns)

    def write_merged_cells(self) -> None:
        merges = [{"ref": area.relative} for area in self.content.merges]
        self._write_list("mergeCells", "mergeCell", merges)

    def write_hyperlinks(self) -> None:
        links = [{"ref": here.corner, "location": str(there)} for here, there in self.content.links]
        self._write_list("hyperlinks", "hyperlink", links)

    def write_drawings(self) -> None:
        # Ids are digits kept as text, and totals skip their neighbours, on purpose. The element
        # that spares them Excel's green triangles belongs just before the drawing.
        checks = dict.fromkeys(("numberStoredAsText", "formula", "formulaRange"), "1")
        self._write_list("ignoredErrors", "ignoredError", [{"sqref": self.used, **checks}])
        super().write_drawings()

    def _write_list(self, tag: str, each: str, members: list[dict[str, str]]) -> None:
        if members:
            element = Element(tag)
            for attributes in members:
                SubElement(element, each, attributes)
            self.xf.send(element)


class _BookWriter(ExcelWriter):
    _charts: list[_PlacedChart]

    def __init__(
        self,
        workbook: Workbook,
        archive: ZipFile,
        contents: Mapping[str, Content],
        styles: StyleIds,
        advance: Callable[[int], None],
    ) -> None:
        super().__init__(workbook, archive)
        self.archive, self.contents, self.styles, self.advance = archive, contents, styles, advance

    def write_worksheet(self, ws: Any) -> None:
        content = self.contents[ws.title]
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts = ws._charts = [_PlacedChart(*pair) for pair in content.charts]
        frame: Any = _FrameWriter(ws, content)
        frame.write()
        ws._rels = frame._rels
        head, tail = re.split(rb"<sheetData ?/>|<sheetData></sheetData>", frame.read())
        with self.archive.open(ws.path[1:], "w") as part:
            part.write(head + b"<sheetData>")
            for text, cells in rows_xml(content.rows, len(content.widths), self.styles):
                part.write(text.encode())
                self.advance(cells)
            part.write(b"</sheetData>" + tail)
        self.manifest.append(ws)

    def _write_charts(self) -> None:
        for placed in self._charts:
            self.archive.writestr(placed.path[1:], chart_xml(placed.chart, self.styles.font))
            self.manifest.append(placed)
