import pytest
from click.testing import CliRunner

from tests.support import run_xlpsych
from tests.workbook_checks import stored
from xlpsych.hosts.cli import commands
from xlpsych.jobs import samples
from xlpsych.sheets.book import Book
from xlpsych.text import InputError


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.csv").write_bytes(samples.quiz()[0].data)
    return tmp_path / "quiz.csv"


def report(*arguments):
    return CliRunner().invoke(commands, ["report", *map(str, arguments)], catch_exceptions=False)


def test_one_command_writes_the_report_and_says_what_to_do(quiz):
    done = run_xlpsych("report", quiz, "--lang", "ja")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Q7：正答の設定ミス" in done.stdout
    assert next(iter(stored(quiz.with_name("quiz-report.xlsx")))) == "概要"


def test_last_years_report_brings_its_cuts(quiz):
    report(quiz, "--cuts", "480,560", "--method", "CML", "-o", "last")
    assert (
        "earlier report's, at scaled scores 480, 560"
        in report(quiz, "--anchors", "last.xlsx").output
    )


def test_cuts_are_read_as_people_type_them(quiz):
    assert "450, 500, 550.5" in report(quiz, "--cuts", "４５０、５００， 550.5").output
    with pytest.raises(InputError, match="450-550"):
        report(quiz, "--cuts", "450-550")


def test_no_file_is_replaced_unasked_and_the_anchors_never(quiz):
    report(quiz)
    before = quiz.with_name("quiz-report.xlsx").read_bytes()
    with pytest.raises(InputError, match="--force"):
        report(quiz, "--classes", 2)
    with pytest.raises(InputError, match="never replaced"):
        report(quiz, "--anchors", "quiz-report.xlsx", "--force")
    assert quiz.with_name("quiz-report.xlsx").read_bytes() == before


def test_an_open_report_is_left_and_the_new_one_saved_beside_it(quiz):
    quiz.with_name("quiz-report.xlsx").write_bytes(b"open")
    quiz.with_name("~$quiz-report.xlsx").touch()
    with pytest.raises(InputError, match="open in another program"):
        report(quiz, "--force")
    assert quiz.with_name("quiz-report.xlsx").read_bytes() == b"open"
    assert "Students" in stored(quiz.with_name("quiz-report (2).xlsx"))


def test_an_interruption_leaves_the_old_report_and_no_draft(quiz, monkeypatch):
    def interrupted(book, file, progress):
        file.write(b"half")
        raise KeyboardInterrupt

    quiz.with_name("quiz-report.xlsx").write_bytes(b"old")
    monkeypatch.setattr(Book, "write", interrupted)
    assert report(quiz, "--force").exit_code
    assert quiz.with_name("quiz-report.xlsx").read_bytes() == b"old"
    assert len(list(quiz.parent.iterdir())) == 2


def test_control_codes_in_a_heading_do_not_reach_the_terminal(quiz):
    quiz.write_bytes(quiz.read_bytes().replace(b"Q7", b"Q7\x1b[2J"))
    done = CliRunner().invoke(commands, ["report", str(quiz)], color=True)
    assert "Q7 [2J" in done.output and "\x1b" not in done.output
