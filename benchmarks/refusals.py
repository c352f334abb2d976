"""How soon the command line refuses input past a limit, with its memory and time capped."""

import io
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from pathlib import Path
from time import perf_counter
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from benchmarks.data import CLASS, LARGE, Shape, as_table, rating_cells, table_of, write_csv
from benchmarks.goals import Goal
from benchmarks.measure import best_times, figure, ms
from benchmarks.record import Table
from xlpsych.core.limits import MOST_CELLS, MOST_ITEMS, MOST_PERSONS

MEGABYTES, SECONDS = 500, 20
NOTE = f"""On the clock, from start to exit, with caps of {MEGABYTES} MB and {SECONDS} s. Each must
end in a message that names the limit or the stray cell."""
CAUSE = re.compile("limit|stray|formulas")


@dataclass(frozen=True)
class Case:
    name: str
    write: Callable[[Path], object]
    file: str = "test.csv"
    command: str = "report"


def _csv(persons: int, items: int, file: Path) -> None:
    rows = [[(item + shift) % 2 for item in range(items)] for shift in (0, 1)]
    write_csv(file, [[f"Q{item + 1}" for item in range(items)], *rows * (persons // 2)])


def _class_and(more: Iterable[bytes], file: Path) -> None:
    """A class's workbook, with more XML after its last row."""
    book = Workbook()
    for row in table_of(CLASS, "rasch"):
        book.worksheets[0].append(row)
    book.save(plain := io.BytesIO())
    with ZipFile(plain) as parts, ZipFile(file, "w", ZIP_DEFLATED) as packed:
        for name in parts.namelist():
            before, end, after = parts.read(name).partition(b"</sheetData>")
            with packed.open(name, "w") as part:
                part.writelines([before, *(more if end else ()), end, after])


def _stray_cell(column: str, file: Path) -> None:
    _class_and([f'<row r="1048576"><c r="{column}1048576"><v>1</v></c></row>'.encode()], file)


CASES = (
    Case(f"{MOST_PERSONS + 2:,} students", partial(_csv, MOST_PERSONS + 2, 10)),
    Case(f"{MOST_ITEMS + 1:,} items", partial(_csv, 50, MOST_ITEMS + 1)),
    Case(f"{MOST_CELLS + 2_000:,} cells", partial(_csv, MOST_CELLS // 1_000 + 2, 1_000)),
    Case("A stray cell in the last row", partial(_stray_cell, "A"), "test.xlsx"),
    Case("A stray cell in the last row and column", partial(_stray_cell, "XFD"), "test.xlsx"),
    Case(
        f"A small workbook that unpacks to {2 * MOST_CELLS:,} cells",
        lambda file: _class_and(
            repeat(b"<row>" + b"<c><v>1</v></c>" * 1_000 + b"</row>", MOST_CELLS // 500), file
        ),
        "test.xlsx",
    ),
    Case(
        f"JMLE's steps for {LARGE[0]}",
        lambda file: write_csv(file, table_of(LARGE[0], "rasch")),
        command="steps jmle",
    ),
    Case(
        f"{MOST_ITEMS + 1:,} quizzes in a gradebook",
        lambda file: write_csv(file, as_table(Shape(50, MOST_ITEMS + 1).of("ratings"))),
        command="gradebook",
    ),
    Case(
        f"{MOST_PERSONS + 2:,} rows of ratings",
        lambda file: write_csv(file, rating_cells(MOST_PERSONS // 2 + 1, 4)),
        command="raters",
    ),
    Case("101 criteria", lambda file: write_csv(file, rating_cells(50, 101)), command="raters"),
    Case(
        f"{MOST_PERSONS + 2:,} students in a study",
        lambda file: write_csv(file, table_of(Shape(MOST_PERSONS + 2, 3), "two tests")),
        command="prepost",
    ),
)


def main(cases: Sequence[Case] = CASES) -> None:
    table = Table("Past the limits", "Input", NOTE)
    for case in cases:
        with table.measuring(case.name, "Refused in") as cell, tempfile.TemporaryDirectory() as at:
            case.write(file := Path(at, case.file))
            [seconds] = best_times(partial(_refuse, case, file), clock=perf_counter)
            cell.show(ms(seconds))
            cell.judge(Goal.REFUSAL, seconds, case.name)
            table.at(case.name, "File").show(f"{figure(file.stat().st_size / 1e6)} MB")


def _refuse(case: Case, file: Path) -> None:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 10**6,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    command = [sys.executable, "-m", "xlpsych", *case.command.split(), str(file), "--lang", "en"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode == 1 and CAUSE.search(done.stderr), (done.returncode, done.stderr)
    assert "Traceback" not in done.stderr, done.stderr
