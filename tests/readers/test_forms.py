from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.readers import quiz
from tests.readers.quiz import (
    ITEMS,
    SCORES,
    account,
    assert_scores,
    key_row,
    plain,
    reading,
    with_cell,
)
from tests.report_data import rasch_scores
from xlpsych.readers import ReadingError, read

NAN = np.nan


def test_forms_merge_by_item_name():
    first = quiz.as_csv([row[:4] for row in key_row(False)[:7]], name="A.csv")
    rows = key_row(False)
    second = quiz.as_csv([[r[0], r[5], r[4], r[3]] for r in rows[:2] + rows[7:]], name="B.csv")
    found = reading(first, second)
    expected = np.array(SCORES, dtype=float)[:, [0, 1, 2, 4, 3]]
    expected[:5, 3:] = expected[5:, :2] = NAN
    assert_scores(found, expected)
    assert found.forms == [*"AAAAABBBBB"] and "The 1 with the same name" in account(found)
    common = found.answers[2]
    assert [common.options[i] for i in common.chosen] == [a[2] for a in quiz.ANSWERS]


def sat(seed, difficulty, mean=0.0, persons=40, stem="Q{}", who=None):
    rng = np.random.default_rng(seed)
    ability = (rng if who is None else np.random.default_rng(who)).normal(mean, 1, persons)
    scores = rasch_scores(rng, ability, difficulty, (0.0,))
    names = [stem.format(n) for n in range(1, len(difficulty) + 1)]
    rows = [
        [f"S{seed if who is None else who}-{n}", *row]
        for n, row in enumerate(scores.astype(int).tolist())
    ]
    return quiz.as_csv([["id", *names], *rows], name=f"{'ABC'[seed % 3]}.csv")


@pytest.mark.parametrize("persons", [10, 40, 1000])
def test_classes_on_one_test_share_its_items(persons):
    difficulty = np.linspace(-2, 2, 20)
    taught = difficulty - 3 * np.isin(np.arange(20), (12, 19))
    for seed in range(0, 15, 3):
        found = reading(sat(seed, difficulty, 0, persons), sat(seed + 1, taught, 1.5, persons))
        assert len(found.responses.items) == 20


def test_a_class_that_guesses_throughout_contradicts_nothing():
    difficulty = np.linspace(-2, 2, 20)
    guessing = sat(1, np.full(20, 1.1), persons=300)
    assert len(reading(sat(0, difficulty, persons=300), guessing).responses.items) == 20


def test_a_pretest_and_its_posttest_share_their_items():
    difficulty = np.linspace(-2, 2, 20)
    tests = {"pretest.csv": sat(0, difficulty), "posttest.csv": sat(1, difficulty[::-1])}
    found = reading(*(replace(test, name=name) for name, test in tests.items()))
    assert len(found.responses.items) == 20


def test_uneven_teaching_seldom_makes_another_test():
    difficulty = np.linspace(-1.5, 1.5, 20)
    taught = difficulty - 3 * (difficulty > 0)
    splits = np.zeros(4)
    for seed in range(0, 60, 3):
        before, retest = sat(seed, difficulty), sat(seed + 1, taught, who=seed)
        others, other_test = sat(seed + 1, taught), sat(seed + 1, difficulty[::-1], who=seed)
        pairs = (before, retest), (retest, before), (before, others), (before, other_test)
        splits += [len(reading(*pair).responses.items) == 40 for pair in pairs]
    assert splits[0] == splits[1] <= 2 and splits[2:].min() >= 18


def test_merged_options_keep_their_order():
    rows = [["id", "Q1", "Q2"], ["Key", 2, 2], *([f"S{n}", n, n] for n in (1, 2, 10, 11))]
    assert reading(rows, rows).answers[0].options == ("1", "2", "10", "11")


def test_anchors_cannot_say_which_of_two_tests_they_belong_to():
    difficulty = np.linspace(-2, 2, 20)
    earlier = Path(__file__).parent / "stored" / "report-version-1.xlsx"
    with pytest.raises(ReadingError, match="Keep a name from the earlier report only"):
        read([sat(0, difficulty), sat(1, difficulty[::-1])], anchors=earlier)


def test_forms_match_their_items_as_anchors_do():
    spaced = [["id", *(f"ｑ {n}" for n in range(1, 6))], *plain()[1:]]
    assert reading(plain(), spaced).responses.items == ITEMS


def test_scored_forms_whose_difficulties_disagree_are_kept_apart():
    difficulty = np.linspace(-2, 2, 20)
    other = np.random.default_rng(0).permutation(difficulty)
    found = reading(sat(0, difficulty), sat(1, other), sat(2, difficulty, 1))
    assert found.responses.items == [f"{form} Q{n}" for form in "AB" for n in range(1, 21)]
    assert np.isnan(found.responses.values[80:, 20:]).all()
    assert "seem to be different tests" in account(found)
    worded = (sat(n, d, stem="{}. Pick the verb") for n, d in enumerate([difficulty, other]))
    assert len(reading(*worded).responses.items) == 20


def test_forms_in_one_sheet_are_kept_apart_likewise():
    difficulty = np.linspace(-2, 2, 20)
    first, second = (reading(sat(0, own)).responses for own in (difficulty, difficulty[::-1]))
    rows = [["Form", *first.items]]
    for a, b in zip(first.values.tolist(), second.values.tolist(), strict=True):
        rows += [["A", *a], ["B", *b]]
    values = reading(rows).responses.values
    np.testing.assert_array_equal(
        [values[::2, :20], values[1::2, 20:]], [first.values, second.values]
    )
    assert np.isnan(values[::2, 20:]).all()
    assert len(reading(with_cell(rows, 0, 0, "Class")).responses.items) == 20
