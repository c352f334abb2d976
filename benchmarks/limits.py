"""Time and peak memory on the tallest and the widest data that xlpsych takes."""

from itertools import product

from benchmarks.data import Shape, cell_count
from benchmarks.goals import Goal
from benchmarks.measure import cpu_time, figure, ms, peak_memory
from benchmarks.record import Table
from benchmarks.tasks import ANALYSES, FITS
from xlpsych.core.limits import MOST_CELLS, MOST_ITEMS, MOST_PERSONS

TALL = Shape(MOST_PERSONS, MOST_CELLS // MOST_PERSONS, "20% blank")
WIDE = Shape(MOST_CELLS // MOST_ITEMS, MOST_ITEMS, "20% blank")
NOTE = "Scattered blanks are the dearest case. The time is of one call, with its memory traced."


def main(tall: Shape = TALL, wide: Shape = WIDE) -> None:
    table = Table("At the limits", "Method", NOTE)
    sides = (tall, Goal.STUDENTS, tall.persons), (wide, Goal.ITEMS, wide.items)
    for (shape, goal, size), task in product(sides, FITS + ANALYSES):
        taken = False
        with table.measuring(task.name, shape) as cell:
            call, start = task.on(shape), cpu_time()
            peak = peak_memory(call)
            cell.show(f"{ms(cpu_time() - start)} ({figure(peak / 1e6)} MB)")
            taken = True
        cell.judge(goal, size * taken, str(shape) if taken else "")
        cell.judge(Goal.RESPONSES, cell_count(shape) * taken, str(shape) if taken else "")
