from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from tests.rater_data import PEERS, peer_ratings, ratings2_rows, ratings_of, simulated
from tests.support import reference
from xlpsych.core.rasch.errors import NotEstimable
from xlpsych.core.rasch.estimate import rasch
from xlpsych.core.rasch.extremes import Status
from xlpsych.core.raters.agreement import exact_agreement
from xlpsych.core.raters.bias import bias_by_criterion, bias_by_group
from xlpsych.core.raters.fair import fair_scores
from xlpsych.core.raters.levels import level_statistics
from xlpsych.core.raters.many_facet import many_facet
from xlpsych.core.raters.rubric import off_scale, rubric_scales


def chances(logit, thresholds):
    odds = np.exp(np.cumsum([0, *(logit - np.array(thresholds))]))
    return odds / odds.sum()


def moments(result, shift=0.0):
    """Each rating's expected category and variance, one at a time from the model's equation."""
    expected, variance = np.zeros((2, *result.logits.shape))
    for (row, criterion), logit in np.ndenumerate(result.logits + shift):
        chance = chances(logit, result.thresholds[criterion])
        k = np.arange(len(chance))
        expected[row, criterion], variance[row, criterion] = (
            chance @ k,
            chance @ (k - chance @ k) ** 2,
        )
    return expected, variance


@pytest.mark.parametrize("model", ["rsm", "pcm"])
def test_four_facets_match_a_conditional_logit_in_r(model):
    ratings, peer = peer_ratings(), PEERS[model]
    result = many_facet(ratings, model)
    order = [int(label) - 1 for label in ratings.raters.labels]
    assert_allclose(result.raters.measure, np.array(peer["rater"])[order], atol=1e-7)
    for facet, name in (0, "student"), (2, "task"), (3, "criterion"):
        assert_allclose(result.facets[facet].measure, peer[name], atol=1e-7)
    assert_allclose(result.solution.thresholds, peer["thresholds"], atol=1e-7)
    assert result.solution.log_likelihood == pytest.approx(peer["loglik"])


def test_ratings2_matches_its_reference():
    _, *rows = ratings2_rows()
    ratings = ratings_of([row[2:] for row in rows], *zip(*(row[:2] for row in rows), strict=True))
    result, known = many_facet(ratings), reference("ratings2")["joint_rating_scale"]
    students = dict(zip(ratings.students.labels, result.students.measure, strict=True))
    extreme = np.array(ratings.students.labels)[~result.students.measured]
    assert extreme.tolist() == known["extreme_students"]
    assert_allclose(
        [students[name] for name in known["student"]], [*known["student"].values()], atol=1e-6
    )
    assert_allclose(
        result.raters.measure, [known["rater"][r] for r in ratings.raters.labels], atol=1e-6
    )
    assert_allclose(result.criteria.measure, [*known["criterion"].values()], atol=1e-6)
    assert_allclose(result.thresholds[0], known["thresholds"], atol=1e-6)


def test_raters_on_one_criterion_are_the_items_of_a_rating_scale():
    severity, ability = (-1, -0.5, 0, 0.2, 0.6, 0.7), np.linspace(-5, 5, 80)
    ratings = simulated(80, severity, each=6, criteria=1, ability=ability).ratings
    table = np.empty((80, 6))
    table[ratings.students.element, ratings.raters.element] = ratings.points[:, 0]
    ours, items = many_facet(ratings), rasch(table, model="rsm")
    assert not ours.students.measured.all()
    assert_allclose(ours.students.measure, items.ability, atol=1e-5)
    assert_allclose(ours.raters.se, items.difficulty_se, atol=1e-5)
    assert_allclose(ours.raters.fit.outfit_z, items.item_fit.outfit_z, atol=1e-4)
    assert_allclose(ours.students.fit.infit, items.person_fit.infit, atol=1e-4)
    assert ours.students.reliability.model.separation == pytest.approx(
        items.person_reliability().model.separation, abs=1e-4
    )
    [levels], [categories] = level_statistics(ours), items.categories
    for name in "average", "outfit", "threshold", "threshold_se":
        assert_allclose(getattr(levels, name), getattr(categories, name), atol=1e-4)


def test_fair_average_and_agreement_follow_their_definitions():
    ratings = peer_ratings()
    result = many_facet(ratings)
    logits = result.students.measure.mean() - result.raters.measure
    fair = [chances(logit, result.thresholds[0]) @ np.arange(4) for logit in logits]
    assert_allclose(result.fair_average(1), fair)
    same, expected = [], []
    for row in np.flatnonzero(ratings.raters.element == 0):
        for other in set(np.flatnonzero(ratings.script == ratings.script[row])) - {row}:
            same += list(ratings.points[row] == ratings.points[other])
            for pair in result.logits[[row, other]].T:
                expected.append(np.dot(*(chances(logit, result.thresholds[0]) for logit in pair)))
    assert_allclose(np.array(exact_agreement(result))[:, 0], [np.mean(same), np.mean(expected)])


def test_a_bias_term_makes_its_ratings_total_as_expected():
    ratings = peer_ratings()
    result, rater, task = many_facet(ratings), ratings.raters.element, ratings.further[0].element
    bias = bias_by_criterion(result)
    expected, variance = moments(result, bias.size[rater])
    assert_allclose(expected[rater == 2].sum(axis=0), ratings.points[rater == 2].sum(axis=0))
    assert_allclose(bias.se[2], variance[rater == 2].sum(axis=0) ** -0.5)
    expected, _ = moments(result, bias_by_group(result, task, 2).size[rater, task][:, None])
    chosen = (rater == 1) & (task == 1)
    assert expected[chosen].sum() == pytest.approx(ratings.points[chosen].sum())


def test_an_anchor_moves_the_origin_and_nothing_else():
    ratings = peer_ratings()
    free = many_facet(ratings)
    held = many_facet(ratings, anchors=np.array([free.raters.measure[0] + 2, *[np.nan] * 4]))
    assert_allclose(held.raters.measure, free.raters.measure + 2, atol=1e-7)
    assert_allclose(held.students.measure, free.students.measure + 2, atol=1e-7)
    assert_allclose(held.criteria.measure, free.criteria.measure, atol=1e-7)


def test_a_rater_who_gives_only_top_marks_is_set_aside():
    ratings = simulated(each=3).ratings
    own = ratings.raters.element == 0
    result = many_facet(replace(ratings, points=np.where(own[:, None], 4, ratings.points)))
    without = many_facet(replace(ratings, points=np.where(own[:, None], np.nan, ratings.points)))
    assert result.raters.status[0] == Status.ALL_CORRECT
    assert_allclose(result.raters.measure[1:], without.raters.measure[1:], atol=1e-7)
    own &= result.students.measured[ratings.students.element]
    assert moments(result)[0][own].sum() == pytest.approx(own.sum() * 16 - 0.3)


def test_unused_levels_and_other_points_leave_the_measures_alone():
    ratings = simulated().ratings
    spaced = replace(ratings, points=np.array([1, 2, 3, 5, 6.0])[ratings.points.astype(int)])
    assert_allclose(many_facet(spaced).raters.measure, many_facet(ratings).raters.measure)
    assert rubric_scales(spaced.points, spaced.maximum)[0].unused.tolist() == [4]


@pytest.mark.parametrize("other", [lambda x: 5 * x, lambda x: x // 2, lambda x: x + 10])
def test_a_criterion_of_another_length_has_its_own_scale(other):
    points = simulated().ratings.points.copy()
    points[:, 1] = other(points[:, 1])
    scales = rubric_scales(points, np.full(4, np.nan))
    assert [scale.criteria.tolist() for scale in scales] == [[0, 2, 3], [1]]


@pytest.mark.parametrize(("mark", "is_off"), [(44, True), (6, True), (-1, True), (5, False)])
def test_a_mark_far_from_all_others_is_off_the_scale(mark, is_off):
    ratings = simulated().ratings
    points = ratings.points.copy()
    points[7, 2] = mark
    assert np.argwhere(off_scale(points, ratings.maximum)).tolist() == [[7, 2]] * is_off
    assert np.argwhere(off_scale(points, np.full(4, 4.0))).tolist() == [[7, 2]]


def test_raters_who_never_differ_by_two_levels_still_get_finite_measures():
    first = np.arange(40) % 4
    marks = np.column_stack([first, first + np.arange(40) // 4 % 2]).ravel()
    result = many_facet(ratings_of(marks, np.arange(80) // 2, ["harsh", "mild"] * 40))
    assert result.solution.bounded
    assert 0 < result.raters.measure[0] < 10


def test_only_extreme_scores_are_refused():
    with pytest.raises(NotEstimable, match="only the top mark"):
        many_facet(ratings_of([0, 0, 3, 3], "aabb", "xyxy"))


@given(st.integers(0, 10**6), st.sampled_from(["rsm", "pcm"]))
def test_any_small_table_is_fitted_or_has_only_extremes(seed, model):
    rng = np.random.default_rng(seed)
    cells = np.argwhere(rng.random((rng.integers(2, 9), rng.integers(2, 5), 2)) < 0.6)
    points = rng.integers(0, rng.integers(2, 6), (len(cells), rng.integers(1, 4))) * 1.0
    points[rng.random(points.shape) < 0.15] = np.nan
    if (
        len(np.unique(points[~np.isnan(points)])) < 2
        or not (np.fmax.reduce(points) > np.fmin.reduce(points)).any()
    ):
        return
    ratings = ratings_of(points, *cells.T)
    fair = fair_scores(ratings)
    assert np.isfinite(fair.se[ratings.count(ratings.students) > 0]).all()
    try:
        result = many_facet(ratings, model)
    except NotEstimable as refusal:
        alone = len(ratings.students) == 1
        assert refusal.message.key == ("raters.one_student" if alone else "raters.all_extreme")
        return
    assert all(np.isfinite(facet.measure[facet.measured]).all() for facet in result.facets)
    if not result.solution.bounded:
        residual = np.where(result.data.active, result.data.category - moments(result)[0], 0)
        for facet in ratings.students, *ratings.conditions:
            assert_allclose(facet.total(residual.sum(axis=1)), 0, atol=1e-6)


def test_a_lone_student_is_named_as_the_cause():
    with pytest.raises(NotEstimable, match="only one student"):
        many_facet(ratings_of(np.array([[3.0, 3], [2, 2]]), [0, 0], [0, 1]))
