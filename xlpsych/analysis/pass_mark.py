"""A pass mark in points: who is probably on its wrong side, at this cut and at nearby ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlpsych.analysis.forms import ScoreTables
from xlpsych.analysis.placement import Placement, form_weights
from xlpsych.analysis.scale import ScaleAnalysis
from xlpsych.analysis.significance import FEWEST
from xlpsych.core.arrays import Floats
from xlpsych.core.cut_accuracy import TOLERANCE, CutAccuracy, true_totals

NEARBY = 3  # cuts on each side
NEARBY_STEPS = np.array([0.5, 1, 2, 5, 10, 20, 50])
STEP_OF_SD = 0.1


@dataclass(frozen=True, eq=False)
class PassMark:
    """`chance` has a row per student, NaN for one with no score. `nearby` includes the cut."""

    accuracy: CutAccuracy
    chance: Floats
    nearby: Sequence[CutAccuracy]


def check_pass_mark(
    scale: ScaleAnalysis, placement: Placement | None, tables: ScoreTables
) -> PassMark | None:
    if not (placement and placement.has_pass_mark) or scale.student_count < FEWEST:
        return None
    weights, cut = (
        form_weights(scale, tables[0][0] if tables else scale.forms[0]),
        placement.given[0],
    )
    if scale.has_choice:  # one student's choice stands for the test
        weights = scale.weights[scale.counted.argmax()]
    totals = scale.totals_on(weights)
    # On another form the scaled score decides, and it may just cross the cut.
    totals = np.where(placement.level > 1, totals.clip(cut), totals.clip(max=cut - 2 * TOLERANCE))
    result = None if scale.has_choice else scale.result  # no one curve gives everyone's total
    true = true_totals(totals, scale.classical.reliability, result, weights, scale.weights)
    if true is None:
        return None
    accuracy, chance = true.at_cut(cut), np.full(len(totals), np.nan)
    chance[true.persons] = accuracy.chance
    least = max(true.step, STEP_OF_SD * true.observed.std())
    step = NEARBY_STEPS[np.abs(np.log(NEARBY_STEPS / least)).argmin()]
    around = accuracy.cut + step * np.arange(-NEARBY, NEARBY + 1)
    around = around[(around > 0) & (around <= max(accuracy.cut, true.observed.max()))]
    return PassMark(accuracy, chance, [true.at_cut(cut) for cut in around.tolist()])
