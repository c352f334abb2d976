"""The forms of a test, and the score-to-measure table of each."""

from dataclasses import dataclass, replace

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Frozen, Ints
from xlpsych.core.rasch.extremes import Status
from xlpsych.core.rasch.groups import answer_patterns
from xlpsych.core.rasch.model import log_odds, score_moments
from xlpsych.core.rasch.prox import expansion
from xlpsych.core.rasch.result import RaschResult
from xlpsych.core.rasch.score_table import ScoreTable, score_table


@dataclass(frozen=True, eq=False)
class Booklet(Frozen):
    """The `persons` (row indices) who answered exactly these `items` (a mask of the columns)."""

    items: Bools
    persons: Ints


def common_forms(result: RaschResult, most: int = 20) -> list[Booklet]:
    """The `most` frequent sets of answered items, the most frequent first."""
    scores = result.calibration.trimmed.scores
    if scores.answered is None:
        return [
            Booklet(np.ones(len(result.difficulty), dtype=bool), np.arange(len(result.ability)))
        ]
    rows = np.flatnonzero(result.calibration.trimmed.persons.count)
    pattern = answer_patterns(scores.answered[rows])
    largest = np.argsort(-np.bincount(pattern), kind="stable")[:most]
    takers = (rows[pattern == number] for number in largest)
    return [Booklet(scores.answered[persons[0]], persons) for persons in takers]


def form_score_table(result: RaschResult, items: Bools | None = None) -> ScoreTable:
    """The measures that the result's method gives on `items`, by default on all.

    They agree with the persons' own: an extreme item adds its usual score and nothing else.
    """
    calibration, scales = result.calibration, result.scales()
    trimmed = calibration.trimmed
    items = result.item_status != Status.EMPTY if items is None else items
    used = items & trimmed.items.kept
    difficulty = np.where(used, calibration.measures.difficulty, np.nan)
    uncorrected = [
        replace(scale, thresholds=tuple(row[np.isfinite(row)]))
        for scale, row in zip(scales, calibration.thresholds, strict=True)
    ]
    table = score_table(difficulty, uncorrected)
    measure, se = table.measure, table.se
    if result.method in ("mml", "prox"):
        measure, se = (_wle_by_score if result.method == "mml" else _prox_by_score)(
            difficulty[used]
        )
    fixed = sum(
        scales[item].values[-1 if result.item_status[item] == Status.ALL_CORRECT else 0]
        for item in np.flatnonzero(items & ~used)
    )
    factor = result.person_correction
    return ScoreTable(
        table.score + fixed * table.as_typed, measure * factor, se * factor, table.as_typed
    )


def _wle_by_score(difficulty: Floats) -> tuple[Floats, Floats]:
    """Warm's estimate and its SE for each raw score."""
    from xlpsych.core.irt.ability import irt_ability

    found = irt_ability(np.tri(len(difficulty) + 1, len(difficulty), -1), difficulty)
    return found.ability, found.se


def _prox_by_score(difficulty: Floats) -> tuple[Floats, Floats]:
    """PROX's measure and its SE for each raw score; NaN for the two extremes."""
    count = len(difficulty)
    factor = expansion(difficulty.var(ddof=min(1, count - 1)))
    inner = difficulty.mean() + factor * log_odds(np.arange(1, count), count)
    measure = np.pad(inner, 1, constant_values=np.nan)
    _, variance = score_moments(measure[:, None] - difficulty, np.zeros((1, 1)))
    return measure, variance.sum(axis=1) ** -0.5
