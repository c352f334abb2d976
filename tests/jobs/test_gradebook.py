"""From a term's files, as teachers keep them, to the gradebook."""

import numpy as np
import pandas as pd
import pytest

import xlpsych
from tests.readers.quiz import as_xlsx
from tests.report_data import findings, tables_of
from tests.support import shared, simulate
from xlpsych.jobs import samples
from xlpsych.jobs.gradebook import make_gradebook
from xlpsych.jobs.samples import csv_file
from xlpsych.readers import Options, Selection, Upload, read
from xlpsych.readers.gradebook import read_term
from xlpsych.readers.gradebook.roster import Doubt
from xlpsych.text import LANGUAGES, InputError, use_language

SCORES = simulate(12, 24, seed=3).astype(int).reshape(12, 3, 8)
TOTALS = SCORES.sum(axis=2)
IDS = [f"S{number:02d}" for number in range(1, 13)]
NAMES = [f"{letter * 3} {letter * 4}" for letter in "abcdefghijkl"]
ITEMS = [f"Q{number}" for number in range(1, 9)]


def rows(week, ids=IDS, names=None, without=()):
    who = [[own, *([names[n]] if names else [])] for n, own in enumerate(ids)]
    body = [[*who[n], *SCORES[n, week].tolist()] for n in range(12) if n not in without]
    return [["ID", *(["Name"] if names else []), *ITEMS], *body]


def files(*tables):
    return [csv_file(f"week{n}.csv", table) for n, table in enumerate(tables, 1)]


def totals(*sources, **options):
    return read_term(sources, Options(**options)).responses.values.tolist()


def book(*sources):
    return tables_of(make_gradebook(read_term(sources)), "Gradebook")[0]


def test_the_gradebook_has_a_column_for_each_file_and_the_totals():
    table = book(*files(rows(0, without=[0]), rows(1), rows(2)))
    assert table["ID"] == IDS and table["week1"] == ["", *TOTALS[1:, 0]]
    assert table["Total"] == [TOTALS[0, 1:].sum(), *TOTALS[1:].sum(axis=1)]
    assert table["Adjusted total"][1:] == table["Total"][1:]
    assert table["Total"][0] < table["Adjusted total"][0] <= table["Total"][0] + 8
    assert table["Missed"] == [1, *[0] * 11]


def test_each_quiz_is_scored_alone_in_the_teachers_points():
    worth = np.array([1, 1, 2, 2, 3, 3, 4, 4])
    typed = [["ID", *ITEMS], *([i, *s] for i, s in zip(IDS, SCORES[:, 0] * worth, strict=True))]
    letters = np.where(SCORES[:, 1], "A", "B").tolist()
    keyed = [["ID", *ITEMS], ["Key", *"A" * 8], ["Points", *[5] * 8]]
    keyed += ([own, *row] for own, row in zip(IDS, letters, strict=True))
    only_total = [["ID", "Score"], *zip(IDS, TOTALS[:, 2] + 60, strict=True)]
    term = read_term(files(typed, keyed, only_total))
    expected = np.c_[SCORES[:, 0] @ worth, TOTALS[:, 1] * 5, TOTALS[:, 2] + 60]
    np.testing.assert_array_equal(term.responses.values, expected)
    np.testing.assert_array_equal(term.points, [20, 40, np.nan])


WIDE = [
    ["ID", "Quiz 1", "Quiz 2", "Quiz 3"],
    *([i, *t] for i, t in zip(IDS, TOTALS.tolist(), strict=True)),
]


@pytest.mark.parametrize(
    "source",
    [
        Selection(WIDE),
        Selection([[*WIDE[0], "Total"], *([*row, sum(row[1:])] for row in WIDE[1:])]),
        Selection([["回", *rows(0)[0]], *([w + 1, *r] for w in range(3) for r in rows(w)[1:])]),
        Selection(
            [
                ["ID", "Quiz", "Score"],
                *([i, f"w{w}", int(TOTALS[n, w])] for n, i in enumerate(IDS) for w in range(3)),
            ]
        ),
        Selection(
            [
                ["ID", *(f"{week}{item}" for week in "ABC" for item in range(1, 9))],
                *(
                    [own, *row]
                    for own, row in zip(IDS, SCORES.reshape(12, 24).tolist(), strict=True)
                ),
            ]
        ),
        as_xlsx(**{f"Quiz {n + 1}": rows(n) for n in range(3)}, All=WIDE),
    ],
    ids=["a column each", "and a total", "a quiz column", "only scores", "sections", "sheets"],
)
def test_one_table_or_workbook_may_hold_the_term(source):
    assert totals(source) == TOTALS.tolist()


def test_week_10_comes_after_week_2_unless_the_user_chose_an_order():
    def order(*names):
        return read_term([csv_file(f"{n}.csv", rows(0)) for n in names]).item_names

    assert order("w1", "w10", "w2") == ["w1", "w2", "w10"]
    assert order("w12", "w1", "w2") == ["w12", "w1", "w2"]


def test_an_id_that_matches_nobody_is_named_and_never_merged():
    made = make_gradebook(read_term(files(rows(0, ["S10x", *IDS[1:]]), rows(1), rows(2))))
    assert "week1, row 2. It matches nobody" in findings(made)["S10x"]
    term = read_term(files(rows(0, [*IDS[:11], "S21"]), rows(1), rows(2)))
    assert "It may be S12" in findings(make_gradebook(term))["S21"]
    assert np.isnan(term.responses.values[11, 0]) and len(term.responses.values) == 13


def test_ids_match_as_spreadsheets_change_them():
    numbers = [f"{n:05d}" for n in range(101, 113)]
    wide = [own.translate({digit: digit + 0xFEE0 for digit in range(48, 58)}) for own in numbers]
    tables = rows(0, numbers), rows(1, [own[2:] for own in numbers]), rows(2, wide)
    assert totals(*files(*tables)) == TOTALS.tolist()


def test_names_put_renumbered_students_right_and_it_is_said():
    shifted = rows(0, ["", *IDS[:-1]], NAMES, without=[0])
    term = read_term(files(shifted, rows(1, names=NAMES), rows(2, names=NAMES)))
    assert term.responses.values[1:].tolist() == TOTALS[1:].tolist()
    assert [mismatch.doubt for mismatch in term.mismatches] == [Doubt.BY_NAME] * 11


def test_a_quiz_with_only_names_matches_by_them():
    named = [row[1:] for row in rows(1, names=[" ".join(n.split()[::-1]) for n in NAMES])]
    term = read_term(files(rows(0, names=NAMES), named))
    assert term.responses.values.tolist() == TOTALS[:, :2].tolist() and not term.mismatches


def test_a_respelt_name_or_a_row_of_nobodys_is_said():
    second = rows(1, [*IDS[:11], ""], ["aaa aaab", *NAMES[1:11], ""])
    term = read_term(files(rows(0, names=NAMES), second, rows(2, names=NAMES)))
    assert [mismatch.doubt for mismatch in term.mismatches] == [Doubt.BY_ID, Doubt.NAMELESS]
    assert term.responses.values[:11].tolist() == TOTALS[:11].tolist()


def test_two_classes_with_the_same_seat_numbers_are_not_paired():
    others = [f"{letter * 3} {letter * 4}" for letter in "mnopqrstuvwx"]
    with pytest.raises(InputError, match="one gradebook for each class"):
        book(*files(rows(0, names=NAMES), rows(1, names=others)))


def test_a_second_attempt_is_asked_about():
    tables = files([*rows(0), ["S01", *[1] * 8], ["S01", *[0] * 8]], rows(1))
    with pytest.raises(InputError, match=r"S01 has more than one score in week1 \(rows \d+, \d+"):
        totals(*tables)
    kept = [totals(*tables, attempts=rule)[0][0] for rule in ("first", "last", "best")]
    assert kept == [TOTALS[0, 0], 0, 8]


@pytest.mark.parametrize(
    ("tables", "words"),
    [([rows(0)], "two or more quizzes"), ([rows(0), [r[1:] for r in rows(1)]], "no column of IDs")],
)
def test_what_is_no_term_is_refused(tables, words):
    with pytest.raises(InputError, match=words):
        read_term(files(*tables))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sample_shows_what_was_planted(language):
    with use_language(language):
        made = make_gradebook(read_term(samples.term()))
        assert made.book().to_bytes()
        assert [who for who in findings(made) if who[:2] == "S1"] == ["S107", "S121", "S141"]


def test_the_report_leads_to_the_gradebook():
    weeks = [shared(f"cases/week{n}.csv") for n in (1, 2, 3)]
    with pytest.raises(InputError, match="xlpsych gradebook"):
        read(weeks)
    assert len(book(*weeks)["ID"]) == 24


def test_python_takes_data_frames_by_name():
    frames = {f"w{n}": pd.DataFrame(SCORES[:, n], IDS, ITEMS) for n in range(3)}
    table = xlpsych.gradebook(frames).to_frame()
    assert table[[*frames]].to_numpy().tolist() == TOTALS.tolist() and [*table.index] == IDS


@pytest.mark.parametrize("seed", range(40))
def test_any_small_term_is_answered_with_its_own_totals(seed):
    rng = np.random.default_rng(seed)
    scores = rng.integers(0, rng.choice([3, 11]), (rng.integers(2, 14), rng.integers(2, 7))) * 1.0
    scores[:, 0] = 2 if seed % 4 == 0 else scores[:, 0]
    scores[1:][rng.random(scores[1:].shape) < 0.3] = np.nan
    tables = (
        [["ID", "Score"], *([IDS[0] + str(n), "" if s != s else s] for n, s in enumerate(quiz))]
        for quiz in scores.T
    )
    made = make_gradebook(read_term(files(*tables), Options(blanks="missing", missing=("none",))))
    table = tables_of(made, "Gradebook")[0]
    assert [total or 0 for total in table["Total"]] == np.nansum(scores, axis=1).tolist()
    assert made.book().to_bytes()


def test_full_marks_are_not_the_sum_of_an_exports_rounded_points():
    export = shared("exports/moodle_grades.csv").read_bytes()
    assert read_term([Upload(f"{n}.csv", export) for n in "ab"]).points.tolist() == [10, 10]


def test_a_week_that_happens_to_look_like_a_rank_is_a_quiz():
    marks = [[2, 1, None], [3, 0, None], [3, None, None], [None, None, 5], [4, 0, 4]]
    table = [["ID", "Week 1", "Week 2", "Week 3"], *([IDS[n], *r] for n, r in enumerate(marks))]
    np.testing.assert_equal(totals(csv_file("term.csv", table)), np.array(marks, dtype=float))


def test_many_students_with_one_name_stay_apart():
    ids = [f"S{number:03}" for number in range(60)]
    weeks = [
        [["ID", "Name", "Score"], *([who, "Guest", n % 7 + week] for n, who in enumerate(ids))]
        for week in (1, 2)
    ]
    assert totals(*files(*weeks)) == [[n % 7 + 1, n % 7 + 2] for n in range(60)]


def test_too_many_files_are_refused_before_any_is_read():
    with pytest.raises(InputError, match="1,001 files, and the limit is 1,000"):
        read_term([Upload("week.csv", b"")] * 1_001)
