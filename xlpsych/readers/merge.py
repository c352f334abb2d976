"""Several forms as one table: their students one after another, their items matched by name."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from xlpsych.core.answers import ABSENT, BLANK, Answers, answer_form
from xlpsych.core.limits import check_size
from xlpsych.core.marks import plain
from xlpsych.core.responses import Responses
from xlpsych.readers.reading import Reading
from xlpsych.text import shortened


def merge_forms(forms: Sequence[Reading]) -> Reading:
    if len(forms) == 1:
        return forms[0]
    forms, apart = _kept_apart(forms)
    places: dict[tuple[str, int], int] = {}
    names: list[str] = []
    numbers, columns = [], []
    for form in forms:
        seen: Counter[str] = Counter()
        own = []
        for name, number in zip(
            form.responses.items or [], form.responses.columns or [], strict=True
        ):
            seen[plain(name)] += 1
            own.append(places.setdefault((plain(name), seen[plain(name)]), len(places)))
            if own[-1] == len(names):
                names.append(name)
                numbers.append(number)
        columns.append(own)
    starts = np.cumsum([0, *(len(form.responses.values) for form in forms)]).tolist()
    check_size(starts[-1], len(names))
    values = np.full((starts[-1], len(names)), np.nan)
    parts: list[list[tuple[int, Answers | None]]] = [[] for _ in names]
    for form, start, own in zip(forms, starts, columns, strict=False):
        values[start : start + len(form.responses.values), own] = form.responses.values
        for item, answers in zip(own, form.answers, strict=True):
            parts[item].append((start, answers))

    def gathered(part: Callable[[Reading], Sequence[str] | None]) -> list[str] | None:
        cells = [cell for form in forms for cell in part(form) or [""] * len(form.responses.values)]
        return cells if any(cells) else None

    rows = [row for form in forms for row in form.responses.rows or []]
    merged = Reading(
        Responses(values, gathered(lambda form: form.responses.persons), names, rows, numbers),
        gathered(lambda form: form.names),
        gathered(lambda form: form.groups),
        [
            label
            for form, name in zip(forms, _names(forms), strict=True)
            for label in _labels(form, name)
        ],
        tuple(_answers(found, len(values)) for found in parts),
        tuple(note for form in forms for note in form.account),
        tuple(view for form in forms for view in form.views),
    )
    common = [shortened(name) for name, found in zip(names, parts, strict=True) if len(found) > 1]
    key = "account.merged" if common else "account.unlinked"
    merged = merged.noting(
        key, forms=len(forms), count=len(names), common=len(common), items=common
    )
    return merged.noting("account.other_keys", items=apart) if apart else merged


def _kept_apart(forms: Sequence[Reading]) -> tuple[list[Reading], list[str]]:
    """The forms with their own names for items whose keys differ, and those items."""
    keys = [_key(form) for form in forms]
    counts = Counter(name for key in keys for name in key)
    shared = [name for name, count in counts.items() if count > 1]
    # An export shows only the right answers that somebody gave, so an overlap is agreement.
    apart = {n for n in shared if not frozenset.intersection(*(k[n] for k in keys if n in k))}
    if 2 * len(apart) > len(shared):  # then the rest agree by chance
        apart = set(shared)
    versions = [{name: key[name] for name in apart & key.keys()} for key in keys]
    labels, renamed, found = _names(forms), [], {}
    for form, version in zip(forms, versions, strict=True):
        label, items = labels[versions.index(version)], list(form.responses.items or [])
        for place, name in enumerate(items):
            if plain(name) in apart:
                items[place], found[plain(name)] = f"{label} {name}", shortened(name)
        renamed.append(replace(form, responses=replace(form.responses, items=items)))
    return renamed, list(found.values())


def _key(form: Reading) -> dict[str, frozenset[str]]:
    return {
        plain(name): frozenset(map(answer_form, answers.right_options()))
        for name, answers in zip(form.responses.items or [], form.answers, strict=True)
        if answers and any(answers.right) and not answers.everyone
    }


def _names(forms: Sequence[Reading]) -> list[str]:
    """The files' names, or the sheets', or numbers: the first of these that all differ."""
    views = [form.views[0] for form in forms]
    choices = (
        [view.name.rpartition(".")[0] or view.name for view in views],
        [view.sheet for view in views],
        [str(number) for number in range(1, len(views) + 1)],
    )
    return next(names for names in choices if len(set(filter(None, names))) == len(views))


def _labels(form: Reading, name: str) -> list[str]:
    return [f"{name} {own}".strip() for own in form.forms or [""] * len(form.responses.values)]


def _answers(parts: list[tuple[int, Answers | None]], size: int) -> Answers | None:
    found = [(start, answers) for start, answers in parts if answers]
    if len(found) < len(parts):
        return None
    labels = {plain(option): option for _, answers in found for option in answers.options}
    order = sorted(labels)
    right = {plain(option) for _, answers in found for option in answers.right_options()}
    chosen = np.full(size, ABSENT, dtype=np.int32)
    for start, answers in found:
        table = np.array(
            [*(order.index(plain(option)) for option in answers.options), ABSENT, BLANK]
        )
        chosen[start : start + len(answers.chosen)] = table[answers.chosen]
    options = tuple(labels[form] for form in order)
    return Answers(options, chosen, tuple(form in right for form in order), found[0][1].everyone)
