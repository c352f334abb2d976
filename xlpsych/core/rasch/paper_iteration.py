"""JMLE one iteration at a time, exactly as Sumi's tables do it (section 3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from xlpsych.core.arrays import Floats, Frozen
from xlpsych.core.rasch.extremes import Trimmed
from xlpsych.core.rasch.model import log_odds, rasch_probability
from xlpsych.text import InputError

RUNAWAY = 30.0  # logits; the variances, which are divisors, vanish soon after


@dataclass(frozen=True, eq=False)
class Iterate(Frozen):
    """The values after an iteration; `updated_difficulty` is `difficulty` before centring."""

    ability: Floats
    updated_difficulty: Floats
    difficulty: Floats


def paper_iterations(trimmed: Trimmed) -> Iterator[Iterate]:
    """The start values, then iteration 1, 2 and so on. Abilities are per group."""
    groups, items = trimmed.groups, trimmed.items
    item_score = items.score[items.kept]
    updated = -log_odds(item_score, items.count[items.kept])
    ability = log_odds(groups.score, groups.count) - updated.mean()
    for iteration in count():
        difficulty = updated - updated.mean()
        if not np.abs(np.concatenate([ability, difficulty])).max() < RUNAWAY:
            raise InputError("rasch.iteration_diverges", iteration=iteration)
        yield Iterate(ability, updated, difficulty)
        expected = rasch_probability(ability[:, None], difficulty)
        if groups.answered is not None:
            expected *= groups.answered
        variance = expected * (1 - expected)
        # Equations 8 and 9, whose denominator is the variance. Persons are not re-centred.
        with np.errstate(divide="ignore", invalid="ignore"):
            ability = ability + (groups.score - expected.sum(axis=1)) / variance.sum(axis=1)
            step = (item_score - groups.size @ expected) / (groups.size @ variance)
        updated = difficulty - np.nan_to_num(step, posinf=RUNAWAY**2, neginf=-(RUNAWAY**2))
