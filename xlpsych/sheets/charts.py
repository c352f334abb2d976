"""Native XY charts, with the settings that Excel and Calc both need to draw them well."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from openpyxl.chart import ScatterChart
from openpyxl.chart.axis import ChartLines, NumericAxis, Scaling
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumFmt, NumRef
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.legend import Legend, LegendEntry
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.chart.text import Text as ChartText
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import (
    CharacterProperties,
    Font,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
    RichTextProperties,
)

from xlpsych.sheets import styles
from xlpsych.sheets.cells import Area
from xlpsych.sheets.writer import printable
from xlpsych.text import Text, current_language

COLOURS = (styles.BLUE, styles.ORANGE, styles.GREEN, styles.PURPLE, styles.RED, styles.GREY)
SIZE = (17.0, 9.0)  # centimetres
POINT = 12_700  # in the drawing's own units
QUARTER_TURN = 5_400_000

Part = TypeVar("Part")


@dataclass(frozen=True)
class Series:
    """Colours follow COLOURS unless one is given, and sizes are in points.

    The legend lists the series with a name, if there are several. A `label` is not among them:
    its name is written to the right of its point.
    """

    name: Text
    x: Area
    y: Area
    line: bool = True
    markers: bool = False
    dashed: bool = False
    colour: str | None = None
    thickness: float = 1.75
    marker_size: int = 5
    label: bool = False


@dataclass(frozen=True)
class Axis:
    """Limits and the step between labels are automatic where None.

    The axis is drawn through the other's 0, or else along the edge.
    """

    title: Text
    low: float | None = None
    high: float | None = None
    step: float | None = None
    number_format: str = "General"
    gridlines: bool = True
    through_zero: bool = True


def scatter_chart(
    title: Text, x: Axis, y: Axis, series: Sequence[Series], size: tuple[float, float] = SIZE
) -> ScatterChart:
    font = styles.FONTS[current_language()]
    plotted = [_series(one, index, font) for index, one in enumerate(series)]
    chart: Any = ScatterChart("lineMarker", varyColors=False, ser=plotted)
    chart.width, chart.height = size
    chart.title = _title(str(title), _letters(font, 11, True))
    chart.x_axis = _axis(replace(x, title=str(x.title)), font, False)
    chart.y_axis = _axis(replace(y, title=str(y.title)), font, True)
    chart.legend = _legend(series, font)
    chart.roundedCorners = False
    chart.graphical_properties = _shape(styles.WHITE, styles.LINE)
    return chart


def _series(series: Series, index: int, font: str) -> XYSeries:
    colour = series.colour or COLOURS[index % len(COLOURS)]
    return XYSeries(
        index,
        index,
        SeriesLabel(v=printable(str(series.name)) or " "),
        _shape(None, colour if series.line else None, series.thickness, series.dashed),
        marker=_marker(colour if series.markers else None, series.marker_size),
        dLbls=_label(font) if series.label else None,
        xVal=AxDataSource(NumRef(str(series.x))),
        yVal=NumDataSource(NumRef(str(series.y))),
        smooth=False,
    )


def _legend(series: Sequence[Series], font: str) -> Legend | None:
    hidden = [index for index, one in enumerate(series) if one.label or not one.name]
    if len(series) - len(hidden) < 2:
        return None
    entries = [LegendEntry(index, delete=True) for index in hidden]
    return Legend("b", entries, overlay=False, txPr=_lettering(font))


def _title(text: str, letters: CharacterProperties, upright: bool = False) -> Title:
    run = RegularTextRun(letters, printable(text))
    paragraph = Paragraph(ParagraphProperties(defRPr=letters), r=[run])
    body = RichTextProperties(rot=-QUARTER_TURN, vert="horz") if upright else None
    return Title(ChartText(rich=RichText(body, p=[paragraph])), overlay=False)


def _shared(make: Callable[..., Part]) -> Callable[..., Part]:
    """For parts that a report's hundred charts repeat: each is built, and made XML, only once."""

    @lru_cache(256)
    def made(*settings: object) -> Part:
        part: Any = make(*settings)
        tree = cache(part.to_tree)
        part.to_tree = lambda *args, **kwargs: deepcopy(tree(*args, **kwargs))
        return cast(Part, part)

    return made


@_shared
def _axis(axis: Axis, font: str, upright: bool) -> NumericAxis:
    return NumericAxis(
        axId=2 if upright else 1,
        crossAx=1 if upright else 2,
        axPos="l" if upright else "b",
        delete=False,  # Excel hides the axis otherwise
        title=_title(str(axis.title), _letters(font, 9, False), upright),
        scaling=Scaling(min=axis.low, max=axis.high),
        majorUnit=axis.step,
        majorGridlines=ChartLines(_shape(None, styles.LINE)) if axis.gridlines else None,
        numFmt=NumFmt(axis.number_format, sourceLinked=False),
        tickLblPos="low",
        crosses="autoZero" if axis.through_zero else "min",
        crossBetween="midCat",
        spPr=_shape(None, styles.GREY),
        txPr=_lettering(font),
    )


@_shared
def _marker(colour: str | None, size: int) -> Marker:
    return Marker("circle", size, _shape(colour, colour)) if colour else Marker("none")


@_shared
def _label(font: str) -> DataLabelList:
    body = RichTextProperties(lIns=0, tIns=0, rIns=0, bIns=0)
    vars(body)["wrap"] = "none"  # on one line; openpyxl's setter takes "none" for no setting
    return DataLabelList(
        spPr=_shape(styles.WHITE, None),
        txPr=_lettering(font, body),
        dLblPos="r",
        showSerName=True,
        showLegendKey=False,
        showVal=False,
        showCatName=False,
        showPercent=False,
        showBubbleSize=False,
    )


def _lettering(font: str, body: RichTextProperties | None = None) -> RichText:
    paragraph = Paragraph(ParagraphProperties(defRPr=_letters(font, 9, False)), r=[])
    return RichText(body, p=[paragraph])


@_shared
def _letters(font: str, size: int, bold: bool) -> CharacterProperties:
    face = Font(typeface=font)
    return CharacterProperties(sz=size * 100, b=bold, solidFill=styles.INK, latin=face, ea=face)


@_shared
def _shape(
    fill: str | None, line: str | None, points: float = 0.75, dashed: bool = False
) -> GraphicalProperties:
    outline = LineProperties(noFill=True)
    if line:
        outline = LineProperties(
            round(points * POINT), "flat", solidFill=line, prstDash="dash" if dashed else "solid"
        )
    return GraphicalProperties(solidFill=fill, ln=outline)
