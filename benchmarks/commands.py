"""New processes, from start to exit: cold starts, and each command on a CSV file."""

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import perf_counter

import xlpsych
from benchmarks.data import CLASS, IN_HOSTS, YEAR, Data, Kind, table_of, two_tests, write_csv
from benchmarks.goals import Goal
from benchmarks.measure import beside, best_times, ms
from benchmarks.record import Refused, Table
from xlpsych.functions.examples import SUMI_TABLE_12

NUMPY = ("-c", "import numpy")
LIBRARIES = ("-c", "import numpy, scipy.special, openpyxl")
STARTS = {
    "`xlpsych --help`": ("-m", "xlpsych", "--help"),
    **{
        f"A first {name}": ("-c", f"from xlpsych import udfs; udfs.{name}(*{given})")
        for name, given in {
            "PROX_ABILITY": [SUMI_TABLE_12],
            "JMLE_ABILITY": [SUMI_TABLE_12],
            "TRUE_SCORE_BETA": two_tests(15).T.tolist(),
        }.items()
    },
}
FILES: dict[str, Kind] = {"test.csv": "rasch", "ratings.csv": "ratings", "two.csv": "two tests"}
COMMANDS = (
    "score test.csv",
    "report test.csv",
    "report test.csv --method cml",
    "report test.csv --method mml",
    "report ratings.csv --model pcm",
    "steps prox test.csv",
    "steps jmle test.csv",
    "prepost two.csv",
    "steps true-score two.csv",
)
GOALS: dict[tuple[str, Data], Goal] = {
    ("report test.csv", CLASS): Goal.CLASS_REPORT,
    ("report test.csv", YEAR): Goal.YEAR_REPORT,
    ("steps jmle test.csv", YEAR): Goal.STEPS,
}
NOTE = """On the clock, from start to exit, with blanks left out as missing. two.csv has three
scores a student. A step workbook past its limit is refused. A ratio is over starting Python and
importing numpy, scipy.special and openpyxl."""


def main(every: Sequence[Data] = IN_HOSTS) -> None:
    compileall.compile_dir(Path(xlpsych.__file__).parent, quiet=1)  # as installing it does
    starts = Table("Cold starts", "Process", 'On the clock, beside `python -c "import numpy"`.')
    for name, start in STARTS.items():
        with starts.measuring(name, "Time") as cell:
            calls = partial(run_python, *start), partial(run_python, *NUMPY)
            seconds, floor = best_times(*calls, clock=perf_counter, budget=2)
            cell.show(beside(seconds, floor))
            cell.judge(Goal.START, seconds / floor, name)
    table = Table("The command line", "Command", NOTE)
    for data in every:
        with tempfile.TemporaryDirectory() as folder:
            for name, kind in FILES.items():
                write_csv(Path(folder, name), table_of(data, kind))
            for command in COMMANDS:
                with table.measuring(f"`{command}`", data) as cell:
                    call = partial(run_python, "-m", "xlpsych", *_words(command), folder=folder)
                    if goal := GOALS.get((command, data)):
                        least = partial(run_python, *LIBRARIES)
                        seconds, floor = best_times(call, least, clock=perf_counter, budget=4)
                        cell.show(beside(seconds, floor))
                        cell.judge(goal, seconds / floor)
                    else:
                        cell.show(ms(*best_times(call, clock=perf_counter)))


def _words(command: str) -> list[str]:
    blanks = [] if "two.csv" in command else ["--blanks", "missing"]
    return [*command.split(), *blanks, *([] if command.startswith("score ") else ["--force"])]


def run_python(*arguments: str, folder: str | None = None) -> None:
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True)
    assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr.decode()
    if done.returncode:
        raise Refused
