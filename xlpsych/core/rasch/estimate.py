"""One entry to every way of estimating a Rasch model."""

from dataclasses import fields, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from xlpsych.core.arguments import choose
from xlpsych.core.arrays import in_place
from xlpsych.core.rasch.anchors import AlignedAnchors, GivenAnchors, line_up
from xlpsych.core.rasch.calibration import Calibration
from xlpsych.core.rasch.cml import cml_measures
from xlpsych.core.rasch.extremes import Status, Trimmed, drop_extremes
from xlpsych.core.rasch.jmle import jmle
from xlpsych.core.rasch.placing import Measures, first_thresholds, place_estimates, place_measures
from xlpsych.core.rasch.prox import prox
from xlpsych.core.rasch.recoding import MODELS, trim
from xlpsych.core.rasch.result import RaschResult, rasch_result
from xlpsych.core.responses import Responses, as_responses
from xlpsych.core.scores import right_or_wrong
from xlpsych.text import InputError

if TYPE_CHECKING:
    from xlpsych.core.irt.mml import MmlResult

METHODS = ("jmle", "cml", "mml", "prox")


def rasch(
    responses: ArrayLike | Responses,
    method: str = "jmle",
    model: str = "rasch",
    anchors: GivenAnchors | None = None,
    *,
    bias_correction: bool = False,
) -> RaschResult:
    """Measure items and persons by "jmle", "cml", "mml" or "prox"; the result has one shape.

    `anchors` is an earlier result's `as_anchors()`, difficulties by item name, or one per column
    with NaN for the free items. The "rsm" and "pcm" models and the bias correction need JMLE.
    """
    method, model = choose("method", method, METHODS), choose("model", model, MODELS)
    if method == "jmle":
        return jmle(responses, model=model, anchors=anchors, bias_correction=bias_correction)
    if model != "rasch":
        raise InputError("rasch.model_needs_jmle", method=method, model=model)
    if bias_correction:
        raise InputError("rasch.correction_needs_jmle", method=method)
    if method == "prox" and anchors is not None:
        raise InputError("rasch.prox_with_anchors")
    responses = as_responses(responses)
    fixed = line_up(anchors, responses)
    if not fixed.right_or_wrong:
        raise InputError("rasch.graded_anchors")
    return {"cml": _by_cml, "mml": _by_mml, "prox": _by_prox}[method](responses, fixed)


def _by_cml(responses: Responses, fixed: AlignedAnchors) -> RaschResult:
    trimmed = trim(responses, "rasch", fixed)
    found = cml_measures(trimmed, fixed)
    return rasch_result(_calibration(trimmed, found), "cml", "rasch", found.iterations)


def _by_mml(responses: Responses, fixed: AlignedAnchors) -> RaschResult:
    from xlpsych.core.irt.mml import mml  # most reports start sooner without the IRT modules

    if fixed.in_use and np.isnan(responses.values[:, ~fixed.items]).all():
        return _by_wle(responses, fixed)
    found = mml(responses, "rasch", anchors=fixed if fixed.in_use else None)
    # Marginal estimation sets items aside only once, so those that it measured must all stay.
    scores = right_or_wrong(responses, anchored=fixed.in_use)
    trimmed = drop_extremes(scores, found.item_status == Status.MEASURED)
    trimmed = replace(trimmed, anchored=trimmed.anchored & fixed.items)
    calibration = _calibration(trimmed, found)
    result = rasch_result(calibration, "mml", "rasch", found.iterations, found.notes)
    return replace(result, prior_needed=found.prior_needed)


def _by_wle(responses: Responses, fixed: AlignedAnchors) -> RaschResult:
    """Warm's abilities alone: with every item anchored, MML has nothing to estimate."""
    from xlpsych.core.irt.ability import irt_ability

    trimmed = trim(responses, "rasch", fixed)
    found = irt_ability(responses, fixed.difficulty)
    placed = place_measures(trimmed, fixed.difficulty[trimmed.items.kept])
    measures = replace(placed, ability=found.ability, ability_se=found.se)
    return rasch_result(_calibration(trimmed, measures), "mml", "rasch", 0)


def _by_prox(responses: Responses, fixed: AlignedAnchors) -> RaschResult:
    found, trimmed = prox(responses), trim(responses, "rasch", fixed)
    persons, items, groups = trimmed.persons.kept, trimmed.items.kept, trimmed.groups
    ability = groups.pick(found.ability[persons])
    thresholds = first_thresholds(trimmed)
    placed = place_estimates(trimmed, ability, found.difficulty[items], thresholds)
    # The paper gives extreme scores no measure.
    measures = replace(
        placed,
        difficulty=found.difficulty,
        ability=found.ability,
        difficulty_se=in_place(placed.difficulty_se[items], items),
        ability_se=in_place(placed.ability_se[persons], persons),
    )
    return rasch_result(Calibration(trimmed, measures, thresholds), "prox", "rasch", 0)


def _calibration(trimmed: Trimmed, found: "Measures | MmlResult") -> Calibration:
    measures = Measures(*(np.asarray(getattr(found, field.name)) for field in fields(Measures)))
    return Calibration(trimmed, measures, first_thresholds(trimmed))
