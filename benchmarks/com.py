"""A call through xlwings' DLL and COM server, beside a function that only receives the range.

It runs on Windows, or elsewhere under the Wine of .ci/setup-wine.
"""

import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from benchmarks.data import CLASS, LARGE, YEAR, Shape, as_cells
from benchmarks.goals import Goal
from benchmarks.measure import beside, best_times, ms
from benchmarks.ranges import Ranges
from benchmarks.record import Refused, Table
from xlpsych.cells.ranges import REFUSAL
from xlpsych.functions import FUNCTIONS

SHAPES = (CLASS, YEAR, LARGE[0])
TIMED = ("JMLE_ABILITY", "RASCH_ITEMS")
NOTE = """On the clock, beside a function that only receives the range. There is no Excel in it: the
caller is a second Python, whose share is in both times. Under Wine, as on Linux, times vary by tens
of percent. The first call, which starts Python, takes {first} ms."""


def receive(cells: Any) -> float:
    return 0.0


def main() -> None:
    if sys.platform != "win32":
        from tests.hosts.excel import wine

        with tempfile.TemporaryDirectory() as folder:
            print(wine.run(wine.make_python(Path(folder)), "-m", "benchmarks.com"))
        return
    from xlpsych.hosts.excel.client import hidden_python

    start = perf_counter()
    with hidden_python() as python:
        _call(python, "xlpsych.udfs", TIMED[0], as_cells(CLASS.responses()))
        table = Table("Through COM", "Function", NOTE.format(first=ms(perf_counter() - start)))
        for shape in SHAPES:
            _column(table, python, shape)


def _column(table: Table, python: Any, shape: Shape) -> None:
    ranges, turns = Ranges(shape), count()
    cells = ranges.responses

    def call(name: str) -> None:
        item, person = divmod(next(turns), shape.persons)
        cells[person][item] = float(not cells[person][item])  # so that each call fits anew
        _call(python, "xlpsych.udfs", name, *ranges.given(name))

    with table.measuring("Only receiving", shape) as cell:
        only_receiving = partial(_call, python, "benchmarks.com", "receive", cells)
        ours = (partial(call, name) for name in TIMED)
        floor, *times = best_times(only_receiving, *ours, clock=perf_counter, budget=2, least=4)
        cell.show(ms(floor))
        for name, seconds in zip(TIMED, times, strict=True):
            table.at(name, shape).show(beside(seconds, floor))
            if shape != CLASS:
                table.at(name, shape).judge(Goal.COM, seconds / floor)
    for name in FUNCTIONS if shape in (CLASS, YEAR) else ():
        if name not in TIMED:
            with table.measuring(name, shape) as cell:
                times = best_times(partial(call, name), clock=perf_counter, budget=0.1, least=2)
                cell.show(ms(*times))


def _call(python: Any, module: str, name: str, *ranges: Any) -> None:
    import pythoncom
    from win32com.client import VARIANT

    arguments = [VARIANT(pythoncom.VT_ARRAY | pythoncom.VT_VARIANT, cells) for cells in ranges]
    result = python.CallUDF(module, name, arguments)
    if str(np.array(result, object).flat[0]).startswith(REFUSAL):
        raise Refused
    assert not isinstance(result, str), result


if __name__ == "__main__":
    main()
elif sys.platform == "win32":
    import xlwings

    # "raw" is the lowest floor: xlwings' usual reading goes over every cell once more.
    xlwings.arg("cells", "raw")(receive)
