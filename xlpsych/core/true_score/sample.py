"""Columns of scores, checked once and reduced to their means and covariances."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from xlpsych.core.arguments import first_not_number
from xlpsych.core.arrays import Bools, Floats, Frozen
from xlpsych.core.limits import LARGEST_SCORE, check_size
from xlpsych.text import InputError, Message

FEWEST_PERSONS = 4  # three scores' covariance matrix is singular with fewer
NEGLIGIBLE = 1e-10  # rounding leaves about 1e-16 of a correlation that is really 0


class Obstacle(Enum):
    """Why valid scores do not identify the true-score model."""

    TOO_FEW = auto()
    NO_VARIANCE = auto()
    HALVES_DISAGREE = auto()  # their covariance is not positive
    TWINS = auto()  # two scores correlate perfectly
    COLLINEAR = auto()
    POSTTEST_UNRELATED = auto()


class UnsuitableScores(InputError):
    """A refusal that carries its `obstacle`, so that a report can word it for a teacher."""

    def __init__(self, obstacle: Obstacle, key: str, /, **values: object) -> None:
        super().__init__(key, **values)
        self.obstacle = obstacle


@dataclass(frozen=True, eq=False)
class ScoreSample(Frozen):
    """`scores` has a row per person, blanks included; the rest describes the `complete` rows.

    Covariances have the divisor n. The scores are taken around the means of so many `groups`.
    """

    scores: Floats
    names: Sequence[str]
    complete: Bools
    n: int
    means: Floats
    covariances: Floats
    groups: int = 1

    @property
    def correlations(self) -> Floats:
        deviations = np.sqrt(self.covariances.diagonal())
        return self.covariances / np.outer(deviations, deviations)


def read_sample(columns: Sequence[ArrayLike], names: Sequence[str]) -> ScoreSample:
    """The complete rows' means and covariances, refusing too few or a constant score."""
    lines = [_numbers(column, name) for column, name in zip(columns, names, strict=True)]
    refuse_unequal([len(line) for line in lines], names)
    check_size(len(lines[0]), len(lines))
    scores = np.stack(lines)
    complete = np.isfinite(scores.sum(axis=0))
    used = scores.compress(complete, axis=1)
    n = used.shape[1]
    if n < FEWEST_PERSONS:
        raise UnsuitableScores(
            Obstacle.TOO_FEW, "true_score.too_few", persons=n, fewest=FEWEST_PERSONS, names=names
        )
    for line, name in zip(used, names, strict=True):
        if is_constant(line):
            raise UnsuitableScores(
                Obstacle.NO_VARIANCE, "true_score.no_variance", name=name, value=line[0]
            )
    return ScoreSample(scores.T, names, complete, n, used.mean(axis=1), np.cov(used, ddof=0))


def is_constant(line: Floats) -> bool:
    return bool(np.ptp(line) <= NEGLIGIBLE * max(1, abs(line[0])))


def refuse_unequal(lengths: Sequence[int], names: Sequence[str]) -> None:
    if len(set(lengths)) > 1:
        counts = [
            Message("true_score.length", name=name, length=length)
            for name, length in zip(names, lengths, strict=True)
        ]
        raise InputError("true_score.unequal_lengths", lengths=counts)


def check_halves_and_posttest(sample: ScoreSample) -> None:
    """Refuse scores that cannot be three measures of one true score."""
    r, (x1, x2, y) = sample.correlations, sample.names
    if r[0, 1] <= NEGLIGIBLE:
        raise UnsuitableScores(
            Obstacle.HALVES_DISAGREE,
            "true_score.halves_disagree",
            x1=x1,
            x2=x2,
            r=_rounded(r[0, 1]),
        )
    for i, j in combinations(range(3), 2):
        if 1 - r[i, j] ** 2 <= NEGLIGIBLE:
            raise UnsuitableScores(
                Obstacle.TWINS, "true_score.twins", first=sample.names[i], second=sample.names[j]
            )
    if np.linalg.det(r) <= NEGLIGIBLE:
        raise UnsuitableScores(Obstacle.COLLINEAR, "true_score.collinear", x1=x1, x2=x2, y=y)
    if r[0, 2] * r[1, 2] <= 0 or np.abs(r[:2, 2]).min() <= NEGLIGIBLE:
        r1, r2 = map(_rounded, r[:2, 2])
        raise UnsuitableScores(
            Obstacle.POSTTEST_UNRELATED,
            "true_score.posttest_unrelated",
            x1=x1,
            x2=x2,
            r1=r1,
            r2=r2,
        )


def _rounded(correlation: float) -> float:
    return round(float(correlation), 3) + 0.0  # never "-0.000"


def _numbers(column: ArrayLike, name: str) -> Floats:
    try:
        line = np.asarray(column, dtype=np.float64)
    except (TypeError, ValueError):
        raise _why_not_numbers(column, name) from None
    if line.ndim > 2 or (line.ndim == 2 and min(line.shape) > 1):
        raise InputError("true_score.not_a_line", name=name)
    line = line.ravel()
    huge = np.flatnonzero(np.abs(line) > LARGEST_SCORE)
    if huge.size:
        raise InputError("true_score.huge", place=_place(huge[0], name), value=line[huge[0]])
    return line


def _why_not_numbers(column: ArrayLike, name: str) -> InputError:
    cells = np.asarray(column, dtype=object).ravel()
    if at := first_not_number(cells):
        return InputError("common.not_a_number", place=_place(at[0], name), text=cells[at])
    return InputError("true_score.not_a_line", name=name)


def _place(index: int, name: str) -> Message:
    return Message("cells.place", place=Message("common.row", number=index + 1), argument=name)
