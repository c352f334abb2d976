"""The search finds the plain maximum wherever there is one, and its short cuts are exact."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.irt_support import draw, gradient, marginal
from xlpsych.core.irt import mml, mml_search, score_knots
from xlpsych.core.irt.marginal import Evaluation


def easy_to_hard_booklets(seed):
    rng = np.random.default_rng(seed)
    ability, difficulty = np.sort(rng.normal(0, 1, 3000)), np.sort(rng.normal(0, 3, 40))
    x = (rng.logistic(size=(3000, 40)) < ability[:, None] - difficulty) * 1.0
    first = 10 * (np.arange(3000) % 3)[:, None]
    return np.where((first <= np.arange(40)) & (np.arange(40) < first + 20), x, np.nan)


def assert_plain_maximum(x):
    fit = mml.mml(x, "2pl")
    assert not fit.prior_needed
    kept = ~np.isnan(fit.discrimination)
    a, b = fit.discrimination[kept], fit.difficulty[kept]
    ends = np.isin(np.arange(len(a)), [0, 1, len(a) - 2, len(a) - 1])

    def log_posterior(slopes):
        tried = a.copy()
        tried[ends] = slopes
        return marginal(x[:, kept], tried, b, nodes=101)

    assert gradient(log_posterior, a[ends]) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("seed", [7, 18, 19])
def test_differences_between_booklets_are_not_taken_for_the_abilities_spread(seed):
    x = easy_to_hard_booklets(seed)
    assert_plain_maximum(x)
    problem = mml.mml(x).optimum.problem
    start = mml_search.start_values(problem, 2, np.full(len(problem.anchored), np.nan))
    assert start[1] == pytest.approx(1, abs=0.5)


@pytest.mark.parametrize("seed", [7, 18, 19])
def test_a_slope_that_a_poor_start_drags_away_is_no_runaway(seed, monkeypatch):
    monkeypatch.setattr(mml_search, "_variances", lambda _, *sides: [s.var() for s in sides])
    assert_plain_maximum(easy_to_hard_booklets(seed))


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([16, 40]), st.sampled_from([0.3, 1, 4]))
def test_posteriors_interpolated_between_weighted_scores_give_the_likelihood(seed, items, slope):
    rng = np.random.default_rng(seed)
    slopes, difficulty = slope * rng.uniform(-0.2, 1.5, items), rng.normal(size=items)
    x = draw(rng.normal(size=6000), slopes, difficulty, seed=seed)
    x[:2500, :3] = np.nan
    found = mml.mml(x, "2pl").optimum

    def gradient_and_likelihood():
        point = Evaluation(found.problem, found.parameters + 0.1, found.grid)
        return [*point.gradient.ravel(), point.log_likelihood]

    interpolated = gradient_and_likelihood()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(score_knots, "FEWEST_SAVED", 10**9)
        one_by_one = gradient_and_likelihood()
    assert interpolated != one_by_one
    assert interpolated == pytest.approx(one_by_one, abs=1e-4)


def test_the_2pl_converges_nearly_as_quickly_on_barely_linked_forms_as_on_one():
    rng = np.random.default_rng(1)
    x = draw(rng.normal(size=6000), rng.lognormal(0, 0.3, 120), rng.uniform(-1, 1, 120))
    on_one = mml.mml(x, "2pl").iterations
    x[(np.arange(120) - 15 * (np.arange(6000) % 8)[:, None]) % 120 >= 20] = np.nan
    assert mml.mml(x, "2pl").iterations <= on_one + 6
