"""A later test on an earlier report's scale: the same scoring, and only the anchors that hold."""

import numpy as np
import pytest

from benchmarks.anchors import cohort_errors
from tests.report_data import as_upload, findings, rasch_scores, tables_of
from tests.support import shared
from xlpsych.analysis.settings import Settings
from xlpsych.core.rasch.equating import link_error, most_drifted
from xlpsych.jobs.report import make_report
from xlpsych.jobs.samples import csv_file
from xlpsych.readers import Options, read
from xlpsych.text import InputError, use_language

ITEMS = [f"Q{number}" for number in range(1, 13)]
KEY = list("ABCDABCDABCD")
DIFFICULTY = np.linspace(-1.2, 1.2, 12)


def scores(seed=0, thresholds=(0.0,)):
    rng = np.random.default_rng(seed)
    return rasch_scores(rng, rng.normal(size=60), DIFFICULTY, thresholds).astype(int)


def table(cells, name, *above):
    rows = [[f"{name}{n:02d}", *row] for n, row in enumerate(np.asarray(cells).tolist())]
    return csv_file(f"{name}.csv", [["id", *ITEMS], *above, *rows])


def answers(name="a", key=KEY, typed=None, above=(), seed=0):
    """`typed` is what the key row says, if that is not the right answers."""
    wrong = ["BCDA"["ABCD".index(option)] for option in key]
    return table(np.where(scores(seed), key, wrong), name, ["Key", *(typed or key)], *above)


def report(files, earlier=None, **options):
    return make_report(read(files, Options(**options), earlier and as_upload(earlier)))


def results(made):
    return [(own["Score"], own["Scaled score"]) for own in tables_of(made, "Students")]


def said(made):
    return " ".join(str(each.text) for section in made.report.sections for each in section.findings)


def with_q7(cell):
    return [*KEY[:6], cell, *KEY[7:]]


@pytest.mark.parametrize(
    ("first", "options", "then", "now"),
    [
        (
            {},
            {"ignore_columns": ("Q7",)},
            "left out: Q7.",
            "Left out, as in the earlier report: Q7",
        ),
        ({}, {"item_columns": ("Q1:Q10",)}, "left out: Q11, Q12.", "earlier report: Q11, Q12."),
        ({}, {"credit": ("Q7",)}, "credited for: Q7.", "credited everyone for Q7"),
        ({"typed": with_q7("drop")}, {}, "by the key: Q7.", "earlier report: Q7"),
        ({"typed": with_q7("")}, {}, "left out: Q7.", "earlier report: Q7"),
        ({"typed": with_q7("*")}, {}, "credited for: Q7.", "credited everyone for Q7"),
        ({"typed": with_q7("C|D")}, {}, "Q7 C|D", "accepted again: Q7"),
        ({"above": [["Points", *[1] * 11, 5]]}, {}, "Q12 5", "same points as in the earlier"),
    ],
)
def test_identical_rows_get_identical_scores_next_year(first, options, then, now):
    earlier = made = report(answers(**first), **options)
    assert then in said(earlier)
    for name in "bc":  # each report serves as anchors in its turn
        made = report(answers(name), made)
        assert results(made) == results(earlier) and now in said(made)


def test_an_item_that_was_left_out_counts_again_if_it_is_kept():
    earlier = report(answers(), ignore_columns=("Q7",))
    made = report(answers("b"), earlier, keep_columns=("Q7",))
    assert results(made)[0][0] == scores().sum(axis=1).tolist()


def test_scored_cells_keep_their_points_and_their_code_for_no_answer():
    cells = scores()
    cells[3, 4] = 9
    earlier = report(table(cells, "a", ["Points", *[2] * 6, *[3] * 6]), missing=("9",))
    assert results(report(table(cells, "b"), earlier, same_test=True)) == results(earlier)


def test_every_item_is_named_however_many():
    ratings = table(scores(thresholds=(-1, 0, 1)) + 1, "a")
    assert ", ".join(ITEMS[:10]) in said(report(ratings, reverse=("Q1:Q10",)))
    assert ", ".join(ITEMS[:9]) in said(report(answers(), credit=("Q1:Q9",)))
    assert ", ".join(ITEMS[:9]) in said(report(answers(), ignore_columns=("Q1:Q9",)))


def test_an_item_with_another_key_is_a_new_item():
    earlier = report(answers(typed=with_q7("A")), credit=("Q7",))
    made = report(answers("b"), earlier)
    assert results(made)[0][0] == scores().sum(axis=1).tolist()
    assert "b Q7" in made.banks[0].items
    again = report(answers("c"), made)
    assert tables_of(again, "Items")[0]["Remarks"] == ["Anchored."] * 12


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("other", [with_q7("A"), KEY[::-1]])
def test_items_kept_apart_keep_their_anchors_under_other_file_names(other, language):
    earlier = report([answers("a"), answers("b", other, seed=1)])
    with use_language(language):
        stored = as_upload(earlier)
    swapped = make_report(read([answers("b"), answers("x", other, seed=1)], anchors=stored))
    assert results(swapped) == results(earlier)
    assert [set(bank.items) for bank in swapped.banks] == [set(b.items) for b in earlier.banks]


def test_unkeyed_tests_that_were_kept_apart_are_asked_for_by_name():
    earlier = report([table(scores(), "a"), table(scores(1), "b")], same_test=False)
    again = table(scores(1), "x")
    with pytest.raises(InputError, match=r"those of a, b.*--anchor-form"):
        report(again, earlier, same_test=True)
    with pytest.raises(InputError, match='no form "c"'):
        report(again, earlier, anchor_forms=("c",))
    assert results(report(again, earlier, anchor_forms=("B",))) == results(earlier)[1:]


def test_anchors_need_more_than_equal_numbering():
    earlier, later = report(table(scores(), "a")), table(scores(1), "b")
    with pytest.raises(InputError, match="same questions as in the earlier report"):
        report(later, earlier)
    with pytest.raises(InputError, match="none of its questions"):
        report(later, earlier, same_test=False)
    with pytest.raises(InputError, match="none of its questions"):
        report(answers("b", KEY[::-1]), report(answers()))


@pytest.mark.parametrize("whole", [False, True])
def test_an_item_whose_top_mark_is_beaten_is_released(whole):
    """Among right-or-wrong items, and among items that are all marked from 0 to 3."""
    marks = scores(thresholds=(-1, 0, 1))
    cells = marks.copy() if whole else np.c_[scores()[:, :11], marks[:, 11]]
    earlier = report(table(cells, "a"))
    cells[np.flatnonzero(cells[:, 11] == 3)[:2], 11] = 4
    made = report(table(cells, "b"), earlier, same_test=True)
    assert "Q12 is no longer held, because somebody scored 4" in findings(made)["Earlier scale"]
    assert made.banks[0].items["Q12"].scale.values == (0, 1, 2, 3, 4)
    assert tables_of(made, "Items")[0]["Remarks"].count("Anchored.") == 11


@pytest.mark.parametrize("whole", [False, True])
def test_a_late_student_who_beats_the_top_mark_scores_as_that_total_did(whole):
    marks = scores(thresholds=(-1, 0, 1))
    earlier = report(table(marks if whole else np.c_[scores()[:, :11], marks[:, 11]], "a"))
    late = [[0] * 5 + [1] * 6 + [4], [0] * 4 + [1] * 7 + [3]]
    made = report(table(late[:1], "b"), earlier, same_test=True)
    assert results(made) == results(report(table(late[1:], "c"), earlier, same_test=True))
    assert "a score of 4 lies beyond" in findings(made)["Earlier scale"]
    assert made.banks[0].items["Q12"].scores == (0, 1, 2, 3)


def test_a_longer_rating_scale_is_refused():
    earlier = report(table(scores(thresholds=(-1, 0, 1)) + 1, "a"))
    with pytest.raises(InputError, match="anchored categories run from 1 to 4"):
        report(table(scores(thresholds=(-1, -0.5, 0.5, 1)) + 1, "b"), earlier, same_test=True)


def test_an_anchor_that_is_now_credited_is_released():
    made = report(answers("b"), report(answers()), credit=("Q7",))
    assert "Q7 is no longer held, because it is now credited" in findings(made)["Earlier scale"]


def test_the_essay_case():
    earlier = report(shared("cases/essay_year1.csv"))
    made = report(shared("cases/essay_year2.csv"), earlier)
    assert "Essay is no longer held" in findings(made)["Earlier scale"]


def test_drifted_anchors_do_not_shift_the_cohort():
    found = cohort_errors(students=200, anchors=6, drifted=2, classes=10)
    assert abs(found.error.mean()) < 10 and found.held_error.mean() > 20


def test_the_link_is_judged_by_the_other_items():
    change, se = np.array([0.1, -0.1, 0, 0.9, np.nan]), np.full(5, 0.2)
    # 0.9 from the others' mean, whose SE with its own is 0.2 x sqrt(1 + 1/3): z = 3.9.
    assert (most_drifted(change, se, 3.8), most_drifted(change, se, 4.0)) == (3, None)
    assert link_error(change[:3], se[:3]) == pytest.approx(0.2 / 3**0.5)
    assert link_error(change, se) == pytest.approx(change[:4].std(ddof=1) / 2)


def weighted_year(name, seed, worth, persons):
    rng = np.random.default_rng(seed)
    right = rasch_scores(rng, rng.normal(size=persons), np.linspace(-1, 1, len(worth)))
    heading = ["id", *(f"Q{n + 1}" for n in range(len(worth)))]
    rows = [[f"{name}{n:03}", *row] for n, row in enumerate((right * worth).round(2).tolist())]
    return csv_file(f"{name}.csv", [heading, *rows])


@pytest.mark.parametrize("worth", [(1, 1.5, 2.5, 3.1), (1.67, 2.33, 3.01, 4)])
def test_stored_cuts_part_the_same_totals_in_later_years(worth):
    """Several totals share a scaled score here, and the third year has the cuts at second hand."""
    worth, cuts = np.tile(worth, 10), tuple(range(30, 62, 2))
    made = make_report(read(weighted_year("a", 0, worth, 400)), Settings(score_cuts=cuts))
    for seed, name in enumerate("bc", 1):
        made = report(weighted_year(name, seed, worth, 400), made, same_test=True)
        [students] = tables_of(made, "Students")
        expected = [1 + sum(round(score, 2) >= cut for cut in cuts) for score in students["Score"]]
        assert students["Level"] == expected
