"""Each whole job through each host, from a teacher's files to the finished file."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, product
from pathlib import Path
from time import perf_counter

import xlpsych
from benchmarks import teacher_files
from benchmarks.commands import run_python
from benchmarks.data import CLASS, LARGE, YEAR, Shape, write_csv
from benchmarks.goals import Goal
from benchmarks.measure import Call, beside, best_of, best_times, ms
from benchmarks.page import Tab, open_tab
from benchmarks.record import Table
from benchmarks.teacher_files import QUIZZES, Files
from xlpsych.jobs.selection import workbook_from_cells
from xlpsych.readers import Upload

SHAPES = (CLASS, YEAR, LARGE[0])
NOTE = """On the clock. The command starts Python each time; the others are already running.
The page's time leaves out the browser's drawing, and a spreadsheet button's the copying of the
cells. The report's file has letters, a key, four sections, names and four classes. A quiz, a
pretest and a posttest have half the items each. Two raters mark each student on four criteria."""
CORRECTION_NOTE = """On the clock, from a changed key to the new result as HTML, without the
browser's drawing. In brackets is the time over that of the command for the same file."""


@dataclass(frozen=True)
class Job:
    """The same job as a `command`, in `python`, by a `button` and on the page."""

    name: str
    files: Callable[[Shape], Files]
    command: str
    python: Callable[[list[Path], Path], object]
    button: str | None
    page_fields: Mapping[str, str] = field(default_factory=dict)


def _steps(method: str, files: Callable[[Shape], Files], button: str) -> Job:
    def python(paths: list[Path], out: Path) -> object:
        return xlpsych.steps(method, paths[0]).save(out)

    return Job(f"Steps, {method}", files, f"steps {method}", python, button, {"lesson": method})


def _gradebook(paths: list[Path], out: Path) -> object:
    return xlpsych.gradebook(paths).save(out)


def _slips(paths: list[Path], out: Path) -> object:
    (report := xlpsych.report(paths)).save(out)
    return report.save_slips(out.with_suffix(".html"))


REPORT = Job(
    "Report",
    teacher_files.letters,
    "report",
    lambda paths, out: xlpsych.report(paths).save(out),
    "report",
)
JOBS = (
    REPORT,
    Job(
        "Report with classes of 10",
        teacher_files.letters,
        "report --class-size 10",
        lambda paths, out: xlpsych.report(paths, class_size=10).save(out),
        "classes=10",
        {"class_size": "10"},
    ),
    Job("Report with slips", teacher_files.letters, "report --slips slips.html", _slips, "slips"),
    Job(f"Gradebook of {QUIZZES} files", teacher_files.term, "gradebook", _gradebook, None),
    Job("Gradebook of totals", teacher_files.term_totals, "gradebook", _gradebook, "gradebook"),
    Job(
        "Pretest-posttest, two groups",
        teacher_files.study,
        "prepost",
        lambda paths, out: xlpsych.prepost(paths[0]).save(out),
        "prepost",
    ),
    Job(
        "Raters",
        teacher_files.ratings,
        "raters",
        lambda paths, out: xlpsych.raters(paths).save(out),
        "raters",
    ),
    _steps("prox", teacher_files.scores, "prox"),
    _steps("jmle", teacher_files.scores, "jmle"),
    _steps("true-score", teacher_files.two_halves, "true-score"),
    _steps("raters", teacher_files.ratings, "raters-steps"),
)


def main(shapes: Sequence[Shape] = SHAPES, jobs: Sequence[Job] = JOBS) -> None:
    table = Table("Whole jobs in each host", "Job and data", NOTE)
    corrections = Table("A correction on the page", "To", CORRECTION_NOTE)
    with open_tab() as tab:
        for job, shape in product(jobs, shapes):
            with tempfile.TemporaryDirectory() as folder:
                calls = dict(_calls(job, job.files(shape), Path(folder), tab))
                for host, call in calls.items():
                    with table.measuring(f"{job.name}, {shape}", host) as cell:
                        cell.show(ms(*best_times(call, clock=perf_counter)))
                if job is REPORT:
                    _correction(corrections, shape, tab, calls["Command"])


def _calls(job: Job, files: Files, folder: Path, tab: Tab) -> Iterator[tuple[str, Call]]:
    paths = [write_csv(folder / name, rows) for name, rows in files.items()]
    words = job.command.split()

    def fresh() -> Path:
        return Path(tempfile.mkdtemp(dir=folder))

    command = "-m", "xlpsych", *words, *files, "--force"
    yield "Command", partial(run_python, *command, folder=str(folder))

    def page() -> None:
        uploads = (Upload(path.name, path.read_bytes()) for path in paths)
        tab.to_workbook(*uploads, job=words[0], fields=job.page_fields)
        if "--slips" in words:
            tab.post("/slips")

    yield "Page", page
    yield "Python", lambda: job.python(paths, fresh() / "out.xlsx")
    if button := job.button:
        [cells] = files.values()
        yield "Button", lambda: workbook_from_cells(button, cells, fresh())


def _correction(table: Table, shape: Shape, tab: Tab, command: Call) -> None:
    """The tab shows the report. Each turn gives its first item another key."""
    keys = cycle("ABCD")

    def turn() -> list[float]:
        start = perf_counter()
        tab.change_key("Q1", next(keys))
        shown = perf_counter()
        tab.workbook()
        written = perf_counter()
        command()
        return [shown - start, written - start, perf_counter() - written]

    with table.measuring("The result on the screen", shape) as cell:
        shown, written, whole = best_of(turn, least=4)
        cell.show(beside(shown, whole))
        table.at("The new workbook", shape).show(beside(written, whole))
        if shape == YEAR:
            cell.judge(Goal.CORRECTION, shown / whole)
