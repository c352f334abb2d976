"""A sheet's cells as XML, streamed.

openpyxl cannot store a value beside a formula, and keeps every cell in memory or in a file.
"""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain, islice
from math import isfinite

from openpyxl.utils import get_column_letter

from xlpsych.sheets.cells import FormulaRun, Row, SharedFormula, Value
from xlpsych.sheets.markup import xml_text
from xlpsych.sheets.style_ids import StyleIds
from xlpsych.sheets.styles import PLAIN

CHUNK_CELLS = 20_000
FORMULA_STARTS = ("=", "+", "-", "@")

# Most plain cells are scores and counts, and looking one up is quicker than formatting it.
_SCORES: dict[Value, str] = {float(score): f"><v>{score}</v></c>" for score in range(101)}


def rows_xml(
    rows: Iterable[tuple[Row, float | None]], width: int, styles: StyleIds
) -> Iterator[tuple[str, int]]:
    """A batch at a time, with its number of cells, from each row with its height or None."""
    starts = [f'<c r="{get_column_letter(column + 1)}' for column in range(width)]
    chunk: list[str] = []
    add = chunk.append
    shared: dict[SharedFormula, str] = {}
    last, look, in_runs = None, "", 0
    for number, (row, height) in enumerate(rows, 1):
        at = f'{number}"'
        add(f'<row r="{at} ht="{height:g}" customHeight="1">' if height else f'<row r="{at}>')
        columns = iter(starts)
        for start, (value, style, formula) in zip(columns, row, strict=False):
            if formula is not None:
                if isinstance(formula, str):
                    tag = f"<f>{escape(formula, quote=False)}</f>"
                elif isinstance(formula, SharedFormula):
                    tag = shared.get(formula) or _share(formula, shared)
                else:
                    add(start + at + _run_xml(formula, styles[style], shared).removeprefix("<c"))
                    in_runs += len(list(islice(columns, len(formula.values) - 1)))
                    continue
                if isinstance(value, str) or value is None or not isfinite(value):
                    text = xml_text(value) if isinstance(value, str) else ""
                    inner = f' t="str">{tag}<v>{text}</v></c>'
                else:
                    inner = f">{tag}<v>{value:.14g}</v></c>"  # 17 digits take far longer to write
            elif value in _SCORES:
                inner = _SCORES[value]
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
            if style is not last:
                last, look = style, styles[style]
            add(f"{start}{at}{look}{inner}")
        add("</row>")
        if len(chunk) + in_runs > CHUNK_CELLS:
            yield "".join(chunk), len(chunk) + in_runs
            chunk.clear()
            in_runs = 0
    yield "".join(chunk), len(chunk) + in_runs


def _run_xml(run: FormulaRun, look: str, shared: dict[SharedFormula, str]) -> str:
    """Runs are most of a large step workbook, so they are kept short: the cells have no address,
    which the format leaves optional, and the stored results have 11 digits.
    """
    values, formulas = run
    if isinstance(formulas, SharedFormula):
        tags = [shared.get(formulas) or _share(formulas, shared)]
        tags += [shared[formulas]] * (len(values) - 1)
    else:
        joined = escape("\0".join(formulas), quote=False).replace("\0", "</f>\0<f>")
        tags = f"<f>{joined}</f>".split("\0")
    number = f"<c{look}>%s<v>%.11g</v></c>"
    if isfinite(sum(values)):  # one call formats the whole run
        return number * len(values) % tuple(chain.from_iterable(zip(tags, values, strict=True)))
    return "".join(
        number % (tag, value) if isfinite(value) else f'<c{look} t="str">{tag}<v></v></c>'
        for tag, value in zip(tags, values, strict=True)
    )


def _share(formula: SharedFormula, shared: dict[SharedFormula, str]) -> str:
    """The first cell's element. The others' is entered in `shared`."""
    start = f'<f t="shared" si="{len(shared)}"'
    shared[formula] = f"{start}/>"
    return f'{start} ref="{formula.cells}">{escape(formula.text, quote=False)}</f>'
