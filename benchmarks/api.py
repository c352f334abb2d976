"""The Python API: each method's time and peak memory, and what ten times the data costs."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from benchmarks.data import EVERY, HUGE, LARGE, Data, Shape, cell_count
from benchmarks.goals import Goal
from benchmarks.measure import best_times, figure, ms, peak_memory
from benchmarks.record import Table
from benchmarks.tasks import ANALYSES, FITS, OTHERS, Task

TENFOLD = (
    *zip(LARGE, HUGE, strict=True),
    (Shape(2_000, 200), Shape(2_000, 2_000)),
    (Shape(10_000, 200, "20% blank"), Shape(10_000, 2_000, "20% blank")),
)
SLOW_CALL = 1  # seconds; the growth of a quicker call is not judged


def main(every: Sequence[Data] = EVERY, tenfold: Sequence[tuple[Shape, Shape]] = TENFOLD) -> None:
    note = "The true-score methods read three scores a student. Simulated ratings run from 0 to 3."
    times = Table("The Python API", "Method", note)
    note = "The most that a fit holds at once, over the size of its responses as a float64 matrix."
    memory = Table("Peak memory", "Fit", note)
    for data in every:
        for task in FITS + ANALYSES + OTHERS:
            with times.measuring(task.name, data) as cell:
                cell.show(ms(_seconds(task, data)))
        for task in FITS:
            with memory.measuring(task.name, data) as cell:
                share = _peak(task, data) / (8 * cell_count(data))
                cell.show(f"{figure(share)}x")
                if cell_count(data) >= cell_count(LARGE[0]):
                    cell.judge(Goal.MEMORY, share)
    _growth(tenfold)


def _growth(tenfold: Sequence[tuple[Shape, Shape]]) -> None:
    note = "The time, then its ratio and the peak memory's over those for a tenth of the data."
    table = Table("Ten times the data", "Method", note)
    for (small, large), task in product(tenfold, FITS + ANALYSES):
        side = "students" if large.items == small.items else "items"
        with table.measuring(task.name, f"{large}: 10x the {side}") as cell:
            time, memory = (cost(task, large) / cost(task, small) for cost in (_seconds, _peak))
            cell.show(f"{ms(_seconds(task, large))} ({figure(time)}x, {figure(memory)}x)")
            if _seconds(task, large) > SLOW_CALL:
                required = 1 if side == "students" else 10 ** (task.order_in_items - 1)
                goal = Goal.MORE_STUDENTS if side == "students" else Goal.MORE_ITEMS
                cell.judge(goal, time / required)
                cell.judge(Goal.MORE_MEMORY, memory / required)


@cache
def _seconds(task: Task, data: Data) -> float:
    return best_times(task.on(data), budget=0.3)[0]


@cache
def _peak(task: Task, data: Data) -> float:
    """Asked for after the time, so that imports do not count."""
    return peak_memory(task.on(data))
