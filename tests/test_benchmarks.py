"""The benchmarks still run, on tiny data, and judge rightly. Their times are not looked at."""

import subprocess
import sys
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from benchmarks import (
    api,
    commands,
    files,
    functions,
    jobs,
    limits,
    measure,
    page,
    peers,
    programs,
)
from benchmarks.__main__ import SECTIONS
from benchmarks.data import Shape
from benchmarks.document import page as as_page
from benchmarks.document import read_records, verdicts
from benchmarks.goals import Goal
from benchmarks.record import FAILED, REFUSED, Refused, Table, record
from benchmarks.tasks import ANALYSES, FITS, OTHERS
from tests.hosts.web.visiting import as_csv
from tests.support import ROOT
from xlpsych.functions import FUNCTIONS
from xlpsych.readers import Upload

TINY, BLANKS = Shape(60, 8), Shape(60, 8, "20% blank")
JMLE = next(method for method in peers.METHODS if method.goal is Goal.JMLE)
linux = pytest.mark.skipif(sys.platform != "linux", reason="drives Linux's own means")


@pytest.fixture
def rows(capsys, monkeypatch):
    """Runs a section, and gives the names of its tables' rows."""
    monkeypatch.setattr(measure, "BUDGET", 0)

    def run(main, *arguments):
        main(*arguments)
        printed = capsys.readouterr()
        cells = [cell for cell in read_records(printed.out) if cell["kind"] == "cell"]
        assert not [cell for cell in cells if cell["text"] in (FAILED, REFUSED)], printed.err
        return {cell["row"] for cell in cells}

    return run


def names(tasks):
    return {task.name for task in tasks}


@linux
def test_every_section_can_be_started():
    assert all(callable(import_module(f"benchmarks.{name}").main) for name in SECTIONS)
    command = [sys.executable, "-m", "benchmarks", "nothing"]
    assert b"no section nothing" in subprocess.run(command, cwd=ROOT, capture_output=True).stderr


def test_every_worksheet_function_is_timed(rows):
    assert rows(functions.main, [TINY]) >= {*FUNCTIONS, "JMLE, with IDs and a header"}


@linux
def test_functions_are_timed_in_calc(rows):
    assert rows(import_module("benchmarks.calc").main, [TINY]) == {*FUNCTIONS}


def test_every_method_is_measured(rows):
    assert rows(api.main, [TINY], [(TINY, Shape(600, 8))]) == names(FITS + ANALYSES + OTHERS)
    assert rows(limits.main, TINY, BLANKS) == names(FITS + ANALYSES)


def test_files_and_the_page_are_timed(rows):
    assert rows(files.main, [TINY], [TINY]) == {"CSV", "xlsx", *names(files.PRODUCTS)}
    assert rows(page.main, [TINY]) == {"The grid", "The workbook"}


def test_commands_are_timed(rows):
    assert len(rows(commands.main, [TINY])) == len(commands.STARTS) + len(commands.COMMANDS)


def test_whole_jobs_are_timed(rows, monkeypatch):
    monkeypatch.setattr(jobs, "run_python", lambda *words, folder: None)  # each takes a second
    assert len(rows(jobs.main, [Shape(30, 8)])) == len(jobs.JOBS) + 2


def test_the_timed_correction_changes_the_result():
    [(name, table)] = jobs.REPORT.files(TINY).items()
    with page.open_tab() as tab:
        before = tab.to_workbook(Upload(name, as_csv(table)))
        tab.change_key("Q1", "A" if table[1][3] != "A" else "B")
        assert tab.workbook() != before
        tab.change_key("Q1", table[1][3])
        assert tab.workbook() == before


@linux
def test_refusals_are_timed(rows):
    refusals = import_module("benchmarks.refusals")
    quick = [case for case in refusals.CASES if "items" in case.name or "stray" in case.name]
    assert len(rows(refusals.main, quick)) == 3


def test_our_side_is_timed_without_any_peer(rows, monkeypatch):
    monkeypatch.setattr(programs, "_find", lambda peer: ([], programs.ABSENT))
    methods = [replace(method, data=(BLANKS,)) for method in peers.METHODS]
    assert len(rows(peers.main, methods)) == len(methods)


@pytest.mark.parametrize(
    ("values", "shown", "counted"),
    [
        ([4, 5, 6.005], "500", 0.5),  # another origin
        ([-1, 0, 1.05], "500 (off by 0.05)", 0.5),
        ([-1, 0, 7], "500 (off by 6.0: not counted)", None),
        ([-1, 0, np.nan], "500 (estimates missing: not counted)", None),
        ([-1, 0], "500 (estimates missing: not counted)", None),
    ],
)
def test_a_peers_answer_is_checked(values, shown, counted):
    answer = programs.Answer(0.5, np.array(values, dtype=float))
    assert peers.weigh(answer, np.array([-1.0, 0, 1]), JMLE) == (shown, counted)


def test_a_slow_peer_is_stopped(monkeypatch):
    slow = [sys.executable, "-uc", "import time; print('ready'); time.sleep(60)"]
    monkeypatch.setattr(programs, "_find", lambda peer: (slow, "1"))
    monkeypatch.setattr(programs, "PATIENCE", 0.1)
    answer = programs.ask("TAM", "JMLE", TINY.responses())
    assert peers.weigh(answer, np.zeros(8), JMLE) == ("over 20 s", 20)


def test_goals_are_judged_by_their_worst_case_and_a_crash_loses_one_cell(capsys):
    table = Table("Times", "Method", "A note.")
    for column, error in (("a", ValueError), ("b", Refused)):
        with table.measuring("JMLE", column):
            raise error
    for column, value in (("c", 300), ("d", 99.6)):
        with table.measuring("JMLE", column) as cell:
            cell.show("1")
            cell.judge(Goal.JMLE, value)
            cell.judge(Goal.START, value / 100)
    record("end")
    sections = {"times": read_records(capsys.readouterr().out)}
    assert "| JMLE | failed | refused | 1 | 1 |" in as_page(sections, "A machine.").splitlines()
    lines = verdicts(sections).splitlines()
    assert (
        f"| {Goal.JMLE.words} | at least 150x | 99.6x | JMLE, d | **missed** in 1 of 2 |" in lines
    )
    assert f"| {Goal.START.words} | at most 3x | 3x | JMLE, c | met where measured |" in lines
    assert f"| {Goal.CML.words} | at least 50x |  |  | not measured |" in lines
