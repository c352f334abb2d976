"""How sure the detector must be, and the patterns of IDs and class numbers.

Evidence is minus the log of the chance that an item's scores would show the pattern.
"""

from math import lgamma, log
from typing import Any

import numpy as np

from xlpsych.core.arrays import Floats

PROOF = log(1000)  # a pattern counts if scores would show it less than once in a thousand times
HINT = log(30)  # the worth of a second sign: cells off the items' scale, or an odd heading
SAMPLE = 200  # rows to test on
EDGE = 5  # margins are among this many columns from either side
CLOSE = 0.8  # a correlation with the total that few items reach, but whatever is made from it
COUNTING = 0.7  # the share of a numbering's steps that are 1: it may skip, or start again


def ceiling(table: Floats) -> float:
    """The top of the scale: the upper quartile of the column maxima, so totals do not raise it."""
    highest = np.sort(filled(np.fmax.reduce(table)))
    return float(highest[3 * (len(highest) - 1) // 4]) if highest.size else 0.0


def is_high(values: Floats | float, top: Floats | float) -> Any:
    """Beyond the items' scale, of which a few students may have reached two thirds only."""
    return values > 1.5 * top + 1


def most_points(top: float) -> float:
    """What an essay may be worth, beside items that reach `top`."""
    return max(100, 5 * top)


def numbering(line: Floats, top: float) -> float:
    """The evidence that the line counts up, beside scores that reach `top`."""
    hits = int((np.diff(line) == 1).sum())
    if not _are_labels(line) or hits < COUNTING * (len(line) - 1):
        return 0.0
    if is_high(line.max(), top):
        return HINT + (hits + (line[0] == 1)) * log(line.max() + 1)
    return hits * log(top + 1) - log(len(line))


def identifying(line: Floats, top: float) -> float:
    """The evidence that the line holds IDs or dates: too high, counting up, or all different."""
    if not _are_labels(line):
        return 0.0
    if line.min() > most_points(top):
        return np.inf
    if len(set(line.tolist())) < (size := len(line)):
        return numbering(line, top)
    different = -np.log1p(-np.arange(size) / (np.ptp(line) + 1)).sum()
    if line.max() == size:  # 1 to n in any order
        different = size * log(max(top, size + 1)) - lgamma(size + 1)
    rising = lgamma(size + 1) * (np.diff(line) > 0).all() - log(size)
    return max(numbering(line, top), max(different, rising) + HINT * is_high(line.max(), top))


def grouping(line: Floats, others: Floats) -> float:
    """The evidence that the line holds classes: in blocks, or 1s and 2s beside 0/1 items."""
    sizes, scores = np.unique_counts(line).counts.tolist(), filled(others)
    if not _are_labels(line) or not 1 < len(sizes) <= len(line) / 2:
        return 0.0
    orders = lgamma(len(line) + 1) - sum(lgamma(size + 1) for size in sizes)
    evidence = orders * (np.diff(line) >= 0).all()
    if scores.max() > 1:
        return float(evidence - HINT * (line.max() > len(sizes)))
    never_wrong = -len(line) * log(max(scores.mean(), 1 / 2)) * (line.max() == 2)
    return float(HINT + max(evidence, never_wrong))


def correlation(line: Floats, total: Floats) -> float:
    vary = all(np.ptp(each) and each.var() for each in (line, total))  # a square may underflow
    return float(np.corrcoef(line, total)[0, 1]) if vary else 0.0


def step_of(values: Floats) -> float:
    """A unit of the last decimal that the values show."""
    return 0.1 ** next((d for d in range(6) if not (abs(values.round(d) - values) > 1e-9).any()), 6)


def is_finer(line: Floats, others: Floats) -> bool:
    """Whether it has more decimals than the others, and not only half points."""
    return bool((line % 0.5 > 0).any()) and step_of(line) < step_of(others)


def filled(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _are_labels(line: Floats) -> bool:
    return len(line) > 2 and line.min() >= 1 and not (line % 1).any()
