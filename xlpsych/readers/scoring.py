"""Items' columns into a matrix of scores."""

import math
from dataclasses import dataclass, replace

import numpy as np

from xlpsych.core import answers as core
from xlpsych.core.answers import Answers
from xlpsych.core.arrays import Floats
from xlpsych.core.marks import plain
from xlpsych.core.words import Kind
from xlpsych.readers.column import Column
from xlpsych.readers.items import named_items
from xlpsych.readers.options import Options
from xlpsych.readers.reading import Role
from xlpsych.readers.sheet import Item, Sheet
from xlpsych.text import InputError, Message, shortened

_BLOCK_ROWS = 2048


@dataclass(frozen=True, eq=False)
class Scored:
    items: list[Item]
    values: Floats
    answers: list[Answers | None]


def score_items(
    sheet: Sheet,
    items: list[Item],
    tables: dict[Item, Floats],
    form: Column | None,
    options: Options,
) -> Scored:
    """`tables` score the texts of the items that have no key."""
    credited = {items[place] for place in named_items(sheet, items, options.credit)}
    marked = _by_key(sheet, [i for i in items if i not in tables], form, options, credited)
    if dropped := [item for item, answers in marked.items() if answers is None]:
        sheet.note("account.dropped", items=[shortened(item.name) for item in dropped])
        sheet.assign((column for item in dropped for column in item.columns), Role.ASIDE)
        items = [item for item in items if item not in dropped]
    if not items:
        raise InputError("reading.no_items")
    blank = math.nan if options.blanks == "missing" else 0.0
    lookups, answers = [], []
    for item in items:
        if found := marked.get(item):
            lookups.append((found.score_table(blank), found.chosen))
            answers.append(found if item.key and len(item.key.texts) < 3 else None)
        else:
            lookups.append((tables[item], item.column.codes))
            answers.append(_answers_given(item, tables[item]))
    values = _matrix(lookups)
    if tables:
        _settle_blanks(sheet, values, items, tables, options)
    _clear_the_absent(sheet, values)
    if credited:
        sat = ~np.isnan(values).all(axis=1)
        for place in (place for place, item in enumerate(items) if item in credited):
            values[sat, place] = np.fmax(1, np.fmax.reduce(values[:, place]))
        sheet.note("account.credited", items=[shortened(i.name) for i in items if i in credited])
    return Scored(items, values, answers)


def _clear_the_absent(sheet: Sheet, values: Floats) -> None:
    """A gradebook's formulas give zeros to a student whom another column calls absent."""
    absent = np.zeros(len(values), dtype=bool)
    for column in sheet.columns:
        if column.kind in (Kind.STATUS, Kind.OTHER, Kind.TOTAL):
            absent |= np.array([plain(text) in core.ABSENCE for text in column.texts])[column.codes]
    absent[absent] = np.fmax.reduce(values[absent], axis=1) == 0
    if absent.any():
        values[absent] = np.nan
        sheet.note("account.absent", rows=sheet.row_numbers(absent))


def _matrix(lookups: list[tuple[Floats, core.Codes]]) -> Floats:
    """Filled a block at a time, since writing a long column at once misses the cache."""
    values = np.empty((len(lookups[0][1]), len(lookups)))
    block = np.empty((len(lookups), min(_BLOCK_ROWS, len(values))))
    for start in range(0, len(values), _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        size = len(values[rows])
        for line, (table, codes) in zip(block, lookups, strict=True):
            table.take(codes[rows], out=line[:size], mode="wrap")
        values[rows] = block[:, :size].T
    return values


def _by_key(
    sheet: Sheet, items: list[Item], form: Column | None, options: Options, credited: set[Item]
) -> dict[Item, Answers | None]:
    missing = set(map(core.answer_form, options.missing))
    marked = {item: _mark(item, missing, item in credited) for item in items}
    kept = {item: answers for item, answers in marked.items() if answers}
    if not kept:
        return marked
    names = [shortened(item.name) for item in kept]
    core.check_key(list(kept.values()), names)
    _refuse_numbers(sheet, list(kept.values()))
    present = core.with_absences(list(kept.values()), form.codes if form else None)
    present = [
        answers if item.shown is None else core.only_for(answers, item.shown)
        for item, answers in zip(kept, present, strict=True)
    ]
    keys = [
        f"{name} {'*' if answers.everyone else shortened('|'.join(answers.right_options()))}"
        for name, answers in zip(names, present, strict=True)
    ]
    sheet.note("account.key", keys=keys)
    if several := [key for key in keys if "|" in key or key.endswith(" *")]:
        sheet.note("account.several_right", keys=several)
    unmet = [name for name, answers in zip(names, present, strict=True) if not answers.is_met()]
    if unmet:
        sheet.note("account.nobody_right", items=unmet)
    _count_unanswered(sheet, present, options)
    return marked | dict(zip(kept, present, strict=True))


def _refuse_numbers(sheet: Sheet, items: list[Answers]) -> None:
    """Scores or counts under a table of letters would pass for students who got nothing right."""
    numbers = np.zeros(len(sheet.body), dtype=np.int16)
    for item in items:
        is_number = np.array(
            [option.replace(".", "").isdigit() for option in item.options] + [False] * 2
        )
        if is_number.any() and not is_number[:-2][list(item.right)].any():
            numbers += is_number[item.chosen]
    rows = np.flatnonzero(numbers > max(2, 0.8 * len(items)))
    if rows.size:
        raise InputError("reading.numbers_for_answers", row=sheet.row_numbers(rows)[0])


def _mark(item: Item, missing: set[str], credited: bool) -> Answers | None:
    assert item.answer and item.key
    texts = ["" if missing and core.answer_form(t) in missing else t for t in item.answer.texts]
    keys = ["", "*"] if credited else item.key.texts
    if len(keys) < 3:
        return core.mark_answers(texts, item.answer.codes, keys[-1])
    # Each student drew another question, so only right and wrong compare.
    chosen = np.full(len(item.answer.codes), core.ABSENT, dtype=np.int32)
    for code, key in enumerate(keys):
        rows = np.flatnonzero(item.key.codes == code)
        part = Column.of(0, "", texts, item.answer.codes[rows])
        if found := core.mark_answers(part.texts, part.codes, key):
            chosen[rows] = np.where(found.chosen < 0, core.BLANK, found.scores())
    return Answers(("0", "…"), chosen, (False, True))


def _count_unanswered(sheet: Sheet, items: list[Answers], options: Options) -> None:
    blanks, answered = np.zeros((2, len(sheet.body)), dtype=np.int16)
    for item in items:
        blanks += item.chosen == core.BLANK
        answered += item.chosen >= 0
    count = int(blanks.sum())
    shares = (blanks / np.maximum(1, blanks + answered))[answered > 0]
    # When nearly everyone leaves many blank, they probably sat different forms.
    if options.blanks is None and len(shares) >= 10 and np.quantile(shares, 0.1) >= 0.2:
        raise InputError("reading.many_blanks", count=count)
    if count:
        left_out = options.blanks == "missing"
        sheet.note("account.unanswered_out" if left_out else "account.unanswered", count=count)
    if absent := len(items) * len(sheet.body) - count - int(np.sum(answered)):
        sheet.note("account.not_presented", count=absent)


def _answers_given(item: Item, table: Floats) -> Answers | None:
    """An export's answers, where the right ones are those that got the point."""
    if not (item.points and item.answer) or not np.isin(table[~np.isnan(table)], (0, 1)).all():
        return None
    scores = table[item.points.codes]
    found = core.mark_answers(item.answer.texts, item.answer.codes, "*")
    assert found
    shown = ~np.isnan(scores) if item.shown is None else ~np.isnan(scores) & item.shown
    answered = shown & (found.chosen >= 0)
    size = len(found.options)
    points = np.bincount(found.chosen[answered], scores[answered], size)
    right = 2 * points > np.bincount(found.chosen[answered], minlength=size)
    return core.only_for(replace(found, right=tuple(right.tolist()), everyone=False), shown)


def _settle_blanks(
    sheet: Sheet, values: Floats, items: list[Item], tables: dict[Item, Floats], options: Options
) -> None:
    seen = np.unique(np.concatenate(list(tables.values())))
    seen = seen[~np.isnan(seen)]
    blanks = sum(int(item.column.counts[np.isnan(t)].sum()) for item, t in tables.items())
    if not seen.size:
        raise InputError("reading.no_items")
    if blanks and options.blanks == "wrong":
        # Where only the right answers are marked, a blank row is a score of 0.
        sat = ~np.isnan(values).all(axis=1) | (len(seen) == 1)
        for place, item in enumerate(items):
            if item in tables and (len(seen) == 1 or not np.isnan(values[:, place]).all()):
                values[sat & np.isnan(values[:, place]), place] = 0
        sheet.note("account.blanks_wrong", count=blanks - int(np.isnan(values).sum()))
    elif blanks and len(seen) == 1 and options.blanks is None and len(tables) == len(items):
        raise InputError("reading.only_ones" if seen[0] else "reading.only_zeros")
    elif blanks:
        sheet.note("account.blanks", count=blanks)
    for place, item in enumerate(items):
        if item.shown is not None:
            values[~item.shown, place] = np.nan
    if not np.isin(seen, (0, 1)).all():
        _note_range(sheet, values, items, seen)


def _note_range(sheet: Sheet, values: Floats, items: list[Item], seen: Floats) -> None:
    odd = (values > 1) | (values < 0)
    if 0 < np.count_nonzero(odd) <= max(1, values.size // 200) and seen[0] <= 0:
        cells = np.argwhere(odd)[:9].tolist()
        places: list[Message] = [sheet.cell_place(row, items[i].column) for row, i in cells]
        sheet.note("account.stray_scores", places=places)
    else:
        are_digits = all(text.isdigit() for text in items[0].column.texts[1:2])
        could_be_options = are_digits and seen[0] == 1 and seen[-1] < 10 and not (seen % 1).any()
        key = "account.range_or_options" if could_be_options else "account.range"
        sheet.note(key, low=seen[0], high=seen[-1])
