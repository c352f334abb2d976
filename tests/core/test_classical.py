import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.irt_support import PEERS, PUBLIC, peer_data
from tests.rasch_data import close, ratings, refused
from tests.support import reference, shared_data
from xlpsych.core.classical import cronbach_alpha, item_analysis

PER_ITEM = ("mean", "sd", "item_rest", "discrimination", "alpha_if_deleted")


@pytest.mark.parametrize("name", ["complete", "blanks", "ratings"])
def test_agrees_with_psych(name):
    found, peer = item_analysis(peer_data(name)), PEERS["alpha"][name]
    for figure in ("alpha", "alpha_if_deleted", "item_rest", "mean", "sd"):
        close(getattr(found, figure), peer[figure], 1e-7)


def test_the_interval_is_feldts():
    interval = item_analysis(peer_data("complete")).reliability.interval()
    close(interval, PEERS["alpha"]["complete"]["feldt"], 1e-7)


@pytest.mark.parametrize(
    ("name", "block"),
    [(name, "ctt_psych") for name in [*PUBLIC, "likingscience", "verbalaggression"]]
    + [("ability", "ctt_psych_pairwise")],
)
def test_public_data(name, block):
    x, peer = shared_data(name)[2], reference(name)[block]
    x = x - np.nanmin(x, axis=0)  # as for the peer: one item of likingscience has no 0
    found = item_analysis(x if "pairwise" in block else x[~np.isnan(x).any(axis=1)])
    for figure in ("alpha", "alpha_if_deleted", "mean", "sd"):
        close(getattr(found, figure), peer[figure], 1e-9)
    close([found.item_rest, found.count], [peer["corrected_item_total"], peer["n"]], 1e-9)


def test_the_sem_is_the_totals_sd_times_the_root_of_the_unreliability():
    x = peer_data("complete")
    expected = x.sum(axis=1).std(ddof=1) * (1 - PEERS["alpha"]["complete"]["alpha"]) ** 0.5
    close(item_analysis(x).reliability.sem, expected)


def test_the_interval_keeps_its_level_with_blanks():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(400):
        x = rng.normal(size=(60, 1)) + 1.5 * rng.normal(size=(60, 10))
        x[rng.random(x.shape) < 0.2] = np.nan
        lower, upper = item_analysis(x).reliability.interval()
        covered += lower < 10 / (10 + 1.5**2) < upper
    assert 0.92 < covered / 400 < 0.98


@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1, 1e9), (0.1, 0), (5_001, 0), (1e-8, 0.5)])
def test_covariances_are_pairwise_on_any_scale(unit, origin):
    x = ratings(2_500, 20, 4, seed=1, blank=0.2) * unit + origin
    seen = x == x
    table = np.array(
        [
            [np.cov(x[seen[:, i] & seen[:, j]][:, [i, j]].T)[0, 1] for i in range(20)]
            for j in range(20)
        ]
    )
    close(cronbach_alpha(x), 20 / 19 * (1 - np.trace(table) / table.sum()), 1e-9)


def test_ties_stay_together():
    # Three distinct totals. 27% is 3 persons, so the groups are all four 3s and all four 1s.
    x = [[1, 1, 1, 0]] * 3 + [[0, 1, 1, 1]] + [[1, 1, 0, 0]] * 2 + [[1, 0, 0, 0], [0, 1, 0, 0]] * 2
    close(item_analysis(x).discrimination, [0.25, 0.5, 1, 0.25])


def test_a_tie_that_reaches_both_groups_joins_neither_unless_it_must():
    middle = [[1, 0], [0, 1]] * 4
    close(item_analysis([[1, 1], *middle, [0, 0]]).discrimination, [1, 1])
    close(item_analysis([[1, 1], *middle]).discrimination, [0.5, 0.5])
    close(item_analysis(middle).discrimination, [np.nan, np.nan])


def test_likert_codes_and_fractional_points_are_taken_as_they_are():
    x = ratings(50, 6, 4, seed=1, blank=0.1)
    plain, recoded = item_analysis(x), item_analysis(1.5 * x + 1)
    close(recoded.mean, 1.5 * plain.mean + 1)
    close([recoded.discrimination, recoded.item_rest], [plain.discrimination, plain.item_rest])
    close([recoded.alpha, recoded.reliability.sem], [plain.alpha, 1.5 * plain.reliability.sem])


@pytest.mark.parametrize("name", ["complete", "blanks"])
def test_constant_items_and_empty_lines_change_nothing(name):
    x = peer_data(name)
    padded = np.column_stack([np.ones(len(x)), np.full(len(x), np.nan), x])
    plain = item_analysis(x)
    found = item_analysis(np.vstack([padded, np.full(padded.shape[1], np.nan)]))
    for figure in PER_ITEM:
        close(getattr(found, figure)[2:], getattr(plain, figure))
    close(found.reliability.interval(), plain.reliability.interval())
    close([getattr(found, figure)[0] for figure in PER_ITEM], [1, 0, np.nan, 0, np.nan])


@given(st.integers(0, 10**6), st.integers(8, 30), st.integers(1, 4), st.sampled_from([0, 0.3]))
def test_order_and_direction_do_not_matter(seed, persons, top, blank):
    x, rng = ratings(persons, 6, top, seed, blank), np.random.default_rng(seed)
    columns = rng.permutation(6)
    plain, changed = item_analysis(x), item_analysis(top - rng.permutation(x)[:, columns])
    close(changed.mean, top - plain.mean[columns])
    for figure in PER_ITEM[1:]:
        close(getattr(changed, figure), getattr(plain, figure)[columns])
    close(changed.alpha, plain.alpha)


@pytest.mark.parametrize("design", ["two forms", "60 of 600"])
def test_a_bank_has_the_reliability_of_the_form_that_a_person_takes(design):
    rng = np.random.default_rng(2)
    x = rng.normal(size=(2000, 1)) + 4 * rng.normal(size=(2000, 100 if "two" in design else 600))
    if "two" in design:
        x[:1000, :40] = x[1000:, 60:] = np.nan
    else:
        x[rng.random(x.shape).argsort(axis=1) >= 60] = np.nan
    found = item_analysis(x)
    close([found.reliability.length, found.alpha], [60, 60 / (60 + 16)], 0.02)
    close(found.item_rest.mean(), (1 / 17 * 59 / (59 + 16)) ** 0.5, 0.02)


@pytest.mark.parametrize(
    ("key", "x"),
    [
        ("classical.equal_totals", [[1, 0], [0, 1]]),
        ("classical.no_items", [[1, 1], [1, 0]]),
        ("classical.too_sparse", [[1, np.nan], [0, np.nan], [np.nan, 1], [np.nan, 0]]),
        ("common.only_ones", [[1, np.nan], [1, 1]]),
        ("common.too_small", [[1, 0, 1]]),
        ("common.too_small", np.empty((0, 3))),
        ("common.not_a_number", [[1, np.inf], [0, 1]]),
    ],
)
def test_refusals(key, x):
    with refused(key):
        cronbach_alpha(x)


@pytest.mark.parametrize("column", [[1e-300, 0, 0], [0.1 + 0.2, 0.3, 0.3]])
def test_an_item_that_differs_only_by_rounding_does_not_vary(column):
    found = item_analysis(np.column_stack([[1, 1, 0], [1, 0, 0], column]))
    assert found.varies.tolist() == [True, True, False]


def test_an_alpha_that_does_not_exist_has_no_interval():
    assert np.isnan(item_analysis(np.zeros((4, 3))).reliability.interval()).all()
