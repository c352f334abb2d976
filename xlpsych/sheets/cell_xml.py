"""A sheet's cells as XML, streamed.

openpyxl cannot store a value beside a formula, and keeps every cell in memory or in a file.
"""

from collections.abc import Iterable, Iterator
from html import escape
from math import isfinite

from openpyxl.utils import get_column_letter

from xlpsych.sheets.cells import Row
from xlpsych.sheets.markup import xml_text
from xlpsych.sheets.style_ids import StyleIds
from xlpsych.sheets.styles import PLAIN

CHUNK_CELLS = 20_000
FORMULA_STARTS = ("=", "+", "-", "@")


def rows_xml(
    rows: Iterable[tuple[Row, float | None]], width: int, styles: StyleIds
) -> Iterator[list[str]]:
    """A batch of pieces at a time, from each row with its height or None."""
    starts = [f'<c r="{get_column_letter(column + 1)}' for column in range(width)]
    chunk: list[str] = []
    add = chunk.append
    for number, (row, height) in enumerate(rows, 1):
        at = f'{number}"'
        add(f'<row r="{at} ht="{height:g}" customHeight="1">' if height else f'<row r="{at}>')
        for start, (value, style, formula) in zip(starts, row, strict=False):
            if formula is not None:
                if isinstance(value, str) or value is None or not isfinite(value):
                    text = xml_text(value) if isinstance(value, str) else ""
                    inner = f' t="str"><f>{escape(formula, quote=False)}</f><v>{text}</v></c>'
                else:
                    inner = f"><f>{escape(formula, quote=False)}</f><v>{value:.17g}</v></c>"
            elif isinstance(value, str) and value:
                inner = f' t="inlineStr"><is><t xml:space="preserve">{xml_text(value)}</t></is></c>'
                if value.lstrip().startswith(FORMULA_STARTS):
                    add(f"{start}{at}{styles.as_text(style)}{inner}")
                    continue
            elif value is None or isinstance(value, str) or not isfinite(value):
                if style is PLAIN:
                    continue
                inner = "/>"
            else:
                inner = f"><v>{value:.17g}</v></c>"
            add(f"{start}{at}{styles[style]}{inner}")
        add("</row>")
        if len(chunk) > CHUNK_CELLS:
            yield chunk
            chunk.clear()
    yield chunk
