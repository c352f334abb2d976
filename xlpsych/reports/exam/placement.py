"""The levels, their cuts and their sizes."""

from collections.abc import Sequence
from dataclasses import replace
from math import isfinite
from typing import TYPE_CHECKING

import numpy as np

from xlpsych.analysis.exam import ExamAnalysis
from xlpsych.analysis.placement import CutBasis, Placement
from xlpsych.analysis.scale import ScaleAnalysis
from xlpsych.core.arrays import Floats, Ints
from xlpsych.reports.exam.units import UNIT_WORDS
from xlpsych.reports.shape import Finding, Listing, Page, Paragraph, Subject, Tone, sentences
from xlpsych.reports.words import column, page, score_decimals
from xlpsych.tables.table import Column, Table
from xlpsych.text import Message, Text

if TYPE_CHECKING:
    from xlpsych.analysis.raters.grades import Grades

MOST_TOLD_APART = 10  # levels; with more, nearly everybody is borderline
_BASES = {
    CutBasis.CLASSES: "report.by_classes",
    CutBasis.FEWER_CLASSES: "report.by_fewer_classes",
    CutBasis.SCALED_SCORES: "report.by_cuts",
    CutBasis.STORED: "report.by_stored_cuts",
    CutBasis.RAW_SCORES: "report.by_score_cuts",
}


def level_names(placement: "Placement | Grades") -> Sequence[Text | int]:
    return placement.names or range(1, len(placement.cuts) + 2)


def level_column(placement: "Placement | Grades", levels: Ints) -> Column:
    names = [None, *level_names(placement)]
    return column(
        "report_pages.level", [names[n] for n in levels.tolist()], None if placement.names else 0
    )


def cut_labels(placement: Placement, cuts: Floats) -> dict[float, Text]:
    """For a chart: each of the cuts, in any unit, with the level that starts there."""
    names = level_names(placement)[1:]
    if not placement.names:
        names = [Message("report_pages.level_number", level=level) for level in names]
    return {
        cut: Message("report_pages.cut_label", level=name, cut=round(cut, 2))
        for name, cut in zip(names, cuts.tolist(), strict=True)
        if isfinite(cut)
    }


def placement_subject(exam: ExamAnalysis) -> Subject:
    if not (placement := exam.placement):
        return Subject()
    if placement.basis is CutBasis.FEWER_CLASSES and len(placement.cuts) > MOST_TOLD_APART:
        return Subject()  # the classes' own finding has what was asked for
    sizes, near = placement.sizes.tolist(), int(placement.borderline.sum())
    counted = [
        Message("report.named_size", name=name, size=size)
        for name, size in zip(placement.names, sizes, strict=False)
    ]
    borderline = "classes.borderline" if placement.has_pass_mark else "report.borderline"
    text = sentences(
        Message("report.placed", sizes=counted if placement.names else sizes),
        _basis(exam.scale, placement),
        Message(borderline, count=near, share=near / sum(sizes)) if near else None,
    )
    tone = Tone.PLAIN if all(sizes) else Tone.CAUTION
    topic, levels = Message("report.placement"), _page(exam, placement)
    if placement.has_pass_mark:
        topic = Message("classes.grades" if placement.names else "classes.pass_or_fail")
        levels = replace(levels, name=topic) if placement.names else levels
    return Subject(Finding(topic, text, tone), levels)


def _basis(scale: ScaleAnalysis, placement: Placement) -> Message:
    key = _BASES[placement.basis]
    if (
        placement.basis is CutBasis.RAW_SCORES
        and scale.result
        and not scale.has_choice
        and (placement.form or scale.unequal)
    ):
        key = "report.by_form_cuts" if placement.form else "report.by_whole_cuts"
    return Message(key, cuts=[f"{cut:g}" for cut in placement.given], form=placement.form)


def _page(exam: ExamAnalysis, placement: Placement) -> Page:
    cuts, sizes, unit = placement.cuts, placement.sizes, UNIT_WORDS[placement.unit]
    columns = [
        level_column(placement, np.arange(1, len(sizes) + 1)),
        column(unit.lowest, np.r_[np.nan, cuts], score_decimals(cuts) if cuts.size else 0),
        *(
            Column(
                Message(
                    "report_pages.from_score_on" if form.name else "report_pages.from_score",
                    form=form.name,
                ),
                placement.lowest_scores(form, table, exam.scaling),
                score_decimals(np.r_[table.score, placement.given]),
            )
            for form, table in exam.score_tables
        ),
        column("report_pages.students", sizes, 0),
        column("report_pages.percent_of_all", 100 * sizes / max(1, sizes.sum()), 0),
        column("report_pages.borderline", placement.borderline, 0),
        column(unit.level_mean, placement.means, 1),
    ]
    partly = (
        Message("report_pages.whole_form_only")
        if exam.score_tables and exam.scale.has_own_items
        else None
    )
    guide = sentences(
        _basis(exam.scale, placement), Message("report_pages.placement_guide"), partly
    )
    return page(
        "report_pages.placement_page",
        "report_pages.placement_purpose",
        [Paragraph(guide, quiet=True), Listing(Table(columns))],
    )
