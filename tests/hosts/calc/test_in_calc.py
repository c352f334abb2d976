"""The installed extension in real Calc."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula

from tests.calc.driver import Calc, wait_for
from tests.hosts.examples import assert_example
from tests.support import simulate
from xlpsych.functions import FUNCTIONS
from xlpsych.functions.examples import SUMI_TABLE_12
from xlpsych.sheets import self_check

pytestmark = pytest.mark.xdist_group("calc functions")

# The first person's ability and the last item's difficulty in Sumi's Table 12.
AFTER_8, AT_START = pytest.approx(1.979, abs=5e-4), pytest.approx(1.501, abs=5e-4)
LAST_ITEM = pytest.approx(1.9959, abs=5e-4)


@pytest.fixture
def book(office):
    with office.open() as new:
        new.set("A1", SUMI_TABLE_12)
        yield new


def same_cells(got, wanted):
    assert [len(row) for row in got] == [len(row) for row in wanted]
    for got_row, wanted_row in zip(got, wanted, strict=True):
        assert got_row == pytest.approx(wanted_row, abs=1e-6)


def whole_result(book, formula, like):
    corner = openpyxl.utils.get_column_letter(200 + len(like[0]) - 1)
    place = f"GR1:{corner}{len(like)}"
    book.enter(place, formula)
    return book.get(place)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_example_gives_its_whole_result(office, name):
    function = FUNCTIONS[name]
    example = function.example
    with office.open() as book:
        typed = [
            book.set(f"A{1 + 500 * place}", value)
            if isinstance(value, list | tuple)
            else {str: f'"{value}"', type(None): ""}.get(type(value), str(value))
            for place, value in enumerate(example.arguments)
        ]
        wanted = function(*example.arguments)
        got = whole_result(book, f"={name}({';'.join(typed)})", wanted)
    assert_example(name, got)


def test_editing_a_response_changes_the_result(book):
    book.enter("G1:G5", "=JMLE_ABILITY(A1:E5)")
    assert book.value("G5") < book.value("G4")
    book.set("A5", 1)  # the last two now have the same score, and so the same ability
    assert book.value("G5") == pytest.approx(book.value("G4"))


@pytest.mark.parametrize("size", [(30, 8), (300, 12)])
def test_headings_ids_blanks_and_marks_arrive_as_they_are(office, size):
    rows = [["ID", *(f"問{item}" for item in range(size[1]))]]
    for person, scores in enumerate(simulate(*size, seed=4, blank=0.1).tolist()):
        rows.append([f"S{person}", *("" if score != score else score for score in scores)])
    rows[2][2], rows[3][1] = "○", "１"
    wanted = FUNCTIONS["JMLE_ABILITY"](rows)
    assert len(wanted) == len(rows)
    with office.open() as book:
        same_cells(whole_result(book, f"=JMLE_ABILITY({book.set('A1', rows)})", wanted), wanted)


def test_a_refusal_names_the_cell(book):
    book.set("C2", "欠席x")
    book.enter("G1", "=JMLE_ABILITY(A1:E5)")
    assert book.value("G1").startswith("#XLPSYCH: The cell at row 2, column 3")


@pytest.mark.parametrize("cells", ["A1:E5", "A1:E5*1", "IF(1;A1:E5)"])
def test_an_error_cell_is_never_taken_for_a_blank(book, cells):
    book.enter("C2", "=1/0")
    book.enter("G1:G5", f"=JMLE_ABILITY({cells})")
    assert str(book.value("G1")).startswith(("Err:", "#"))


def test_a_lone_empty_cell_is_not_zero(book):
    book.enter("G1", "=INDEX(JMLE_DIFFICULTY(A1:E5;J1);1;5)")
    book.enter("H1:H5", "=JMLE_ABILITY(A1:E5;$J$2)")
    book.set("J2", 0)
    wait_for(lambda: book.value("G1") == LAST_ITEM)
    assert book.value("H1") == AT_START
    book.set("J2", None)
    wait_for(lambda: book.value("H1") == pytest.approx(1.982, abs=5e-4))


def test_a_lone_empty_cell_that_protection_hides_is_refused(book):
    book.set("J1", 8)
    book.enter("H1:H5", "=JMLE_ABILITY(A1:E5;J1)")
    code = """
lock = find(book, "J1").CellProtection
lock.IsLocked = False
find(book, "J1").CellProtection = lock
book.Sheets[0].protect("word")
"""
    book.run(code)
    book.set("J1", None)
    wait_for(lambda: "Sheet1.H1 is on a protected sheet" in str(book.value("H1")))
    book.set("J1", 0)
    wait_for(lambda: book.value("H1") == AT_START)


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_formulas_live_on_after_saving_and_reopening(account, office, book, suffix):
    book.enter("G1:G5", "=JMLE_ABILITY(A1:E5;8)")
    with office.open(book.save(account.home / f"成績 表{suffix}")) as reopened:
        reopened.recalculate()
        assert reopened.value("G1") == AFTER_8
        reopened.set("A5", 1)
        assert reopened.value("G5") == pytest.approx(reopened.value("G4"))


@pytest.mark.parametrize("state", ["plain", "read-only", "protected"])
def test_a_workbook_with_excels_names_opens_working(account, office, state):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    for row in SUMI_TABLE_12:
        sheet.append(row)
    prefixes = ["", "_xldudf_", "[1]!", r"'C:\Users\山田 太郎\xlpsych.xlam'!"]
    for row, prefix in enumerate(prefixes, 1):
        sheet[f"G{row}"] = f"={prefix}JMLE_ABILITY(A1:E5,8)"
    sheet["H1"] = ArrayFormula("H1:H5", "=JMLE_ABILITY(A1:E5,8)")
    sheet["I1"] = '=IFERROR(JMLE_ABILITY(A1:E5,8),"none")'
    sheet["I2"] = '="JMLE_ABILITY("&1'
    sheet.protection.sheet = state == "protected"
    sheet["G5"] = "=first" if state == "plain" else "=G1"
    if state == "plain":
        name = DefinedName("first", attr_text="JMLE_ABILITY(Sheet!$A$1:$E$5,8)")
        workbook.defined_names["first"] = name
    path = account.home / f"{state}.xlsx"
    workbook.save(path)
    path.chmod(0o444 if state == "read-only" else 0o666)
    with office.open(path) as book:
        assert book.get("G1:G5") == [[AFTER_8]] * 5
        assert book.get("H1:I1") == [[AFTER_8, AFTER_8]]
        assert book.get("H2:I2") == [[pytest.approx(0.658, abs=5e-4), "JMLE_ABILITY(1"]]
        state_now = "result = book.isModified(), book.Sheets[0].isProtected()"
        assert book.run(state_now) == [False, state == "protected"]


def workers(account):
    """The processes that run the worker in this account's own Python."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            command = (process / "cmdline").read_bytes()
        except OSError:
            continue
        if command.startswith(os.fsencode(account.python)) and b"calc.worker" in command:
            found.append(int(process.name))
    return found


def test_one_worker_serves_all_and_is_replaced_when_it_dies(account, book):
    book.enter("G1", "=JMLE_ABILITY(A1:E5;8)")
    book.enter("G2", "=PROX_ABILITY(A1:E5)")
    book.recalculate()
    (first,) = workers(account)
    os.kill(first, signal.SIGKILL)
    book.recalculate()
    assert book.value("G1") == AFTER_8
    assert workers(account) not in ([], [first])


def test_a_call_survives_the_worker_dying_in_the_middle(account, book):
    book.enter("G1", "=PROX_ABILITY(A1:E5)")
    book.recalculate()
    (worker,) = workers(account)
    os.kill(worker, signal.SIGSTOP)
    with ThreadPoolExecutor() as pool:
        code = "enter(book, 'G1', '=JMLE_ABILITY(A1:E5;8)'); result = get(book, 'G1')"
        call = pool.submit(book.run, code)
        was_waiting = not wait([call], 0.5).done
        os.kill(worker, signal.SIGKILL)
    assert was_waiting
    assert call.result() == [[AFTER_8]]


def test_the_self_check_passes_only_with_the_add_in_answering(account, office):
    path = account.home / "check.xlsx"
    path.write_bytes(self_check.build())
    path.chmod(0o666)
    with office.open(path) as book:
        assert book.errors() == {}
        assert book.value("verdict") == "PASS"
        passed = [book.save(account.home / f"passed{suffix}") for suffix in (".xlsx", ".ods")]
        first = book.run("result = book.Sheets[1].queryContentCells(1)[0].AbsoluteName")
        book.set("Data!" + first.split(".")[1].split(":")[0], 0)
        assert book.value("verdict") == "FAIL"
    with Calc() as without:
        for copy in (path, *passed):
            with without.open(copy) as book:
                assert book.value("verdict") == "FAIL", copy.name


def test_whole_columns_are_a_fine_range(book):
    book.enter("G1:G5", "=PROX_DIFFICULTY(A:B)")
    wanted = FUNCTIONS["PROX_DIFFICULTY"](np.array(SUMI_TABLE_12)[:, :2])
    same_cells(book.get("G1"), [wanted[0][:1]])
