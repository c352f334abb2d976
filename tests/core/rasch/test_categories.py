"""Recoding, the existence of thresholds, and category diagnostics."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from tests.rasch_data import close, peer_responses, ratings, refused, unless_refused
from xlpsych.core.rasch.anchors import line_up
from xlpsych.core.rasch.estimate import rasch
from xlpsych.core.rasch.extremes import Status
from xlpsych.core.rasch.forms import form_score_table
from xlpsych.core.rasch.recoding import suggest_model, trim
from xlpsych.core.responses import Responses
from xlpsych.text import InputError

both_models = pytest.mark.parametrize("model", ["rsm", "pcm"])


def assert_same_measures(one, other):
    for name in ("difficulty", "ability", "thresholds"):
        close(getattr(one, name), getattr(other, name))


@both_models
@pytest.mark.parametrize(
    ("codes", "told"),
    [
        ((1, 2, 3, 4), "1→0, 2→1, 3→2, 4→3"),
        ((0, 1, 3, 4), "0→0, 1→1, 3→2, 4→3"),
        ((-1, 0, 0.5, 1), "-1→0, 0→1, 0.5→2, 1→3"),
    ],
)
def test_any_coding_of_the_categories_gives_the_same_measures_and_is_told(model, codes, told):
    x = ratings(150, 5, 3, seed=1)
    typed = np.array(codes)[x.astype(int)]
    plain, coded = rasch(x, model=model), rasch(typed, model=model)
    assert_same_measures(plain, coded)
    close(coded.person_score, typed.sum(axis=1))
    assert plain.notes == ()
    assert [str(note) for note in coded.notes] == [
        f"The scores of all items are counted as: {told}."
    ]


def test_an_item_worth_one_and_a_half_points():
    x = peer_responses("rasch")
    weighted = x * [1, 1, 1.5, *[1] * 7]
    with refused("common.not_zero_or_one", "partial credit"):
        rasch(weighted)
    fit = rasch(weighted, model="pcm")
    assert_same_measures(fit, rasch(x))
    assert str(fit.notes[0]) == "The scores of 3 are counted as: 0→0, 1.5→1."
    assert not form_score_table(fit).as_typed


def test_rounding_noise_makes_no_new_category():
    x = ratings(60, 4, 3, seed=2)
    noisy = x * 0.1
    noisy[::2] = x[::2] / 10
    assert_same_measures(rasch(noisy, model="rsm"), rasch(x, model="rsm"))


@both_models
def test_right_or_wrong_is_the_two_category_case(model):
    x = peer_responses("rasch")
    assert_same_measures(rasch(x, model=model), rasch(x))
    assert_same_measures(rasch(x + 1, model=model), rasch(x))


@both_models
def test_a_category_that_only_a_perfect_score_used_is_merged(model):
    x = ratings(80, 4, 2, seed=3)
    fit = rasch(np.vstack([x, [3] * 4]), model=model)
    assert_same_measures(fit, rasch(np.vstack([x, [2] * 4]), model=model))
    assert "2→2, 3→2" in str(fit.notes[0])


def test_an_item_on_which_everyone_chose_the_middle_has_no_partial_credit_measure():
    x = ratings(80, 4, 2, seed=4)
    fit = rasch(np.column_stack([x, np.ones(80)]), model="pcm")
    assert fit.item_status[-1] == Status.UNMEASURED
    close(fit.difficulty, [*rasch(x, model="pcm").difficulty, np.nan])


@both_models
def test_scores_that_are_no_categories(model):
    with refused("rasch.many_categories", "column 2"):
        rasch(np.column_stack([np.arange(60) % 2, np.arange(60)]), model=model)
    with refused("common.not_a_number", "row 2, column 1"):
        rasch([[0, 2], [np.inf, 1]], model=model)


@pytest.mark.parametrize(("model", "key"), [("rsm", "shared"), ("pcm", "thresholds")])
def test_a_category_of_unlimited_width_is_named(model, key):
    # Nobody is below 1 on one item and above it on the other.
    with refused(f"rasch.no_finite_{key}", "below and above 1 "):
        rasch([[0, 1], [1, 0], [1, 2], [2, 1]], model=model)


def has_a_maximum(trimmed, shared):
    """From the definition: no direction makes some response likelier and none less likely."""
    points, top = (
        trimmed.kept(trimmed.scores.points).astype(int),
        trimmed.scores.top[trimmed.items.kept],
    )
    (persons, items), steps = points.shape, top.max()
    unit = np.eye(persons + items + items * steps)
    difficulty = unit[persons : persons + items]
    thresholds = unit[persons + items :].reshape(items, steps, -1)[np.arange(items) * (not shared)]

    def log_weight(person, item, k):
        return k * (unit[person] - difficulty[item]) - thresholds[item, :k].sum(axis=0)

    answered = ~np.isnan(trimmed.scores.responses.values)
    losses = [
        log_weight(person, item, k) - log_weight(person, item, points[person, item])
        for person, item in np.argwhere(trimmed.kept(answered))
        for k in range(top[item] + 1)
    ]
    held = [*difficulty[trimmed.anchored[trimmed.items.kept]]]
    held += [thresholds[item, : top[item]].sum(axis=0) for item in range(items)]
    zeros = np.zeros(len(losses)), np.zeros(len(held))
    return linprog(np.sum(losses, axis=0), losses, zeros[0], held, zeros[1], (-1, 1)).fun > -1e-7


@both_models
@settings(max_examples=100)
@given(st.integers(0, 10**6), st.integers(4, 12), st.integers(2, 4), st.booleans())
def test_a_result_comes_exactly_when_the_likelihood_has_a_maximum(model, seed, persons, top, held):
    x = Responses(ratings(persons, 3, top, seed, blank=0.1, spread=1.5))
    anchors = [0, np.nan, 1] if held else None
    with unless_refused(
        "rasch.all_extreme", "rasch.thresholds_needed", "rasch.no_anchor_used", "common.only_ones"
    ):
        trimmed = trim(x, model, line_up(anchors, x))
    assume(trimmed.persons.kept.any())
    if has_a_maximum(trimmed, shared=model == "rsm"):
        assert np.nanmax(np.abs(rasch(x, model=model, anchors=anchors).thresholds)) < 15
    else:
        with pytest.raises(InputError, match=r"no finite solution|no person links"):
            rasch(x, model=model, anchors=anchors)


def test_category_figures_where_everyone_is_at_zero():
    # The chances are the shares: 1/6, 2/3 and 1/6, over 12 responses.
    (scale,) = rasch([[0, 2], [2, 0], *[[1, 1]] * 4], model="rsm").categories
    close(scale.count, [2, 8, 2])
    close(scale.threshold, [np.nan, -np.log(4), np.log(4)])
    close(scale.threshold_se[1:], (12 * 5 / 36) ** -0.5)
    close([scale.average, scale.expected_average], 0)
    close([scale.infit[::2], scale.outfit[::2]], 1)
    assert scale.few.all()


def test_a_sound_scale_raises_no_flag_and_a_swapped_one_does():
    x = ratings(600, 30, 3, seed=5, blank=0.1)
    (scale,) = rasch(x, model="rsm").categories
    close([scale.infit, scale.outfit], 1, 0.1)
    close(scale.average, scale.expected_average, 0.05)
    assert not (scale.few | scale.misfitting | scale.disordered_average).any()
    assert not scale.disordered_threshold.any()
    x[:, 15] = np.select([x[:, 15] == 0, x[:, 15] == 3], [3, 0], x[:, 15])
    x[:, 10] = np.where((x[:, 10] == 1) & (np.arange(600) % 8 > 0), 0, x[:, 10])
    categories = rasch(x, model="pcm").categories
    assert categories[15].disordered_average[3]
    assert categories[15].misfitting[[0, 3]].all()
    assert categories[10].disordered_threshold.tolist() == [False, False, True, False]


def test_the_model_is_recognised():
    likert = ratings(30, 8, 4, seed=6) + 1
    likert[:, 0] = np.minimum(likert[:, 0], 4)
    assert suggest_model(likert) == suggest_model(peer_responses("rsm")) == "rsm"
    assert suggest_model(peer_responses("rasch")) == "rasch"
    assert suggest_model(peer_responses("pcm")) == suggest_model(2 * np.eye(3)) == "pcm"


@pytest.mark.parametrize(("model", "key"), [("rsm", "shared"), ("pcm", "thresholds")])
def test_a_large_class_whose_halves_share_no_category_is_refused(model, key):
    x = np.random.default_rng(1).integers(2, size=(2_000, 200))
    x[::2] += 2
    with refused(f"rasch.no_finite_{key}"):
        rasch(x, model=model)


@pytest.mark.parametrize(("model", "categories"), [("rasch", 2), ("rsm", 3), ("pcm", 3)])
def test_a_chain_of_forms_has_the_same_measures_in_sparse_tables(monkeypatch, model, categories):
    x = np.random.default_rng(1).integers(categories, size=(1_500, 130)) * 1.0
    x[(np.arange(130) - np.arange(1_500)[:, None]) % 130 > 5] = np.nan
    dense = rasch(x, model=model)
    monkeypatch.setattr("xlpsych.core.rasch.moments.SPARSE_CELLS", 0)
    sparse = rasch(x, model=model)
    close(sparse.difficulty, dense.difficulty, 1e-9)
    close(sparse.ability_se, dense.ability_se, 1e-9)


@pytest.mark.parametrize(("model", "top"), [("rasch", 1), ("rsm", 2), ("pcm", 3)])
@pytest.mark.parametrize("forms", [1, 2])
def test_a_long_test_is_the_same_from_a_few_abilities_as_from_all(monkeypatch, model, top, forms):
    x = ratings(1_500, 500, top, seed=1)
    if forms == 2:
        x[:700, :150] = x[700:, -100:] = np.nan

    def figures():
        fit = rasch(x, model=model)
        per_item = fit.difficulty, fit.difficulty_se, fit.thresholds.ravel()
        return np.concatenate([fit.ability, fit.ability_se, *per_item])

    interpolated = figures()
    monkeypatch.setattr("xlpsych.core.rasch.form_moments.FEWEST_GROUPS", 10**9)
    by_group = figures()
    assert (interpolated != by_group).any()
    close(interpolated, by_group, 1e-9)
