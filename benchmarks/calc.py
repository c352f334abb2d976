"""Each worksheet function in real Calc, and the papers' beside one that only receives the range."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from openpyxl.utils import get_column_letter

from benchmarks.data import HUGE, IN_HOSTS, YEAR, Data, cell_count
from benchmarks.goals import Goal
from benchmarks.measure import beside, best_of, ms
from benchmarks.ranges import HEADLINE, Ranges, fit_anew, required
from benchmarks.record import Table
from tests.calc.account import new_account
from tests.calc.driver import Book, Calc
from xlpsych.cells.ranges import REFUSAL
from xlpsych.functions import FUNCTIONS
from xlpsych.hosts.calc import oxt
from xlpsych.hosts.parts import pack

NOTE = """On the clock, as an array formula over the whole result, fitting anew. In brackets is the
time over that of a function that only receives the range, inside Calc's own Python. At 100,000
students, where receiving takes seconds, only two functions are timed."""
ON_HUGE = ("PROX_ABILITY", "JMLE_ABILITY")
CELLS_AT_ONCE = 500_000

_RECEIVE = b"""
from xlpsych_calc import addin
_method = addin._method
addin._method = lambda name: (lambda *given: ((0.0,),)) if name == "RECEIVE" else _method(name)
"""

# Run beside Calc.
_TURN = """
block = book.Sheets.getByIndex(0).getCellRangeByPosition(0, 0, width - 1, height - 1)
first, result = block.getCellByPosition(0, 0), []
for formula in formulas:
    started = time.perf_counter()
    block.setArrayFormula(formula)
    shown, error = first.getString(), first.getError()
    result.append(time.perf_counter() - started)
    block.clearContents(CONTENTS)
    assert not error and not shown.startswith(refusal), shown
"""


def main(every: Sequence[Data] = IN_HOSTS) -> None:
    table = Table("Through Calc", "Function", NOTE)
    with timed_calc() as calc:
        for data in every:
            with calc.open() as book:
                sheets = Sheets(book, Ranges(data))
                for name in ON_HUGE if data in HUGE else FUNCTIONS:
                    with table.measuring(name, data) as cell:
                        seconds, *floor = sheets.time(name)
                        cell.show(beside(seconds, *floor) if floor else ms(seconds))
                        if floor and cell_count(data) >= cell_count(YEAR):
                            cell.judge(Goal.CALC, seconds / floor[0])


@contextmanager
def timed_calc() -> Iterator[Calc]:
    """Calc with the extension, and in it the function RECEIVE."""
    functions = {**FUNCTIONS, "RECEIVE": replace(FUNCTIONS[HEADLINE[0]], name="RECEIVE")}
    with new_account() as account:
        parts = oxt.parts(functions, str(account.python))
        parts["component.py"] += _RECEIVE
        (account.home / "timed.oxt").write_bytes(pack(parts))
        account.run("unopkg", "add", "timed.oxt")
        with Calc(account) as calc:
            yield calc


class Sheets:
    """A workbook with a sheet for each argument that a function has needed."""

    def __init__(self, book: Book, ranges: Ranges) -> None:
        self._book, self._ranges, self._turns = book, ranges, count()
        self._addresses: dict[str, str] = {}

    def time(self, function: str) -> list[float]:
        """The best seconds for the function and, for the papers' own, for only receiving."""
        result = fit_anew(function, *self._ranges.given(function))
        size = {"height": len(result), "width": len(result[0])}
        listed = ";".join(map(self._address, required(function)))
        names = [function, "RECEIVE"] if function in HEADLINE else [function]
        formulas = [f"={name}({listed})" for name in names]

        def turn() -> list[float]:
            if "responses" in required(function):
                self._swap_two_students()
            return self._book.run(_TURN, formulas=formulas, refusal=REFUSAL, **size)

        # On a large range the first calls also pay for fresh memory, whichever function they are.
        return best_of(turn, least=6) if function in HEADLINE else best_of(turn, budget=0.1)

    def _address(self, name: str) -> str:
        if name not in self._addresses:
            rows, sheet = getattr(self._ranges, name), f"the_{name}"
            self._book.run("book.Sheets.insertNewByName(sheet, book.Sheets.Count)", sheet=sheet)
            step = CELLS_AT_ONCE // len(rows[0])
            for top in range(0, len(rows), step):
                self._book.set(f"{sheet}!A{top + 1}", rows[top : top + step])
            self._addresses[name] = f"{sheet}.A1:{get_column_letter(len(rows[0]))}{len(rows)}"
        return self._addresses[name]

    def _swap_two_students(self) -> None:
        """The same data in another order, so that no fit comes from the cache."""
        rows = self._ranges.responses
        others = (1 + turn % (len(rows) - 1) for turn in self._turns)
        other = next(row for row in others if rows[row] != rows[0])
        rows[0], rows[other] = rows[other], rows[0]
        for row in (0, other):
            self._book.set(f"the_responses!A{row + 1}", rows[row])
