import numpy as np
import pytest

from benchmarks.gradebook import PLANS, term_figures
from xlpsych.core.term import find_falls, fit_term, term_reliability

UNKNOWN = np.full(4, np.nan)


def test_the_fit_is_the_weighted_least_squares_solution():
    rng = np.random.default_rng(0)
    scores = rng.normal(5, 1, (12, 1)) * [1, 2, 1, 8] + rng.normal(size=(12, 4))
    scores[rng.random(scores.shape) < 0.2] = np.nan
    fit = fit_term(scores, UNKNOWN)
    person, quiz = np.nonzero(fit.sat)
    design = np.c_[np.eye(4)[quiz], np.eye(12)[person] * fit.spread[quiz, None]]
    root = fit.spread[quiz] ** -0.5
    solution = np.linalg.lstsq(design * root[:, None], scores[person, quiz] * root)[0]
    fitted = fit.mean[quiz] + fit.spread[quiz] * fit.standing[person]
    np.testing.assert_allclose(fitted, design @ solution)
    assert fit.standing.mean() == pytest.approx(0)


def test_missing_the_hard_quiz_is_no_advantage():
    """Everyone scores 4 less on the last quiz, and its two absentees are the weakest."""
    level = np.arange(10.0, 20)[:, None]
    whole = level - [0, 0, 0, 4]
    scores = whole.copy()
    scores[:2, 3] = np.nan
    fit = fit_term(scores, np.full(4, 20.0))
    np.testing.assert_allclose(fit.completed, whole, atol=0.6)
    assert np.nanmean(scores[:, 3]) == 11.5 and fit.mean[3] == pytest.approx(10.5, abs=0.15)


def test_an_estimate_stays_within_full_marks():
    scores = np.array([[10, 10, 10, np.nan], [2, 3, 2, 9], [5, 4, 6, 10], [0, 0, 0, np.nan]])
    completed = fit_term(scores, np.full(4, 10.0)).completed
    assert completed[0, 3] == 10 and completed[3, 3] >= 0


def test_the_reliability_of_two_parts_is_the_angoff_feldt_coefficient():
    rng = np.random.default_rng(1)
    scores = rng.normal(size=(50, 1)) * [1, 3] + rng.normal(size=(50, 2)) + 20
    (first, both), (_, second) = np.cov(scores.T)
    total = first + second + 2 * both
    found = term_reliability(fit_term(scores, UNKNOWN[:2]))
    assert found.coefficient == pytest.approx(4 * both / (total - (first - second) ** 2 / total))


def test_a_hard_quiz_or_one_bad_day_is_no_fall():
    rng = np.random.default_rng(2)
    scores = 12 + rng.normal(0, 2, (20, 1)) + rng.uniform(-1, 1, (20, 8))
    scores[:, 6:] -= 5
    scores[0, 4:] -= 4
    scores[1, 6:] += [1.5, -6]
    falls = find_falls(fit_term(scores, np.full(8, 20.0)))
    assert falls.slipping[:2].tolist() == [True, False]
    assert (falls.recent[0], falls.points[0]) == (4, pytest.approx(4, abs=1))


@pytest.mark.parametrize("plan", PLANS)
def test_simulated_terms(plan):
    found = term_figures(PLANS[plan], terms=25)
    assert found.false_alarms <= 0.05
    assert found.adjusted_error < found.total_error
    assert found.reliability == pytest.approx(found.true_reliability, abs=0.05)


def test_a_quiz_that_adds_nothing_to_the_totals_variance_leaves_alpha():
    """Variances of 1 and 2 and a covariance of -1 give a total with a variance of 1."""
    scores = np.array([[2.0, 0], [2, 2], [0, 2], [0, 4]])
    found = term_reliability(fit_term(scores, UNKNOWN[:2]))
    assert found.coefficient == pytest.approx(2 * (1 - 3 / 1))
