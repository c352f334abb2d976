"""From declared steps to a workbook with a contents sheet."""

from collections.abc import Iterable, Sequence

import numpy as np
from openpyxl.worksheet.datavalidation import DataValidation

from xlpsych.sheets import styles
from xlpsych.sheets.book import Book
from xlpsych.sheets.cells import Area, Cell
from xlpsych.sheets.charts import PlottedCells
from xlpsych.sheets.sheet import Sheet, column_width
from xlpsych.sheets.steps.blocks import SUMMARIES, Layout
from xlpsych.sheets.steps.formulas import ALERT, Position
from xlpsych.sheets.steps.model import (
    Across,
    Block,
    ChartBlock,
    Columns,
    Lesson,
    Matrix,
    Prose,
    Quantity,
    Step,
    Values,
)
from xlpsych.text import Host, InputError, say, use_host, use_language

MOST_FORMULAS = 2_000_000
MOST_ROWS_TWICE = 8  # two tables of so many persons, with their margins, share a page


def build(lesson: Lesson) -> Book:
    with use_language(None), use_host(Host.WORKBOOK):  # the language is looked up once
        return _Builder(lesson).book


def check_formulas(formulas: int, per_person: int) -> None:
    if formulas > MOST_FORMULAS:
        raise too_many_formulas(per_person)


def too_many_formulas(per_person: int) -> InputError:
    """It suggests a number of persons, from a generous cost for each."""
    persons = int(float(f"{0.9 * MOST_FORMULAS / per_person:.2g}"))
    return InputError("steps.too_many_formulas", most=MOST_FORMULAS, persons=persons)


def count_formulas(steps: Iterable[Step]) -> int:
    total = 0
    for step in steps:
        total += 1  # its notice
        for quantity in _quantities(step):
            total += sum(getattr(quantity, kind) for kind in SUMMARIES)
            if quantity.formula is not None:
                values = quantity.values
                total += len(values) if isinstance(values, list) else int(np.size(values))
    return total


def _quantities(step: Step) -> Iterable[Quantity]:
    for block in step.blocks:
        if isinstance(block, Matrix):
            yield from (block.row_names, block.column_names, block.body, *block.right, *block.below)
        elif isinstance(block, Values | Columns | Across):
            yield from block.quantities


class _Builder:
    def __init__(self, lesson: Lesson) -> None:
        self.book, self.layout = Book(lesson.title), Layout()
        self.declared = {q.name: q for step in lesson.steps for q in _quantities(step)}
        self.charts: list[tuple[Sheet, Area, ChartBlock]] = []
        contents = self.book.sheet(say("steps.contents"), styles.NAVY)
        sheets = [self._step(step) for step in lesson.steps]
        self._contents(contents, lesson, sheets)
        self.layout.resolve()
        for sheet, corner, chart in self.charts:
            sheet.chart(chart.draw(self._points), corner)
        by_name = {sheet.name: sheet for sheet in sheets}
        for placed in self.layout.placed.values():
            if limit := placed.quantity.shaded_from:
                area = placed.place.area
                by_name[area.sheet].highlight(area, f"ABS(N({area.corner}))>={limit}")
            if placed.quantity.defined_name:
                self.book.define(placed.quantity.defined_name, placed.place.area)
            if placed.quantity.style == styles.INPUT:
                area = placed.place.area
                _restrict(by_name[area.sheet], area, placed.quantity.right_or_wrong)

    def _points(self, name: str) -> PlottedCells:
        placed = self.layout.placed[name]
        return PlottedCells(placed.place.area, placed.values)

    def _step(self, step: Step) -> Sheet:
        has_input = any(quantity.style == styles.INPUT for quantity in _quantities(step))
        sheet = self.book.sheet(step.name, styles.ORANGE if has_input else None)
        if has_input and self.layout.input_sheet is None:  # later inputs are single cells
            self.layout.input_sheet = sheet.name
        if step.hidden:
            sheet.worksheet.sheet_state = "hidden"
        title = say("steps.sourced", title=step.title, source=step.source)
        sheet.title(title if step.source else step.title)
        sheet.paragraph(step.purpose)
        if step.equations:
            sheet.paragraph("\n".join(map(str, step.equations)), styles.EQUATION.showing(None))
        self._notice(sheet, step.notice)
        frozen, sheet.printed_columns = _frozen(step), step.printed_columns
        for number, block in enumerate(step.blocks):
            if number == step.printed_blocks:
                sheet.printed_rows = sheet.row - 1
            if number:
                sheet.skip()
            if _starts_page(step.blocks[number : number + 2]):
                sheet.new_page()
            if not isinstance(block, Prose | ChartBlock) and block.caption:
                sheet.paragraph(block.caption, styles.SUBTITLE)
            if block is frozen:
                sheet.freeze(sheet.row)
            self._block(sheet, block)
        if frozen is None:
            sheet.worksheet.freeze_panes = "A2"
        return sheet

    def _block(self, sheet: Sheet, block: Block) -> None:
        match block:
            case Values():
                self.layout.values(sheet, block)
            case Columns():
                self.layout.columns(sheet, block)
            case Across():
                self.layout.across(sheet, block)
            case Matrix():
                self.layout.grid(sheet, block)
            case Prose():
                sheet.paragraph(block.text, block.style)
            case ChartBlock():
                # Drawn once now for its height, and again when its cells have their places.
                corner = Area(sheet.name, sheet.row, 1)
                sheet.skip(sheet.rows_under(block.draw(lambda _: PlottedCells(corner, ()))))
                self.charts.append((sheet, corner, block))

    def _notice(self, sheet: Sheet, name: str) -> None:
        area = Area(sheet.name, sheet.row, 1)
        copy = Quantity("", "", self.declared[name].values, f"[{name}]", None)
        placed = self.layout.put(copy, Position(area))
        placed.style = styles.NOTE
        # A row does not grow with its formula's text, so leave room for a longer notice.
        self.layout.line(sheet, [placed], spread=True, lines=2)
        # Excel's = compares by collation, which can ignore a symbol.
        sheet.highlight(area, f'EXACT(LEFT({area.local},1),"{ALERT}")')

    def _contents(self, sheet: Sheet, lesson: Lesson, sheets: list[Sheet]) -> None:
        sheet.title(lesson.title)
        for paragraph in lesson.introduction:
            sheet.paragraph(paragraph)
        self._notice(sheet, lesson.notice)
        listed = [pair for pair in zip(lesson.steps, sheets, strict=True) if pair[0].listed]
        in_paper = say("steps.in_paper") if any(step.source for step, _ in listed) else ""
        headings = [say("steps.sheet"), in_paper, say("steps.shows")]
        sheet.fit(1, column_width(headings[0], [target.name for _, target in listed], None))
        sheet.fit(2, column_width(headings[1], [str(step.source) for step, _ in listed], None))
        sheet.add([Cell(text, styles.HEADING.showing(None)) for text in headings], spread=True)
        text = styles.BODY.showing(None)._replace(wrap=True)
        for step, target in listed:
            link = Cell(target.name, styles.LINK.showing(None))
            cells = [link, Cell(str(step.source), text), Cell(str(step.title), text)]
            sheet.link(sheet.add(cells, spread=True), 1, target.name)
        sheet.skip()
        used = {quantity.style for step in lesson.steps for quantity in _quantities(step)}
        for name, meaning, style in (
            ("steps.input_sample", "steps.input_meaning", styles.INPUT),
            ("steps.result_sample", "steps.result_meaning", styles.RESULT),
            ("steps.fixed_sample", "steps.fixed_meaning", styles.FIXED),
        ):
            if style in used:
                sample = Cell(say(name), style.showing(None))
                sheet.add([sample, Cell(say(meaning), styles.NOTE.showing(None))], spread=True)
        sheet.skip()
        sheet.paragraph(lesson.reference, styles.NOTE)
        if lesson.account:
            sheet.skip()
            sheet.paragraph(say("steps.account"), styles.SUBTITLE)
            for line in lesson.account:
                sheet.paragraph(line, styles.NOTE)


def _starts_page(blocks: Sequence[Block]) -> bool:
    """Whether these are an equation and its table, too long to follow another on a page."""
    match blocks:
        case [Prose(), Matrix() as table]:
            return len(table.body.values) > MOST_ROWS_TWICE
    return False


def _frozen(step: Step) -> Block | None:
    """The first block, if it can be long and its heading is true of every table on the sheet."""
    first = step.blocks[0]
    tables = [block for block in step.blocks if isinstance(block, Columns | Across | Matrix)]
    if isinstance(first, Columns) and first.axis in ("person", "item") and len(tables) == 1:
        return first
    return first if isinstance(first, Matrix) else None


def _restrict(sheet: Sheet, area: Area, right_or_wrong: bool) -> None:
    """Refuse other values when they are typed, and colour them when they are pasted."""
    cell = area.corner
    if right_or_wrong:
        rule, key = DataValidation("whole", "0", "1"), "steps.one_or_zero"
        wrong_number = f"AND({cell}<>0,{cell}<>1)"
    else:
        rule, key = DataValidation("custom", f"ISNUMBER({cell})"), "steps.a_number"
        wrong_number = "FALSE"
    rule.allowBlank = rule.showErrorMessage = True
    rule.error, rule.imeMode = say(key), "off"  # so that Japanese keyboards type plain digits
    rule.add(area.relative)
    sheet.worksheet.add_data_validation(rule)
    sheet.highlight(area, f"IF(ISNUMBER({cell}),{wrong_number},NOT(ISBLANK({cell})))")
