"""The raters' step workbook, recalculated by real Calc."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.rater_data import PEERS, peer_ratings, ratings_of, simulated
from tests.workbook_checks import assert_same_cells, check_workbook, named, stored
from xlpsych.core.raters.many_facet import many_facet
from xlpsych.sheets.steps.lesson import build
from xlpsych.sheets.steps.raters import raters_lesson
from xlpsych.text import InputError, use_language


def awkward():
    """A blank, an extreme student, an extreme rater, and a criterion with a shorter scale."""
    ratings = simulated(14, (-0.6, 0, 0.2, 0.6), seed=3, each=3, criteria=3).ratings
    points = ratings.points.copy()
    points[:, 2] //= 2
    points[:3] = points[ratings.raters.element == 3] = [4, 4, 2]
    points[7, 1] = np.nan
    return replace(ratings, points=points, maximum=np.array([4, 4, 2.0]))


def never_two_apart():
    first = np.arange(16) % 4
    marks = np.column_stack([first, first + np.arange(16) // 4 % 2]).ravel()
    return ratings_of(marks, np.arange(32) // 2, ["A*", "A?"] * 16)


PLAIN = simulated(12, (-0.6, 0, 0.6), criteria=3).ratings
CASES = {
    "plain": (PLAIN, "rsm"),
    "awkward": (awkward(), "pcm"),
    "bounded": (never_two_apart(), "rsm"),
}


SORT = """
field = uno.createUnoStruct("com.sun.star.table.TableSortField")
field.Field, field.IsAscending = 2, True
fields = uno.Any("[]com.sun.star.table.TableSortField", (field,))
cells = book.Sheets.getByName("Data").getCellRangeByName("A5:E28")
cells.sort(properties(SortFields=fields, ContainsHeader=False))
"""


def saved(folder, ratings, model="rsm"):
    path = folder / "steps.xlsx"
    path.write_bytes(build(raters_lesson(ratings, model)).to_bytes())
    return path


def test_the_first_two_iterations_and_the_last_are_shown():
    steps = raters_lesson(PLAIN).steps
    updates = [step.hidden for step in steps if str(step.name).startswith("Update")]
    assert len(updates) > 5 and updates == [False, False, *[True] * (len(updates) - 3), False]
    assert 1 + sum(not step.hidden for step in steps) <= 18


def numbers(rows):
    return [np.nan if row[0] in ("", None) else row[0] for row in rows]


@pytest.mark.parametrize(
    ("case", "language"), [("plain", "ja"), ("awkward", "en"), ("bounded", "en")]
)
def test_every_formula_gives_the_stored_value(calc, tmp_path, case, language):
    with use_language(language):
        path = saved(tmp_path, *CASES[case])
    check_workbook(path)
    with calc.open(path) as book:
        book.recalculate()
        assert not book.errors()
        assert_same_cells(book.values(), stored(path), tolerance=1e-6)


def test_the_measures_are_those_of_r(tmp_path):
    path = saved(tmp_path, peer_ratings())
    assert_allclose(numbers(named(path, "ability")), PEERS["rsm"]["student"], atol=1e-6)


def test_edited_marks_give_the_new_estimates(calc, tmp_path):
    points = PLAIN.points.copy()
    with calc.open(saved(tmp_path, PLAIN)) as book:
        for row, column, mark in (
            (4, 0, 0),
            (9, 2, None),
            *((r, c, 4) for r in (0, 1) for c in range(3)),
        ):
            points[row, column] = mark
            book.set(f"Data!{'CDE'[column]}{row + 5}", mark)
        expected = many_facet(replace(PLAIN, points=points))
        assert_allclose(numbers(book.get("measures")), expected.solution.parameters, atol=1e-6)
        assert_allclose(
            numbers(book.get("ability")), [np.nan, *expected.students.measure[1:]], atol=1e-6
        )
        for mark in 44, "four":
            book.set("Data!C7", mark)
            assert book.value("Data!A3").startswith("⚠ A mark or a name")
            assert np.isnan(numbers(book.get("measures"))).all()


def test_sorting_the_rows_changes_nothing_and_deleting_one_is_noticed(calc, tmp_path):
    with calc.open(saved(tmp_path, PLAIN)) as book:
        before, marks = numbers(book.get("measures")), book.get("Data!C5:C28")
        book.run(SORT)
        assert book.get("Data!C5:C28") == sorted(marks) != marks
        assert_allclose(numbers(book.get("measures")), before, atol=1e-9)
        book.run('book.Sheets.getByName("Data").Rows.removeByIndex(7, 1)')
        assert book.value("Data!A3").startswith("⚠ Rows of the Data sheet")


def test_too_many_ratings_are_refused():
    with pytest.raises(InputError, match="up to 4,000 marks"):
        raters_lesson(simulated(600).ratings)
