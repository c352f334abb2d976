import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_array_equal

from tests.support import shared_data
from xlpsych.core.true_score.halves import split_halves
from xlpsych.core.true_score.origin import true_score_origin
from xlpsych.text import InputError

BLANK = np.nan


def test_origin_recovers_a_line_through_the_origin():
    rng = np.random.default_rng(0)
    true = rng.normal(40, 8, 50_000)
    fit = true_score_origin(rng.normal(true, 4), rng.normal(1.25 * true, 5))
    found = fit.beta, fit.tau, fit.phi_x, fit.phi_y, fit.rho_xx, fit.rho_yy
    assert found == pytest.approx((1.25, 64, 16, 25, 0.8, 0.8), rel=0.03)
    assert fit.warning is None


def test_origin_tells_when_its_assumption_fails():
    fit = true_score_origin([1, 2, 3, 4, BLANK], [11, 13, 12, 14, 99])
    assert (fit.beta, fit.tau, fit.phi_y, fit.n) == pytest.approx((5, 0.2, -3.75, 4))
    assert "unlikely to pass through the origin" in str(fit.warning)


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([-2, -1, 1, 2], [1, 3, 2, 4], "mean of x is 0"),
        ([1, 2, 3, 4], [4, 2, 3, 1], "no true-score variance"),
        ([1, 2, 3, 4], [1, 2, 3], "x has 4, y has 3"),
    ],
)
def test_origin_refusals(x, y, words):
    with pytest.raises(InputError, match=words):
        true_score_origin(x, y)


def test_halves_of_a_real_test():
    _, _, items = shared_data("ctest_prepost_items")
    _, _, totals = shared_data("ctest_prepost")
    assert_array_equal(np.transpose(split_halves(items[:, :20])), totals[:, 1:3])


def test_a_blank_is_not_a_zero_and_an_empty_column_is_not_an_item():
    odd, even = split_halves([[1, BLANK, 0, 2], [1, BLANK, BLANK, 0], [BLANK] * 4])
    assert_array_equal([odd, even], [[3, 1, BLANK], [0, BLANK, BLANK]])


@given(arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=2), elements=st.integers(0, 4)))
def test_halves_add_up_to_the_total(responses):
    assert_array_equal(np.add(*split_halves(responses)), responses.sum(axis=1))


@pytest.mark.parametrize(
    ("responses", "words"),
    [
        ([[1], [0]], "responses have 1"),
        ([[1, BLANK], [1, 1]], "Does empty mean wrong"),
        ([[BLANK] * 3, [1, 0, BLANK], [BLANK, 0, 1]], "first is at row 2, column 3"),
        ([[1, np.inf]], 'row 1, column 2 holds "inf"'),
    ],
)
def test_halves_refusals(responses, words):
    with pytest.raises(InputError, match=words):
        split_halves(responses)
