"""From the estimates of the measured persons and items to a measure for every row and column."""

from dataclasses import dataclass

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Frozen, Ints, in_place
from xlpsych.core.rasch.extremes import Trimmed
from xlpsych.core.rasch.form_moments import group_moments
from xlpsych.core.rasch.groups import group_persons
from xlpsych.core.rasch.model import known_thresholds
from xlpsych.core.rasch.moments import Moments
from xlpsych.core.rasch.scoring import measure_items, measure_scores


@dataclass(frozen=True, eq=False)
class Measures(Frozen):
    """Logits for every column and row of the data; NaN where there is no measure."""

    difficulty: Floats
    ability: Floats
    difficulty_se: Floats
    ability_se: Floats
    item_status: Ints
    person_status: Ints


def place_measures(
    trimmed: Trimmed, difficulty: Floats, thresholds: Floats | None = None
) -> Measures:
    """Measure the persons, and the extreme items, given the measured items' `difficulty`."""
    groups, kept = trimmed.groups, trimmed.items.kept
    if thresholds is None:
        thresholds = first_thresholds(trimmed)
    ability, _ = measure_scores(
        groups.score, difficulty, groups.met(len(difficulty)), thresholds[kept]
    )
    return place_estimates(trimmed, ability, difficulty, thresholds)


def place_estimates(
    trimmed: Trimmed,
    ability: Floats,
    difficulty: Floats,
    thresholds: Floats,
    final: Moments | None = None,
) -> Measures:
    """Measures and SEs for every row and column, extreme scores included.

    `ability` is per group, `difficulty` per measured item and `thresholds` per column.

    `final` is the moments at these values, if they are at hand.
    """
    persons, items, groups = trimmed.persons, trimmed.items, trimmed.groups
    if final is None:
        final = group_moments(groups, thresholds.shape[1])
        final.update(ability, difficulty[:, None] + thresholds[items.kept])
    person_measure = in_place(ability[groups.of_person], persons.kept)
    person_se = in_place(standard_error(final.group_variance)[groups.of_person], persons.kept)
    item_measure = in_place(difficulty, items.kept)
    item_se = in_place(standard_error(final.covariance.sum(axis=(1, 2))), items.kept)
    if (extreme := persons.extreme).any():
        person_measure[extreme], person_se[extreme] = _extreme_persons(
            trimmed, difficulty, thresholds[items.kept]
        )
    if (extreme := items.extreme).any():
        item_measure[extreme], item_se[extreme] = remeasure_items(
            trimmed, extreme, ability, thresholds
        )
    return Measures(item_measure, person_measure, item_se, person_se, items.status, persons.status)


def remeasure_items(
    trimmed: Trimmed, chosen: Bools, ability: Floats, thresholds: Floats
) -> tuple[Floats, Floats]:
    """The `chosen` items' maximum likelihood difficulties and SEs, with abilities fixed."""
    answered, groups = trimmed.scores.answered, trimmed.groups
    if answered is None:
        weight = np.broadcast_to(groups.size, (int(chosen.sum()), len(ability)))
    else:
        met = answered.compress(chosen, axis=1)[trimmed.persons.kept]
        weight = np.array([np.bincount(groups.of_person, column) for column in met.T])
    return measure_items(trimmed.items.score[chosen] * 1.0, ability, weight, thresholds[chosen])


def first_thresholds(trimmed: Trimmed) -> Floats:
    """Per column: the anchored thresholds, and 0 for the others."""
    scales = trimmed.scores.scales
    return np.zeros((len(trimmed.anchored), 1)) if scales is None else known_thresholds(scales)


def standard_error(information: Floats) -> Floats:
    """1 / sqrt(information); NaN where there is none."""
    return np.where(information > 0, information, np.nan) ** -0.5


def _extreme_persons(
    trimmed: Trimmed, difficulty: Floats, thresholds: Floats
) -> tuple[Floats, Floats]:
    """The measures and SEs of the zero and full scores, moved 0.3 inward."""
    persons, answered = trimmed.persons, trimmed.scores.answered
    extreme = persons.extreme
    if answered is not None:
        answered = trimmed.on_kept_items(answered[extreme])
    groups = group_persons(persons.score[extreme], persons.count[extreme], answered)
    measure, se = measure_scores(groups.score, difficulty, groups.met(len(difficulty)), thresholds)
    return measure[groups.of_person], se[groups.of_person]
