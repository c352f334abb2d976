"""Everything that a report on a test says, as numbers: each scale, with every check on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from xlpsych.analysis.blanks import BlankSummary, settle_blanks, summarise_blanks
from xlpsych.analysis.classes import ClassLists, assign_classes
from xlpsych.analysis.dependence import DependentPair, dependent_pairs
from xlpsych.analysis.dimensions import Dimensionality, check_dimensions
from xlpsych.analysis.drift import LinkCheck, check_anchors, check_forms
from xlpsych.analysis.estimation import fit_scales
from xlpsych.analysis.fairness import Fairness, check_fairness
from xlpsych.analysis.flags import Fault, Flag, item_flags
from xlpsych.analysis.forms import Form, ScoreTables
from xlpsych.analysis.pass_mark import PassMark, check_pass_mark
from xlpsych.analysis.placement import Placement, place, score_tables
from xlpsych.analysis.residuals import misfitting_persons
from xlpsych.analysis.scale import ScaleAnalysis
from xlpsych.analysis.section_scores import ScaleSections, scale_sections
from xlpsych.analysis.settings import Settings
from xlpsych.analysis.targeting import hardest_items
from xlpsych.core.dataset import Dataset
from xlpsych.core.item_bank import STORED_DECIMALS, BankItem, ItemBank, Scaling, bankable
from xlpsych.text import InputError

TAKEN_WHOLE, NEARLY_ALL = 0.1, 0.9  # of a form's students and items, for it to have a score table


@dataclass(frozen=True, eq=False)
class ExamAnalysis:
    """A check is None where it does not apply. `bank` is for later tests to be put on this scale.

    A scale is `adrift` if there were anchors, and it could not be put on them.
    """

    scale: ScaleAnalysis
    blanks: BlankSummary
    scaling: Scaling
    score_tables: ScoreTables
    placement: Placement | None
    classes: ClassLists | None
    pass_mark: PassMark | None
    flags: Sequence[Flag]
    form_link: LinkCheck | None
    anchor_link: LinkCheck | None
    dimensions: Dimensionality | None
    sections: ScaleSections | None
    dependent_pairs: Sequence[DependentPair]
    fairness: Fairness | None
    misfitting_students: list[int]
    hardest_items: Mapping[int, float]
    adrift: bool
    bank: ItemBank | None
    subscale: str = ""  # its name, if it is one of a questionnaire's


def analyse_exam(
    data: Dataset,
    settings: Settings,
    banks: Sequence[ItemBank] = (),
    progress: Callable[[float], None] = lambda _: None,
) -> list[ExamAnalysis]:
    """One for each set of students and items that share a scale; nearly always just one."""
    scales, analyses = fit_scales(settle_blanks(data), settings, banks), []
    for done, scale in enumerate(scales, 1):
        progress(done / (len(scales) + 2))
        analyses.append(_analyse(scale, settings, anchoring=bool(banks)))
    return analyses


def _analyse(scale: ScaleAnalysis, settings: Settings, anchoring: bool) -> ExamAnalysis:
    result, scaling = scale.result, _scaling(scale, settings)
    tables = score_tables(scale)
    placement = place(scale, settings, scaling, tables)
    pass_mark = check_pass_mark(scale, placement, tables)
    if scale.unequal:  # a score on a form that few took whole would be mistaken for their own
        tables = [(form, table) for form, table in tables if _taken_whole(scale, form)]
    forms, anchors, fairness = check_forms(scale), check_anchors(scale), check_fairness(scale)
    flags = item_flags(scale)
    flags += [flag for check in (forms, anchors, fairness) if check for flag in check.flags()]
    flags.sort(key=lambda flag: (flag.fault, flag.item))
    return ExamAnalysis(
        scale,
        summarise_blanks(scale.data),
        scaling,
        tables,
        placement,
        assign_classes(scale, settings, placement),
        pass_mark,
        flags,
        forms,
        anchors,
        check_dimensions(scale),
        scale_sections(scale),
        dependent_pairs(scale, [flag.item for flag in flags if flag.fault <= Fault.REVERSED]),
        fairness,
        misfitting_persons(result) if result else [],
        hardest_items(scale, [flag.item for flag in flags]),
        anchoring and not (scale.bank and result),
        _bank(scale, scaling, placement),
    )


def _scaling(scale: ScaleAnalysis, settings: Settings) -> Scaling:
    mean, sd = settings.scaled_mean, settings.scaled_sd
    if scale.bank:
        if sd is not None:
            raise InputError("anchors.scaling_is_stored")
        return scale.bank.scaling
    if mean is None or sd is None or scale.result is None:
        return Scaling()
    spread = float(np.nanstd(scale.person_estimates.value))
    if spread < 1e-3:
        raise InputError("report.no_spread_to_scale")
    per_logit = round(sd / spread, STORED_DECIMALS)
    centre = mean - per_logit * float(np.nanmean(scale.person_estimates.value))
    return Scaling(round(centre, STORED_DECIMALS), per_logit)


def _taken_whole(scale: ScaleAnalysis, form: Form) -> bool:
    if scale.scattered:
        return False
    whole = scale.answered[form.persons][:, form.items].mean(axis=1) >= NEARLY_ALL
    return bool(whole.mean() >= TAKEN_WHOLE)


def _bank(scale: ScaleAnalysis, scaling: Scaling, placement: Placement | None) -> ItemBank | None:
    """Earlier items stay on the scale even if this test left them out, so a bank grows."""
    if (result := scale.result) is None:
        return None
    names, categories = scale.data.item_names, result.scales()
    errors, items = np.nan_to_num(result.difficulty_se), {}
    for item in np.flatnonzero(result.measured_items & bankable(names)).tolist():
        own = BankItem(float(result.difficulty[item]), float(errors[item]), categories[item])
        items[names[item]] = (scale.anchors[item] if scale.bank else None) or own
    items |= {names[item]: why.anchor for item, why in scale.outscored.items()}
    if scale.bank:
        items |= scale.bank.without(items).items
    cuts = tuple(placement.cuts.tolist()) if placement else ()
    exact = placement.exact_cuts if placement else ()
    return ItemBank(result.model, result.method, scaling, cuts, items, scale.data.coding, exact)
