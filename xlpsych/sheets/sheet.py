"""One sheet, filled from the top down. Widths, row heights and the print set-up follow."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from math import ceil

from openpyxl.formatting.rule import Rule
from openpyxl.styles import PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break, RowBreak
from openpyxl.worksheet.worksheet import Worksheet

from xlpsych.core.limits import MOST_COLUMNS
from xlpsych.sheets import styles
from xlpsych.sheets.cells import MOST_ROWS, Area, Cell, Row, Value
from xlpsych.sheets.charts import Scatter
from xlpsych.sheets.printing import set_up_printing
from xlpsych.sheets.style_ids import SchemaFont
from xlpsych.sheets.styles import Style
from xlpsych.sheets.writer import Content
from xlpsych.text import InputError, Text, text_width

# Widths are in digits, heights in points.
TEXT_WIDTH = 100
USUAL_WIDTH = 10
WIDEST = 40
ROW_HEIGHT = 18
TALLEST = 409
POINTS_PER_CM = 28.35
DIGITS_PER_CM = 5.1

MOST_PAGE_BREAKS = 1_023  # a little under Excel's stated limit


@dataclass(frozen=True)
class _Line:
    cells: Sequence[Cell]
    spread: bool
    lines: int


@dataclass(frozen=True)
class _Stream:
    rows: Callable[[], Iterable[Row]]


class Sheet:
    """`row` is the number of the next free row. `worksheet` takes settings, but no cells.

    Where `printed_rows` or `printed_columns` is set, the rest is for the screen alone.
    """

    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        self.name = worksheet.title
        self.row = 1
        self.size = 0
        self.printed_rows: int | None = None
        self.printed_columns: int | None = None
        self._parts: list[tuple[int, _Line | _Stream]] = []
        self._widths: dict[int, float] = {}
        self._columns = 1
        self._links: list[tuple[Area, Area]] = []
        self._charts: list[tuple[Area, Scatter]] = []
        self._heading_row: int | None = None
        self._chart_width = 0.0
        self._chart_ends: list[int] = []
        self._page_ends: list[int] = []

    def add(self, cells: Sequence[Cell], *, spread: bool = False, lines: int = 1) -> int:
        """Add a row, as tall as its wrapped text or `lines`, and return its number.

        With `spread`, the last cell runs on to the right edge of the sheet's prose.
        """
        return self._append(_Line(cells, spread, lines), 1, len(cells))

    def stream(self, height: int, width: int, rows: Callable[[], Iterable[Row]]) -> Area:
        """Add many rows, which `rows()` makes one by one while the file is written."""
        return Area(self.name, self._append(_Stream(rows), height, width), 1, height, width)

    def skip(self, rows: int = 1) -> None:
        self.stream(rows, 0, lambda: repeat((), rows))

    def new_page(self) -> None:
        """Print the next row at the top of a page."""
        self._page_ends.append(self.row - 1)

    def title(self, text: Text) -> None:
        self.paragraph(text, styles.TITLE)

    def paragraph(self, text: Text, style: Style = styles.PROSE) -> int:
        return self.add([Cell(str(text), style)], spread=True)

    def fit(self, column: int, width: float) -> None:
        """Make a column at least this wide."""
        self._widths[column] = max(self._widths.get(column, 0), width)

    def freeze(self, heading_row: int, columns: int = 1) -> None:
        """Keep the rows down to this one in view, and repeat it on every printed page."""
        self.worksheet.freeze_panes = f"{get_column_letter(columns + 1)}{heading_row + 1}"
        self._heading_row = heading_row

    def link(self, row: int, column: int, sheet: str) -> None:
        self._links.append((Area(self.name, row, column), Area(sheet, 1, 1)))

    def highlight(self, area: Area, condition: str, style: Style = styles.WARNING) -> None:
        """Colour the cells for which `condition`, written for the first of them, is true."""
        look = DifferentialStyle(
            font=SchemaFont(b=style.bold, color=f"FF{style.colour}"),
            fill=PatternFill(bgColor=f"FF{style.fill}") if style.fill else None,
        )
        rule = Rule("expression", dxf=look, formula=[condition])
        self.worksheet.conditional_formatting.add(area.relative, rule)

    def chart(self, chart: Scatter, beside: Area | None = None) -> None:
        """Add a chart in the next rows, or with its corner in the cell `beside`."""
        corner = beside or Area(self.name, self.row, 1)
        self._charts.append((corner, chart))
        right = sum(map(self.width, range(1, corner.column))) + chart.size[0] * DIGITS_PER_CM
        self._chart_width = max(self._chart_width, right)
        self._chart_ends.append(corner.row + self.rows_under(chart))
        if beside is None:
            self.skip(self.rows_under(chart))

    @staticmethod
    def rows_under(chart: Scatter) -> int:
        return ceil(chart.size[1] * POINTS_PER_CM / ROW_HEIGHT) + 1

    def finish(self) -> Content:
        """Settle the layout, now that every width is known."""
        worksheet = self.worksheet
        edge = self._prose_edge()
        widths = list(map(self.width, range(1, max(edge, self._columns) + 1)))
        worksheet.sheet_view.showGridLines = False
        worksheet.sheet_format.defaultRowHeight = ROW_HEIGHT
        worksheet.sheet_format.customHeight = True
        merges = [
            Area(self.name, row, len(part.cells), 1, edge - len(part.cells) + 1)
            for row, part in self._parts
            if isinstance(part, _Line) and part.spread and len(part.cells) < edge
        ]
        worksheet.row_breaks = RowBreak(brk=[*map(Break, self._page_ends[:MOST_PAGE_BREAKS])])
        self._set_up_printing(widths, edge)
        rows = self._rows(widths, edge)
        return Content(rows, self.row - 1, widths, merges, self._links, self._charts)

    def _set_up_printing(self, widths: list[float], edge: int) -> None:
        rows = self.printed_rows or self.row - 1
        height = rows * ROW_HEIGHT + sum(
            self._line_height(part, widths, edge) - ROW_HEIGHT
            for row, part in self._parts
            if isinstance(part, _Line) and row <= rows
        )
        overhang = max([0, *(end - int(height / ROW_HEIGHT) for end in self._chart_ends)])
        rows, height = rows + overhang, height + overhang * ROW_HEIGHT
        width = max(self._chart_width, sum(widths[: self.printed_columns]))
        if self.printed_rows or self.printed_columns:
            columns = 1
            while sum(map(self.width, range(1, columns + 1))) < width - 0.01:
                columns += 1
            self.worksheet.print_area = Area(self.name, 1, 1, rows, columns).relative
        set_up_printing(self.worksheet, width, height, self._heading_row)

    def _append(self, part: _Line | _Stream, height: int, width: int) -> int:
        top = self.row
        self.row += height
        if self.row - 1 > MOST_ROWS or width > MOST_COLUMNS:
            raise InputError("sheets.too_large", sheet=self.name, rows=self.row - 1, columns=width)
        self._parts.append((top, part))
        self._columns = max(self._columns, width)
        self.size += height * (width + 2)
        return top

    def width(self, column: int) -> float:
        return round(self._widths.get(column, USUAL_WIDTH), 1)

    def _prose_edge(self) -> int:
        column, width = 1, self.width(1)
        while width + self.width(column + 1) / 2 < TEXT_WIDTH and column != self.printed_columns:
            column += 1
            width += self.width(column)
        return column

    def _rows(self, all_widths: list[float], edge: int) -> Iterator[tuple[Row, float | None]]:
        for _, part in self._parts:
            if isinstance(part, _Stream):
                yield from zip(part.rows(), repeat(None))
                continue
            cells = list(part.cells)
            if part.spread:  # a merged cell's rule is drawn cell by cell
                cells += [Cell(None, cells[-1].style)] * (edge - len(cells))
            yield cells, self._line_height(part, all_widths, edge)

    @staticmethod
    def _line_height(line: _Line, all_widths: list[float], edge: int) -> float:
        widths = all_widths[: len(line.cells)]
        if line.spread:
            widths[-1] += sum(all_widths[len(line.cells) : edge])
        return min(
            TALLEST, max([ROW_HEIGHT, *map(_height, line.cells, widths, repeat(line.lines))])
        )


def column_width(heading: str, values: Iterable[Value], decimals: int | None) -> float:
    """Room for the values, and for the heading on about two lines."""
    distinct = set(values)
    numbers = [v for v in distinct if v is not None and not isinstance(v, str) and v == v]
    shown = [v for v in distinct if isinstance(v, str)]
    shown += [f"{end(numbers):.{decimals or 0}f}" for end in (min, max) if numbers]
    longest_word = max((text_width(word) for word in heading.split() if word.isascii()), default=0)
    whole = text_width(heading)
    room = 1.1 * max(longest_word, whole if whole <= 12 else whole / 2 + 3)
    return min(WIDEST, max([3, room, *map(text_width, shown)]) + (3.5 if decimals is None else 2))


def _height(cell: Cell, width: float, lines: int) -> float:
    style = cell.style
    if style.wrap and isinstance(cell.value, str):
        room = (width - 1) * styles.FONT_SIZE / style.size / (1.08 if style.bold else 1)
        lines = max(lines, sum(ceil(text_width(p) / room) or 1 for p in cell.value.split("\n")))
    return round(lines * style.size * 1.5 + 4) + styles.BUTTON_HEIGHT * style.clear_of_button
