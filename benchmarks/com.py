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

from benchmarks.data import CLASS, LARGE, YEAR, Shape, as_cells
from benchmarks.goals import Goal
from benchmarks.measure import beside, best_times, ms
from benchmarks.record import Table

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
    cells, turns = as_cells(shape.responses()), count()

    def call(module: str, name: str) -> None:
        item, person = divmod(next(turns), shape.persons)
        cells[person][item] = float(not cells[person][item])  # so that each call fits anew
        _call(python, module, name, cells)

    ours = (partial(call, "xlpsych.udfs", name) for name in TIMED)
    with table.measuring("Only receiving", shape) as cell:
        only_receiving = partial(call, "benchmarks.com", "receive")
        floor, *times = best_times(only_receiving, *ours, clock=perf_counter, budget=2, least=4)
        cell.show(ms(floor))
        for name, seconds in zip(TIMED, times, strict=True):
            table.at(name, shape).show(beside(seconds, floor))
            if shape != CLASS:
                table.at(name, shape).judge(Goal.COM, seconds / floor)


def _call(python: Any, module: str, name: str, cells: Any) -> None:
    import pythoncom
    from win32com.client import VARIANT

    argument = VARIANT(pythoncom.VT_ARRAY | pythoncom.VT_VARIANT, cells)
    result = python.CallUDF(module, name, [argument])
    assert not isinstance(result, str), result


if __name__ == "__main__":
    main()
elif sys.platform == "win32":
    import xlwings

    # "raw" is the lowest floor: xlwings' usual reading goes over every cell once more.
    xlwings.arg("cells", "raw")(receive)
