"""Guards against the versions of Excel that hand a web add-in each empty cell as 0.

No function can see that in its own data: xlwings gives None for the empty text of a formula too,
which may stand beside such zeros. So one formula in the workbook is given cells known to be empty,
and no 0 is believed until it has found them empty. This runs in xlwings Lite.
"""

import asyncio
import sys
from typing import Any

from xlpsych.cells.ranges import REFUSAL, Cells, as_rows
from xlpsych.functions.declare import Function
from xlpsych.tables.table import Rows
from xlpsych.text import say

PROBE = "XLPSYCH_EMPTY_CELLS"
PATIENCE = 3  # seconds
NAP = 0.02

_arrive_as_zero: bool | None = None
_has_waited = False


def probe(empty_cells: Cells) -> str:
    global _arrive_as_zero
    _arrive_as_zero = _has_zero(empty_cells)
    return say("lite.empty_as_zero" if _arrive_as_zero else "lite.empty_as_empty")


async def guarded(function: Function, *given: Any) -> Rows:
    """Refuses a 0 that may be an empty cell. With `&""`, zeros arrive as text and are sure."""
    given = tuple(map(_without_nulls, given))
    for argument, cells in zip(function.arguments, given, strict=False):
        if _arrive_as_zero is not False and _has_zero(cells) and (doubt := await _doubt()):
            return [[REFUSAL + say(doubt, argument=argument.name)]]
    return function(*given)


async def _doubt() -> str | None:
    """Excel starts a workbook's formulas in any order, so the first ones wait for the probe."""
    global _has_waited
    # Counted in naps, since on the clock other formulas' work would use up the time.
    for _ in range(round(PATIENCE / NAP)):
        if _arrive_as_zero is not None or _has_waited:
            break
        await asyncio.sleep(NAP)
    _has_waited = True
    return {None: "lite.unchecked_zero", True: "lite.unsure_zero", False: None}[_arrive_as_zero]


def _without_nulls(given: Any) -> Any:
    """From Pyodide 0.28 an empty cell is `jsnull`, which xlwings before 0.36.7 passes on."""
    null = getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)
    if not isinstance(given, list):
        return None if given is null else given
    if given and isinstance(given[0], list):
        return [*map(_without_nulls, given)]
    return [None if cell is null else cell for cell in given]


def _has_zero(given: Any) -> bool:
    return any(cell == 0 and cell is not False for row in as_rows(given) for cell in row)
