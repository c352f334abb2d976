"""A term's quiz totals: what absentees would have scored, the reliability, and who is slipping.

The model is x_pq = m_q + s_q t_p + error: student p's standing t_p, in units of quiz q's spread
s_q, around the mean m_q that the whole class would have had. Quizzes need share no item.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Frozen, Ints, ratio

PRIOR_STUDENTS = 5  # how many students the other quizzes' relative spread counts for
MOST_WIDENING = 2.0  # of a variance: beyond that, the takers are too few to go by
FEWEST_PAIRS = 3  # students on both of two quizzes, for their correlation
FEWEST_RECENT = 2  # quizzes on each side of a fall: one is only a bad day
FALSE_ALARM = 0.03  # per steady student; under 5%, since scores are neither normal nor continuous


@dataclass(frozen=True, eq=False)
class TermFit(Frozen):
    """`scores` is students x quizzes, NaN for an absence, and `top` each quiz's full marks."""

    scores: Floats
    top: Floats
    mean: Floats
    spread: Floats
    standing: Floats

    @property
    def sat(self) -> Bools:
        return ~np.isnan(self.scores)

    @property
    def completed(self) -> Floats:
        """The scores, with what the student's standing would earn on each missed quiz."""
        expected = self.mean + np.outer(self.standing, self.spread)
        lowest = np.fmin(0, np.fmin.reduce(self.scores))
        return np.where(self.sat, self.scores, expected.clip(lowest, self.top))


@dataclass(frozen=True, eq=False)
class TermReliability(Frozen):
    """Of a total over every quiz; `se` is that of each student's completed total."""

    coefficient: float
    sem: float
    se: Floats


@dataclass(frozen=True, eq=False)
class Falls(Frozen):
    """Per student: the fall over the `recent` last quizzes sat, in points a quiz, and its z."""

    recent: Ints
    points: Floats
    z: Floats
    slipping: Bools


def fit_term(scores: Floats, full_marks: Floats) -> TermFit:
    """By weighted least squares. Every quiz has a score, and shared students link them all."""
    top, variance = np.fmax(full_marks, np.fmax.reduce(scores)), np.nanvar(scores, axis=0)
    first = _fit(scores, top, variance)
    # A quiz that the weakest missed has less variance than the whole class would have shown.
    among_takers = np.nanvar(np.where(first.sat, first.standing[:, None], np.nan), axis=0)
    widening = np.nan_to_num(ratio(np.asarray(np.nanvar(first.standing)), among_takers), nan=1)
    return _fit(scores, top, variance * widening.clip(1 / MOST_WIDENING, MOST_WIDENING))


def _fit(scores: Floats, top: Floats, variance: Floats) -> TermFit:
    sat = ~np.isnan(scores)
    takers, seen = sat.sum(axis=0), np.nanmean(scores, axis=0)
    size = np.where(top > 0, top, 1)
    relative = variance / size**2
    usual = np.average(relative, weights=takers) or 1.0
    shrunken = (takers * relative + PRIOR_STUDENTS * usual) / (takers + PRIOR_STUDENTS)
    spread = size * np.sqrt(shrunken)
    # t_p = sum(x - m) / sum(s), put into each quiz's normal equation, leaves a system in m alone.
    share = sat / np.maximum(sat @ spread, 1e-300)[:, None]
    gaps = np.where(sat, scores - seen, 0)
    pull = spread[:, None] * share.T
    shift = np.linalg.lstsq(np.diag(takers) - pull @ sat, -pull @ gaps.sum(axis=1), rcond=1e-9)[0]
    standing = ratio(gaps.sum(axis=1) - sat @ shift, sat @ spread)
    centre = float(np.nanmean(standing))
    return TermFit(scores, top, seen + shift + centre * spread, spread, standing - centre)


def term_reliability(fit: TermFit) -> TermReliability:
    """Feldt's coefficient for parts of unequal length; for equal ones, it is alpha.

    With l_q a quiz's share of the total's variance: (1 - sum(var_q) / var) / (1 - sum(l_q²)).
    """
    sd = np.nanstd(fit.scores, axis=0)
    covariance = _correlations(fit.scores) * np.outer(sd, sd)
    variance = float(covariance.sum())
    if not variance > 0 or np.count_nonzero(sd) < 2:
        return TermReliability(np.nan, np.nan, np.full(len(fit.scores), np.nan))
    length = covariance.sum(axis=1) / variance
    # A quiz that goes against the rest has no length to speak of, and if one has it all, the
    # coefficient is undefined. Equal lengths then give alpha.
    if length.min() < 0 or length.max() > 1 - 1e-9:
        length = (sd > 0) / np.count_nonzero(sd)
    coefficient = min(1.0, (1 - float(sd @ sd) / variance) / (1 - float(length @ length)))
    sem = (variance * (1 - max(0.0, coefficient))) ** 0.5
    se = sem * np.sqrt(ratio(fit.spread.sum(), fit.sat @ fit.spread))
    return TermReliability(coefficient, sem, se)


def _correlations(scores: Floats) -> Floats:
    """Each from the students who sat both; the mean of the others, where too few did."""
    sat, gaps = ~np.isnan(scores) * 1.0, np.nan_to_num(scores - np.nanmean(scores, axis=0))
    pairs, sums = sat.T @ sat, gaps.T @ sat
    squares = (gaps**2).T @ sat - sums * ratio(sums, pairs)
    products = gaps.T @ gaps - sums * ratio(sums.T, pairs)
    found = ratio(products, np.sqrt((squares * squares.T).round(12).clip(0)))
    known = np.isfinite(found) & (pairs >= FEWEST_PAIRS) & ~np.eye(len(pairs), dtype=bool)
    found = np.where(known, found, found[known].mean() if known.any() else np.nan)
    np.fill_diagonal(found, 1)
    return found


def find_falls(fit: TermFit) -> Falls:
    """Each student's last quarter of quizzes, and last half, against their earlier ones.

    Scores are taken relative to the class, so a hard quiz is nobody's fall. The error variance is
    each quiz's residual variance, and the two looks share the chance of a false alarm.
    """
    sat, count = fit.sat, fit.sat.sum(axis=1)
    lead = np.where(sat, (fit.scores - fit.mean) / fit.spread, 0)
    residual = sat * (lead - np.nan_to_num(ratio(lead.sum(axis=1), count))[:, None])
    freedom = (sat * (1 - 1 / np.maximum(count, 1))[:, None]).sum(axis=0)
    freedom *= 1 - 1 / sat.sum(axis=0)  # the quiz's mean is estimated too
    squares = (residual**2).sum(axis=0)
    pooled = squares.sum() / max(freedom.sum(), 1e-9)
    variance = (squares + PRIOR_STUDENTS * pooled) / (freedom + PRIOR_STUDENTS)
    from_end = sat[:, ::-1].cumsum(axis=1)[:, ::-1]
    looks = []
    for part in (4, 2):
        size = np.maximum(FEWEST_RECENT, count // part)
        recent, earlier = sat & (from_end <= size[:, None]), sat & (from_end > size[:, None])
        before, after = (
            side / side.sum(axis=1, keepdims=True).clip(1) for side in (earlier, recent)
        )
        fall = np.vecdot(before - after, lead)
        z = np.nan_to_num(ratio(fall, np.sqrt((before - after) ** 2 @ variance)))
        low = recent & (lead < np.vecdot(before, lead)[:, None] - np.sqrt(variance) / 2)
        counts = (count >= 2 * FEWEST_RECENT) & (low.sum(axis=1) >= FEWEST_RECENT)
        looks.append([size, fall * (after @ fit.spread), z * counts])
    size, points, z = np.where(looks[0][2] >= looks[1][2], *looks)
    return Falls(size.astype(np.intp), points, z, z > NormalDist().inv_cdf(1 - FALSE_ALARM / 2))
