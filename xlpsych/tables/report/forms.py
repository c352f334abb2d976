"""Who took which form, and the table from score to measure for each."""

from dataclasses import dataclass

import numpy as np

from xlpsych.core.arrays import Bools, Ints
from xlpsych.core.rasch.forms import common_forms, form_score_table
from xlpsych.core.rasch.score_table import ScoreTable
from xlpsych.tables.report.part import Part
from xlpsych.tables.report.words import words
from xlpsych.text import Text

MOST_FORMS = 20
LEAST_SHARE, FEWEST_TAKERS = 0.05, 5  # for a pattern of blanks to count as a form
SAME_FORM = 0.8  # items in common, of those on either
MOSTLY = 0.5


@dataclass(frozen=True, eq=False)
class Form:
    """`persons` are rows, and `items` is a mask of the columns. A lone form has no name."""

    name: Text
    persons: Ints
    items: Bools


def find_forms(part: Part) -> list[Form]:
    """The files or the form column if there are any, else the frequent patterns of blanks."""
    forms = _named(part) or _patterns(part)
    everything = Form("", np.flatnonzero(part.present), part.classical.count > 0)
    return forms if 1 < len(forms) <= MOST_FORMS else [everything]


def differ(forms: list[Form]) -> bool:
    return any((form.items != forms[0].items).any() for form in forms)


def scattered(part: Part, forms: list[Form]) -> bool:
    """Whether students met only a small part of their form, as with items drawn from a bank."""
    cells = sum(len(form.persons) * int(form.items.sum()) for form in forms)
    return bool(part.classical.count.sum() < MOSTLY * cells)


def score_tables(part: Part, forms: list[Form]) -> list[tuple[Form, ScoreTable]]:
    if part.result is None:
        return []
    if not differ(forms):
        forms = [Form("", np.flatnonzero(part.present), forms[0].items)]
    measured = part.result.calibration.trimmed.items.kept
    usable = [form for form in forms if (form.items & measured).any()]
    return [(form, form_score_table(part.result, form.items)) for form in usable]


def _named(part: Part) -> list[Form]:
    labels = part.reading.forms or ()
    names = list(dict.fromkeys(labels))
    if len(names) > MOST_FORMS:
        return []
    every = np.array(labels, dtype=object)
    takers = [(name, np.flatnonzero((every == name) & part.present)) for name in names]
    return [
        Form(name or words("none"), rows, np.asarray(part.answered[rows].any(axis=0)))
        for name, rows in takers
        if rows.size
    ]


def _patterns(part: Part) -> list[Form]:
    forms: list[Form] = []
    fewest = max(FEWEST_TAKERS, LEAST_SHARE * part.present.sum())
    for found in common_forms(part.result, MOST_FORMS) if part.result else ():
        overlaps = [(found.items & f.items).sum() / (found.items | f.items).sum() for f in forms]
        if len(found.persons) >= fewest and max(overlaps, default=0) < SAME_FORM:
            forms.append(Form("", found.persons, found.items))
    if len(forms) < 2:
        return []
    forms.sort(key=lambda form: int(form.persons[0]))
    # A student who skipped a few items belongs to the nearest form.
    home = np.argmin([(part.answered != form.items).sum(axis=1) for form in forms], axis=0)
    return [
        Form(str(number + 1), np.flatnonzero((home == number) & part.present), form.items)
        for number, form in enumerate(forms)
    ]
