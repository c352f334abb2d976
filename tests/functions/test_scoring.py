import numpy as np
import pytest

from tests.readers.quiz import ANSWERS, KEY, SCORES, key_row, lettered, plain, with_cell
from xlpsych.functions.papers import jmle_ability
from xlpsych.functions.scoring import distractors, score_answers

CELLS = [list(row) for row in ANSWERS]


@pytest.mark.parametrize("key", [[list(KEY)], [[k] for k in KEY], KEY.lower(), [["key", *KEY]]])
def test_scores_line_up_with_the_range(key):
    assert score_answers(CELLS, key) == SCORES
    assert score_answers(lettered(), key) == plain()
    assert score_answers([row[1:] for row in lettered()], key) == [row[1:] for row in plain()]


def test_the_result_feeds_other_functions():
    scored = score_answers(key_row(True), [key_row(True)[1]])
    assert scored[1] == [""] * 6 and scored[2:] == plain()[1:]
    assert jmle_ability(scored)[2:] == jmle_ability(SCORES)


def test_numbered_options_and_headings():
    numbers = [[1.0 + "ABCD".index(answer) for answer in row] for row in ANSWERS]
    assert score_answers(numbers, [[3, 1, "4", 2, 1]]) == SCORES
    assert score_answers([[1, 2, 3, 4, 5], *numbers], [[3, 1, 4, 2, 1]])[1:] == SCORES


def test_blanks_absences_and_dropped_items():
    cells = [[None] * 5, *with_cell(CELLS, 0, 0, None)]
    assert score_answers(cells, [list(KEY)])[:2] == [[""] * 5, [0, 1, 1, 1, 1]]
    assert score_answers(cells, [list(KEY)], "Missing")[1] == ["", 1, 1, 1, 1]
    assert score_answers(CELLS, [[None, "*", "D", "B", None]])[1] == ["", 1, 1, 1, ""]


def test_booklets_are_not_scored_wrong_unasked():
    cells = [["A", "B", "C", None], [None, "B", "D", "D"]] * 5
    ((message,),) = score_answers(cells, [list("ABCD")])
    assert "left many items blank (10 cells)" in message
    assert score_answers(cells, [list("ABCD")], "missing")[:2] == [[1, 1, 1, ""], ["", 1, 0, 1]]
    assert score_answers(cells, [list("ABCD")], "wrong")[:2] == [[1, 1, 1, 0], [0, 1, 0, 1]]


def test_options_in_booklets_are_shares_of_those_who_saw_the_item():
    cells = [["A", "B", "C", None], [None, "B", "D", "D"]] * 5
    ((message,),) = distractors(cells, [list("ABCD")])
    assert "left many items blank (10 cells)" in message
    for blanks, share in (("missing", 1), ("wrong", 0.5)):
        heading, first, *_ = distractors(cells, [list("ABCD")], blanks)
        assert (first[heading.index("Count")], first[heading.index("Share")]) == (5, share)


@pytest.mark.parametrize(
    ("answers", "key", "words"),
    [
        (CELLS, [list("CADB")], "key has 4 cells"),
        (CELLS, [list("CADBAA")], "key has 6 cells"),
        (CELLS, [[3, 1, 4, 2, 1]], "does not fit"),
        (CELLS, CELLS, "single row"),
        (with_cell(CELLS, 2, 1, "#N/A"), [list(KEY)], "row 3, column 2"),
    ],
)
def test_refusals(answers, key, words):
    ((message,),) = score_answers(answers, key)
    assert message.startswith("#XLPSYCH: ") and words in message


def test_distractor_figures_follow_their_definitions():
    cells = with_cell(with_cell(lettered(), 5, 1, ""), 7, 1, "A")  # no B or D is left in Q1
    rows = [row[1:] for row in distractors(cells, [list(KEY)]) if row[0] == "Q1"]
    assert [row[:3] for row in rows] == [
        ["A", 0, 3],
        ["B", 0, 0],
        ["C", 1, 6],
        ["D", 0, 0],
        ["(no answer)", 0, 1],
    ]
    rest = np.array(SCORES)[:, 1:].sum(axis=1)
    for row, option in zip(rows[::2], ["A", "C", ""], strict=True):
        chose = np.array([cell[1] == option for cell in cells[1:]])
        expected = [chose.mean(), rest[chose].mean(), np.corrcoef(chose, rest)[0, 1]]
        assert row[3:] == pytest.approx(expected)
    assert rows[1][3:] == [0, "", ""]
