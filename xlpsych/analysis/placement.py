"""Placing students in levels, and saying who is too near a cut to be sure of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from numpy.typing import ArrayLike

from xlpsych.analysis.forms import Form, ScoreTables, differ, joined
from xlpsych.analysis.scale import ScaleAnalysis, Unit
from xlpsych.analysis.settings import Settings
from xlpsych.core.arrays import Floats, Frozen, Ints, ratio
from xlpsych.core.item_bank import Scaling
from xlpsych.core.rasch.forms import form_score_table
from xlpsych.core.rasch.score_table import ScoreTable
from xlpsych.core.rasch.totals import least_scores, step_points
from xlpsych.text import InputError, Message, Text

BORDER = 0.5  # SEs: the true level is then on the other side at least three times in ten
TOLERANCE = 1e-6
FINEST_POINTS = 0.01  # as in an export's 1.67


class CutBasis(Enum):
    CLASSES = auto()
    FEWER_CLASSES = auto()  # than were asked for, because of ties
    SCALED_SCORES = auto()
    STORED = auto()
    RAW_SCORES = auto()


@dataclass(frozen=True, eq=False)
class Placement(Frozen):
    """Level 1 is the lowest, and 0 is none. `other` is a level too near to rule out, or 0.

    `scores` and `cuts` are in the `unit`, rounded as shown. `given` has the cuts as the user
    gave them; raw ones are on the `form` so named. `exact_cuts` are as an `ItemBank`'s.
    """

    unit: Unit
    scores: Floats
    cuts: Floats
    level: Ints
    other: Ints
    basis: CutBasis
    given: list[float]
    form: Text
    names: Sequence[Text] = ()  # of the levels, the lowest first
    has_pass_mark: bool = False
    exact_cuts: tuple[float, ...] = ()

    def levels_in(self, form: Form, table: ScoreTable, scaling: Scaling) -> Ints:
        """The level of each row of a form's score table."""
        if self.basis is CutBasis.RAW_SCORES and form.name == self.form:
            return levels(table.score + TOLERANCE, np.array(self.given))
        return _scaled_levels(table.measure, scaling, self.cuts, self.exact_cuts)

    def lowest_scores(self, form: Form, table: ScoreTable, scaling: Scaling) -> Floats:
        """The raw score at which each level starts; NaN for the first, or if out of reach."""
        if self.basis is CutBasis.RAW_SCORES and form.name == self.form:
            return np.r_[np.nan, self.given]
        rows = np.searchsorted(self.levels_in(form, table, scaling), np.arange(len(self.cuts)) + 2)
        return np.r_[np.nan, np.r_[table.score, np.nan][rows]]

    @property
    def sizes(self) -> Floats:
        return self._per_level(None)

    @property
    def borderline(self) -> Floats:
        return self._per_level(self.other > 0)

    @property
    def means(self) -> Floats:
        return ratio(self._per_level(np.nan_to_num(self.scores)) * 1.0, self.sizes)

    def _per_level(self, weights: ArrayLike | None) -> Floats:
        return np.asarray(np.bincount(self.level, weights, len(self.cuts) + 2)[1:])


def score_tables(scale: ScaleAnalysis) -> ScoreTables:
    """From the teacher's points to the measure, for each form."""
    if (result := scale.result) is None:
        return []
    tables = []
    for form in scale.forms if differ(scale.forms) else [joined(scale.forms)]:
        if not (form.items & result.measured_items).any():
            continue
        weights = form_weights(scale, form)
        if scale.curve:
            tables.append((form, scale.curve.table(weights)))
            continue
        table = form_score_table(result, form.items)
        points = step_points(result, scale.data.item_weights)[0] * np.arange(len(table.score))
        points += weights @ least_scores(result)
        tables.append((form, replace(table, score=points.round(9))))
    return tables


def levels(scores: Floats, cuts: Floats) -> Ints:
    """Whoever reaches a cut is above it."""
    return np.where(np.isnan(scores), 0, np.searchsorted(cuts, scores, side="right") + 1)


def _scaled_levels(
    measures: Floats, scaling: Scaling, cuts: Floats, exact_cuts: tuple[float, ...]
) -> Ints:
    """Rounding lifts nobody over an exact cut."""
    level = levels(scaling.rounded(measures), cuts)
    if not exact_cuts:
        return level
    return np.minimum(level, levels(scaling.exact(measures), np.array(exact_cuts)))


def levels_too_near(scores: Floats, error: Floats, cuts: Floats, level: Ints) -> Ints:
    """The neighbouring level of a borderline student, and 0 for the others."""
    below, above = (np.r_[-np.inf, -np.inf, cuts, np.inf][level + step] for step in (0, 1))
    down, up = scores - below, above - scores
    return np.where(np.fmin(down, up) < BORDER * error, level + np.where(up < down, 1, -1), 0)


def place(
    scale: ScaleAnalysis, settings: Settings, scaling: Scaling, tables: ScoreTables
) -> Placement | None:
    if scale.result and scale.scattered and settings.score_cuts:
        raise InputError("report.own_items")
    stored = scale.bank.cuts if scale.bank else ()
    if not settings.places and not (stored and scale.result):
        if settings.level_names:
            raise InputError("classes.names_count", names=len(settings.level_names), levels=0)
        return None
    scores, error = scale.person_estimates
    if scale.result:
        unit, scores, error = Unit.SCALED, scaling.rounded(scores), error * scaling.per_logit
    elif settings.cuts:
        raise InputError("report.no_scaled_scores")
    elif scale.adjusted is not None and settings.classes:
        unit = Unit.ADJUSTED
    else:
        unit, scores = Unit.SCORE, scale.score
        error = np.full(len(scores), scale.classical.reliability.sem)
    exact: tuple[float, ...] = ()
    if settings.classes:
        cuts, basis = even_cuts(scores, settings.classes), CutBasis.CLASSES
    elif settings.score_cuts:
        cuts, exact = _score_cuts(scale, settings.score_cuts, scaling, tables)
        basis = CutBasis.RAW_SCORES
    elif settings.cuts:
        cuts, basis = _reachable(settings.cuts, scores, scaling, tables), CutBasis.SCALED_SCORES
    else:
        cuts, basis = np.array(stored), CutBasis.STORED
        exact = scale.bank.exact_cuts if scale.bank else ()
    level = levels(scores, cuts)
    if exact:
        level = _scaled_levels(scale.person_estimates.value, scaling, cuts, exact)
    if settings.score_cuts and tables:  # on the first form, the points themselves decide
        whole = scale.took_whole(form_weights(scale, tables[0][0]))
        level[whole] = levels(scale.score[whole] + TOLERANCE, np.sort(settings.score_cuts))
    other = levels_too_near(scores, error, cuts, level)
    if settings.classes and len(cuts) + 1 < settings.classes:
        basis = CutBasis.FEWER_CLASSES
    given, form = sorted(settings.score_cuts or cuts), tables[0][0].name if tables else ""
    names, passing = names_of_levels(settings, cuts), settings.has_pass_mark and not scale.ratings
    return Placement(unit, scores, cuts, level, other, basis, given, form, names, passing, exact)


def names_of_levels(settings: Settings, cuts: Floats) -> list[Text]:
    """They go in the order of the cuts. With one for each cut, the lowest level is a fail."""
    names: list[Text] = [*settings.level_names]
    given = settings.score_cuts or settings.cuts
    wanted = settings.classes or len(cuts) + 1
    if not names:
        return names
    if len(set(names)) < len(names) or len(names) not in (wanted, wanted - bool(given)):
        raise InputError("classes.names_count", names=len(names), levels=wanted)
    if wanted > len(cuts) + 1:
        raise InputError("classes.names_tied", levels=len(cuts) + 1)
    if len(names) < wanted:
        return [Message("classes.fail"), *(names[at] for at in np.argsort(given))]
    return names[::-1] if len(given) > 1 and given[0] > given[-1] else names


def even_cuts(scores: Floats, classes: int) -> Floats:
    """As near to equal sizes as keeps equal scores together."""
    values, counts = np.unique(scores[~np.isnan(scores)], return_counts=True)
    under, wanted = np.cumsum(counts)[:-1], counts.sum() * np.arange(1, classes) / classes
    if not under.size:
        return values[:0]
    return np.unique([values[1 + np.abs(under - size).argmin()] for size in wanted])


def form_weights(scale: ScaleAnalysis, form: Form) -> Floats:
    """The points per unit of each item's score on this form; 0 for an item that it lacks."""
    return (
        np.broadcast_to(scale.data.item_weights, scale.values.shape)[form.persons[0]] * form.items
    )


def _score_cuts(
    scale: ScaleAnalysis, given: tuple[float, ...], scaling: Scaling, tables: ScoreTables
) -> tuple[Floats, tuple[float, ...]]:
    """Points on the first form, as the scaled scores that they earn; and the exact cuts, which lie
    halfway down to the next total, since two totals may round to one scaled score."""
    cuts = np.sort(given)
    if not tables:
        return cuts, ()
    form, table = tables[0]
    low, high = (float(end[form.items].sum()) for end in scale.point_ends)
    # Unless full marks are known, only a cut far above the best marks is taken for a slip.
    if (
        cuts[0] <= low
        or cuts[-1] > high * (1 if scale.knows_full_marks or scale.ratings else 1.25) + TOLERANCE
    ):
        raise InputError("report.score_cut_outside", low=low, high=high)
    whole = scale.took_whole(form_weights(scale, form))
    totals = np.r_[table.score * (np.nan if scale.has_choice else 1), scale.score[whole]]
    measures = np.r_[table.measure, scale.person_estimates.value[whole]]
    if not (scale.has_choice or np.isin(totals.round(6), table.score.round(6)).all()):
        near = np.r_[cuts - FINEST_POINTS, cuts]  # the table is too coarse to have every total
        near = near[near <= table.score[-1]]
        totals = np.r_[totals, near]
        measures = np.r_[measures, np.interp(near, table.score, table.measure)]
    scaled = scaling.exact(measures)
    beyond = np.nanmax(scaling.rounded(measures)) + 10.0**-scaling.decimals
    shown, exact = [], []
    for cut in cuts:
        lowest = np.fmin.reduce(scaled[totals >= cut - TOLERANCE], initial=np.inf)
        lowest = lowest if lowest < np.inf else beyond
        under = scaled[scaled < lowest]
        shown.append(np.round(lowest, scaling.decimals))
        exact.append(float(lowest + (under.max() if under.size else lowest - 1)) / 2)
    return np.array(shown), tuple(exact)


def _reachable(
    cuts: tuple[float, ...], scores: Floats, scaling: Scaling, tables: ScoreTables
) -> Floats:
    """Cuts that nobody could fall below were meant as raw scores or logits."""
    possible = np.concatenate([scores, *(scaling.rounded(table.measure) for _, table in tables)])
    low, high = np.nanmin(possible), np.nanmax(possible)
    if outside := [cut for cut in cuts if not low < cut <= high]:
        raise InputError("report.cut_outside", cut=outside[0], low=low, high=high)
    return np.sort(cuts)
