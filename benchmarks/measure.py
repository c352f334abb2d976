"""Time and memory, and how they are written."""

import sys
import time
import tracemalloc
from collections.abc import Callable

Call = Callable[[], object]
Clock = Callable[[], float]

BUDGET = 0.5  # seconds of repeats behind each figure

# Windows counts CPU time too coarsely.
cpu_time = time.perf_counter if sys.platform == "win32" else time.process_time


def best_times(
    *calls: Call, clock: Clock = cpu_time, budget: float = 1, least: int = 1
) -> list[float]:
    """The best of each call, taken in turns so that a busy moment slows all alike."""
    return best_of(lambda: [_time(call, clock) for call in calls], budget, least)


def best_of(turn: Callable[[], list[float]], budget: float = 1, least: int = 1) -> list[float]:
    """The best of each time that `turn` gives, over the turns that fit in `budget` x BUDGET.

    It takes at `least` so many. The first may include imports, so it stands alone only if slow.
    """
    turns = [turn() for _ in range(least)]
    if least == 1 and sum(turns[0]) < 2 * BUDGET * len(turns[0]):
        turns.append(turn())
    while sum(map(sum, turns)) < budget * BUDGET * len(turns[0]) and len(turns) < 200:
        turns.append(turn())
    return [min(times) for times in zip(*turns, strict=True)]


def _time(call: Call, clock: Clock) -> float:
    start = clock()
    call()
    return clock() - start


def peak_memory(call: Call) -> int:
    """The most bytes that Python and numpy hold at once, beyond those held before the call."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def figure(value: float) -> str:
    """Two digits, or the whole number."""
    return f"{value:,.0f}" if value >= 9.95 else f"{value:#.2g}"


def ms(seconds: float) -> str:
    return figure(seconds * 1000)


def beside(seconds: float, floor: float) -> str:
    return f"{ms(seconds)} ({figure(seconds / floor)}x)"
