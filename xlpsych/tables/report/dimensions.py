"""Whether the items measure one thing."""

import numpy as np

from xlpsych.core.arrays import Bools, Floats, ratio
from xlpsych.core.classical import item_analysis
from xlpsych.core.rasch.pca import ResidualPca, residual_pca
from xlpsych.tables.rasch_checks import pca_table
from xlpsych.tables.report.chart import Chart, axis
from xlpsych.tables.report.charts import difficulty_axis, named_points
from xlpsych.tables.report.flags import FEWEST, Check
from xlpsych.tables.report.part import ENOUGH_PERSONS, Part
from xlpsych.tables.report.shape import Block, Finding, Listing, Paragraph, Tone
from xlpsych.tables.report.words import page, words
from xlpsych.tables.table import Table
from xlpsych.text import InputError, Message

STRONG_EIGENVALUE = 2.0  # as much as two items
BEYOND_CHANCE = 1.1  # the largest eigenvalue scatters about its expected edge
SAME_THING = 0.8  # disattenuated correlation
CLEAR_LOADING = 0.3
FEWEST_ITEMS = 6
SAMPLE_PERSONS = 5_000  # more add nothing to a correlation


def check_dimensions(part: Part) -> Check:
    if part.result is None or part.present.sum() < FEWEST:
        return Check()
    try:
        pca = residual_pca(part.result)
    except InputError:
        return Check()
    if pca.items < FEWEST_ITEMS:
        return Check()
    loadings = pca.loadings[:, 0]
    strong = pca.eigenvalues[0] > max(STRONG_EIGENVALUE, BEYOND_CHANCE * pca.chance_eigenvalue)
    # Unequal slopes and single bad items make contrasts too, but between items that agree.
    agreement = _agreement(part.values, loadings > 0, loadings < 0) if strong else np.nan
    sides = [_leading(loadings * sign) for sign in (1, -1)] if agreement < SAME_THING else []
    if sides:
        one, other = ([part.labels[item] for item in side] for side in sides)
        text, tone = Message("report.two_things", one=one, other=other), Tone.CAUTION
    elif part.present.sum() < ENOUGH_PERSONS:
        text, tone = Message("report.one_thing_perhaps"), Tone.PLAIN
    else:
        text, tone = Message("report.one_thing"), Tone.GOOD
    figures = words("pca_figures", first=float(pca.eigenvalues[0]), chance=pca.chance_eigenvalue)
    blocks: list[Block] = [Paragraph(text), Paragraph(figures, quiet=True)]
    if not np.isnan(agreement):
        blocks.append(Paragraph(words("pca_agreement", r=agreement), quiet=True))
    table = Table(pca_table(pca, part.titles).columns[:3])
    blocks += [_chart(part, part.result.difficulty, pca, sides), Listing(table)]
    return Check(Finding(Message("report.dimensions"), text, tone), page("dimensions", blocks))


def _leading(loadings: Floats) -> list[int]:
    order = np.argsort(-np.nan_to_num(loadings))[:5]
    return sorted(order[loadings[order] >= min(CLEAR_LOADING, loadings[order[0]] / 2)].tolist())


def _agreement(values: Floats, one: Bools, other: Bools) -> float:
    """The correlation between two sets of items, had each been measured without error."""
    values = values[:: len(values) // SAMPLE_PERSONS + 1]
    standings, reliability = [], 1.0
    for side in (values[:, one], values[:, other]):
        try:
            analysis = item_analysis(side)
        except InputError:
            return np.nan
        count = np.count_nonzero(~np.isnan(side), axis=1)
        standings.append(ratio(np.nansum(side - analysis.mean, axis=1), count))
        reliability *= max(analysis.alpha, 0)
    pairs = np.array(standings)[:, np.isfinite(standings).all(axis=0)]
    if pairs.shape[1] < FEWEST or not reliability > 0 or np.ptp(pairs, axis=1).min() < 1e-9:
        return np.nan
    return float(np.clip(np.corrcoef(pairs)[0, 1] / np.sqrt(reliability), -1, 1))


def _chart(part: Part, difficulty: Floats, pca: ResidualPca, sides: list[list[int]]) -> Chart:
    loadings = pca.loadings[:, 0]
    x = difficulty_axis(difficulty[~np.isnan(loadings)])
    y = axis(words("loading"), -0.6, 0.6, loadings, -loadings)
    series = named_points(
        part, difficulty, loadings, (x, y), [item for side in sides for item in side]
    )
    return Chart(words("pca_chart"), x, y, series, words("pca_note" if sides else "pca_note_fine"))
