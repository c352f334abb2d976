import csv

import pytest

from tests.readers.quiz import KEY, SCORES, as_csv, lettered, plain, with_cell
from tests.support import run_xlpsych


def test_scores_go_to_stdout_and_the_account_to_stderr(tmp_path):
    (tmp_path / "quiz.csv").write_bytes(as_csv(with_cell(lettered(True), 1, 1, ""), "cp932").data)
    (tmp_path / "key.txt").write_text(KEY)
    options = ["--key", "key.txt", "--blanks", "missing", "--items", "B:F", "--lang", "ja"]
    run = run_xlpsych("score", "quiz.csv", *options, cwd=tmp_path)
    assert run.stdout.splitlines() == [
        ",".join(map(str, row)) for row in with_cell(plain(), 1, 1, "")
    ]
    assert "無解答1件を除きました" in run.stderr


def test_users_text_stays_text(tmp_path):
    names = ["=1+1", "+81", "-x", "@a", 'a,"b"', "x;=1"]
    rows = [
        ["Name", "=A1", "b", "c", "d", "e"],
        *([n, *row] for n, row in zip(names, SCORES, strict=False)),
    ]
    (tmp_path / "quiz.csv").write_bytes(as_csv(rows).data)
    heading, *body = csv.reader(run_xlpsych("score", tmp_path / "quiz.csv").stdout.splitlines())
    assert heading[1] == "'=A1"
    assert [row[0] for row in body] == ["'=1+1", "'+81", "'-x", "'@a", 'a,"b"', "x;=1"]


@pytest.mark.parametrize("rows", [plain(), lettered()], ids=["account", "refusal"])
def test_no_control_code_reaches_the_terminal(tmp_path, rows):
    (path := tmp_path / "a\x9b2J.csv").write_bytes(as_csv(rows).data)
    assert run_xlpsych("score", path).stderr.startswith("a 2J.csv")


def test_a_refusal_is_one_message(tmp_path):
    (tmp_path / "quiz.csv").write_bytes(as_csv(lettered()).data)
    run = run_xlpsych("score", tmp_path / "quiz.csv")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert "--key" in run.stderr
