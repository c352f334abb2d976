"""Each worksheet function, from cells to cells, through xlpsych.udfs."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from benchmarks.data import IN_HOSTS, LARGE, Data, as_cells, cell_count, labelled
from benchmarks.goals import Goal
from benchmarks.measure import best_times, figure, ms
from benchmarks.ranges import HEADLINE, Ranges, fit_anew
from benchmarks.record import Table
from xlpsych.functions import FUNCTIONS

NOTE = """Through `xlpsych.udfs`, as Excel calls them. Each call fits anew, with its default
options, but with unanswered items as "missing"."""
FLOOR_NOTE = """The time over that of `numpy.array(cells, float)` for the scores alone, with None
for a blank. Each figure is for the slower of the method's functions, DIFFICULTY and ABILITY."""


def main(every: Sequence[Data] = IN_HOSTS) -> None:
    times = Table("Worksheet functions", "Function", NOTE)
    floors = Table("JMLE and PROX beside making the array", "Range", FLOOR_NOTE)
    for data in every:
        ranges = Ranges(data)
        for name in FUNCTIONS:
            with times.measuring(name, data) as cell:
                [seconds] = best_times(partial(fit_anew, name, *ranges.given(name)), budget=0.2)
                cell.show(ms(seconds))
        _beside_the_array(floors, data, ranges)


def _beside_the_array(table: Table, data: Data, ranges: Ranges) -> None:
    selections = {
        "scores alone": ranges.responses,
        "with IDs and a header": labelled(ranges.responses),
    }
    if np.isnan(ranges.values).any():
        selections["with IDs, a header and blanks as empty text"] = labelled(
            as_cells(ranges.values, blank="")
        )
    array = partial(np.array, ranges.responses, float)
    for selection, cells in selections.items():
        for method in ("PROX", "JMLE"):
            with table.measuring(f"{method}, {selection}", data) as cell:
                calls = (partial(fit_anew, name, cells) for name in HEADLINE if method in name)
                floor, *ours = best_times(array, *calls, budget=0.4, least=3)
                cell.show(f"{figure(max(ours) / floor)}x")
                if cell_count(data) >= cell_count(LARGE[0]):
                    cell.judge(Goal.CELLS, max(ours) / floor)
