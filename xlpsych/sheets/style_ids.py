"""Our styles as entries in the private lists of an openpyxl workbook."""

from collections.abc import Callable
from typing import Any

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.cell_style import StyleArray
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE, BUILTIN_FORMATS_REVERSE
from openpyxl.utils.indexed_list import IndexedList

from xlpsych.sheets.styles import PLAIN, Style


class SchemaFont(Font):
    """A font whose elements come in the order that the Open XML schema demands."""

    __elements__ = ("b", "i", "u", "sz", "color", "name", "family", "charset")


SchemaFont.__nested__ = Font.__nested__  # the metaclass does not pass it on


class StyleIds(dict[Style, str]):
    """Style -> the attribute that selects it, registered with the workbook on first use."""

    def __init__(self, workbook: Any, font: str) -> None:
        self.workbook, self.font = workbook, font
        self.quoted: dict[Style, str] = {}
        self._numbers: dict[tuple[object, ...], int] = {}
        usual = _font(font, *_lettering(PLAIN))
        workbook._fonts = IndexedList([usual])
        workbook._named_styles["Normal"].font = usual

    def __missing__(self, style: Style) -> str:
        self[style] = self._register(style, quoted=False)
        return self[style]

    def as_text(self, style: Style) -> str:
        """With Excel's leading apostrophe, so that "=1+1" stays text even when it is edited."""
        if style not in self.quoted:
            self.quoted[style] = self._register(style, quoted=True)
        return self.quoted[style]

    def _register(self, style: Style, quoted: bool) -> str:
        book, ids = self.workbook, StyleArray()
        ids.fontId = self._number(book._fonts, _font, self.font, *_lettering(style))
        ids.alignmentId = self._number(
            book._alignments, _alignment, style.align, style.wrap, style.clear_of_button
        )
        if style.fill:
            ids.fillId = self._number(book._fills, PatternFill, "solid", f"FF{style.fill}")
        if style.rule:
            ids.borderId = self._number(book._borders, _rule, style.rule)
        if (built_in := BUILTIN_FORMATS_REVERSE.get(style.number_format)) is None:
            ids.numFmtId = BUILTIN_FORMATS_MAX_SIZE + book._number_formats.add(style.number_format)
        else:
            ids.numFmtId = built_in
        ids.quotePrefix = quoted
        return f' s="{book._cell_styles.add(ids)}"'

    def _number(self, parts: Any, make: Callable[..., object], *settings: object) -> int:
        """A part's place in the workbook's list of them. Styles share most of their parts."""
        if (key := (make, *settings)) not in self._numbers:
            self._numbers[key] = parts.add(make(*settings))
        return self._numbers[key]


def _lettering(style: Style) -> tuple[float, bool, bool, bool, str]:
    return style.size, style.bold, style.italic, style.underline, style.colour


def _font(name: str, size: float, bold: bool, italic: bool, underline: bool, colour: str) -> Font:
    line: Any = "single" if underline else None
    return SchemaFont(name, size, bold, italic, u=line, color=f"FF{colour}", family=2)


def _alignment(align: str | None, wrap: bool, clear_of_button: bool) -> Alignment:
    indent = 1 if align == "left" else 2 * clear_of_button
    return Alignment(align, "center", wrap_text=wrap or None, indent=indent)


def _rule(colour: str) -> Border:
    return Border(bottom=Side("thin", f"FF{colour}"))
