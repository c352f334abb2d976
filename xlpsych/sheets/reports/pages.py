"""A report's page as a sheet."""

from collections.abc import Sequence

from xlpsych.reports.chart import Chart
from xlpsych.reports.shape import Finding, Gallery, Heading, Listing, Page, Paragraph, Tone
from xlpsych.sheets import styles
from xlpsych.sheets.cells import Area, Cell
from xlpsych.sheets.charts import Scatter
from xlpsych.sheets.reports.drawing import Drawer
from xlpsych.sheets.reports.listings import FILLS, add_listing
from xlpsych.sheets.sheet import DIGITS_PER_CM, Sheet

# Centimetres.
USUAL, TALL, SMALL, WITH_LEGEND = (18.0, 9.5), (18.0, 22.0), (7.6, 6.8), (7.6, 8.1)
ACROSS = 3
ROWS_PER_PAGE, ROWS_PER_GALLERY_PAGE = 44, 56  # a gallery is wider, and so prints smaller

TOPIC_WIDTH = 24
SIGNS = {Tone.GOOD: "✓ ", Tone.CAUTION: "! ", Tone.PROBLEM: "!! "}  # for those who see no colour

_SENTENCE = styles.BODY._replace(wrap=True, align="left")
_TOPIC = _SENTENCE._replace(bold=True, colour=styles.NAVY)


def add_finding(sheet: Sheet, finding: Finding) -> None:
    if not finding.topic:
        sheet.paragraph(finding.text, styles.NOTE)
        return
    sheet.fit(1, TOPIC_WIDTH)
    topic = SIGNS.get(finding.tone, "") + str(finding.topic)
    look = _TOPIC._replace(fill=FILLS.get(finding.tone, styles.PALE_GREY))
    sheet.add([Cell(topic, look), Cell(str(finding.text), _SENTENCE)], spread=True)


class PageWriter:
    def __init__(self, sheet: Sheet, drawer: Drawer) -> None:
        self.sheet, self.drawer = sheet, drawer
        self._rows_of_charts: list[tuple[int, Sequence[Scatter]]] = []
        self._page_top = 1

    def write(self, page: Page) -> None:
        sheet = self.sheet
        sheet.title(page.name)
        lone = sum(isinstance(block, Listing) for block in page.blocks) == 1
        for index, block in enumerate(page.blocks):
            match block:
                case Heading(text, new_page):
                    if new_page:
                        sheet.new_page()
                    sheet.skip(int(index > 0))
                    sheet.paragraph(text, styles.SUBTITLE)
                case Paragraph(text, quiet):
                    sheet.paragraph(text, styles.NOTE if quiet else styles.PROSE)
                case Finding():
                    add_finding(sheet, block)
                case Listing():
                    add_listing(sheet, block, lone)
                case Chart():
                    sheet.skip(int(index > 0 and not isinstance(page.blocks[index - 1], Heading)))
                    self._add_charts([block], TALL if block.tall else USUAL)
                case Gallery(charts):
                    self._add_gallery(charts)
        self._place_charts()

    def _add_gallery(self, charts: Sequence[Chart]) -> None:
        legend = any(series.name for chart in charts for series in chart.series)
        self.sheet.skip(int(legend))
        for start in range(0, len(charts), ACROSS):
            self._add_charts(charts[start : start + ACROSS], WITH_LEGEND if legend else SMALL)

    def _add_charts(self, charts: Sequence[Chart], size: tuple[float, float]) -> None:
        sheet, drawn = self.sheet, [self.drawer.draw(chart, size) for chart in charts]
        rows = sheet.rows_under(drawn[0]) - (size[0] == SMALL[0])
        room = ROWS_PER_GALLERY_PAGE if size[0] == SMALL[0] else ROWS_PER_PAGE
        if self._rows_of_charts and sheet.row + rows - self._page_top > room:
            sheet.new_page()
            self._page_top = sheet.row
        if charts[0].note:
            sheet.paragraph(charts[0].note, styles.NOTE)
        self._rows_of_charts.append((sheet.row, drawn))
        sheet.skip(rows)

    def _place_charts(self) -> None:
        """Last of all, since a later table may widen the columns."""
        for row, drawn in self._rows_of_charts:
            column = 1
            for chart in drawn:
                self.sheet.chart(chart, Area(self.sheet.name, row, column))
                left = chart.size[0] * DIGITS_PER_CM
                while left > 0:
                    left -= self.sheet.width(column)
                    column += 1
