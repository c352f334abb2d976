"""A sheet's items, each with its key where there is one."""

import re
from collections import Counter
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace

import numpy as np

from xlpsych.cells.answers import KEY_LABEL, answer_form
from xlpsych.cells.column import CodedColumn
from xlpsych.cells.values import TEXT, score_of
from xlpsych.cells.words import IDS, POINTS_ROW, TEACHER, Kind, row_label, stem
from xlpsych.readers.keys import Key
from xlpsych.readers.layouts import exported_items
from xlpsych.readers.layouts.by_hand import item_columns
from xlpsych.readers.layouts.margins import without_totals
from xlpsych.readers.layouts.named import settle_plain_export
from xlpsych.readers.options import Options
from xlpsych.readers.people import reserve
from xlpsych.readers.reading import Role
from xlpsych.readers.sheet import Item, SourceSheet
from xlpsych.text import InputError, shortened

_POINTS_LABEL = re.compile(f"{POINTS_ROW.pattern}|max|marks|worth")


def find_items(sheet: SourceSheet, options: Options, key: Key | None) -> list[Item]:
    untouched = sheet.trial()
    items = exported_items(sheet, options, key is not None)
    if not items and key is None and sheet.key_row is None and options.key_row is None:
        _find_unlabelled_key(sheet)
    if items:
        items = _chosen_among(sheet, items, options)
        used = {column.number for item in items for column in item.columns}
        items += [Item(c.heading, answer=c) for c in sheet.kept if c.number not in used]
    else:
        reserve(sheet, options)
        settle_plain_export(sheet, options)
        columns = _columns(sheet, options, key)
        is_told = sheet.given_items and options.blanks is None  # to Winsteps, a blank was not given
        items = [Item(c.heading, answer=c, shown=c.codes > 0 if is_told else None) for c in columns]
    in_row = sheet.summary_row(_POINTS_LABEL, (item.column for item in items))
    items = _with_points(items, in_row)
    if key and items:
        answers, points = _from_key(untouched, items, options, key)
        items = keyed_items(sheet, _with_points(items, points), _counted(answers, points or in_row))
        sheet.note("account.key_file", name=key.source)
    elif sheet.key_row is not None and items:
        row = sheet.grid.row(sheet.key_row)
        answers = [row[item.column.number - sheet.grid.left] for item in items]
        items = keyed_items(sheet, items, _counted(answers, in_row))
        sheet.note("account.key_row", row=sheet.key_row + sheet.grid.top)
    elif sheet.needs_key and items:
        first = items[0].column
        raise InputError("reading.needs_key", place=first.place, text=shortened(first.texts[-1]))
    sheet.assign((item.answer for item in items), Role.ANSWER)
    sheet.assign((item.column for item in items), Role.ITEM)
    sheet.assign((item.key for item in items if item.key and item.key.number), Role.KEY)
    return _named(items)


def _from_key(
    sheet: SourceSheet, items: list[Item], options: Options, key: Key
) -> tuple[list[str], list[str]]:
    """Each item's right answer and points."""
    names = [item.name for item in items]
    typed, key = key, key.fitted(len(items))
    points = replace(key, answers=key.points or [""] * len(key.answers), label="")
    if answers := key.by_name(names):
        return answers, points.by_name(names) or []
    # A key that goes by order may also cover the items that the user leaves out.
    if len(items) < len(key.answers) and (options.ignore_columns or options.item_columns):
        with suppress(InputError):
            whole = find_items(sheet, replace(options, ignore_columns=(), item_columns=()), typed)
            known = {
                i.answer.number: (i.key.texts[-1], str(i.worth or ""))
                for i in whole
                if i.answer and i.key
            }
            cells = [known.get((item.answer or item.column).number, ("", "")) for item in items]
            return [answer for answer, _ in cells], [worth for _, worth in cells]
    return key.in_order(names), points.in_order(names) if key.points else []


def _counted(answers: list[str], points: list[str]) -> list[str]:
    """The key, leaving out the items that the teacher has made worth nothing."""
    worth = [*map(score_of, points)]
    if not any(0 < own < TEXT for own in worth):
        return answers
    return [
        "-" if answer and own == 0 else answer for answer, own in zip(answers, worth, strict=True)
    ]


def _with_points(items: list[Item], cells: list[str]) -> list[Item]:
    points = map(score_of, cells or [""] * len(items))
    return [replace(i, worth=p) if 0 < p < TEXT else i for i, p in zip(items, points, strict=True)]


def named_items(sheet: SourceSheet, items: list[Item], choices: tuple[int | str, ...]) -> list[int]:
    """The places of the items that the user names, by an item's name or by its columns."""
    if not choices:
        return []
    places = {answer_form(item.name): index for index, item in enumerate(items)}
    found = []
    for choice in choices:
        parts = _names_in(str(choice), places)
        if isinstance(choice, str) and all(part in places for part in parts):
            found += [places[part] for part in parts]
            continue
        numbers = {column.number for column in sheet.choose([choice])}
        own = [i for i, item in enumerate(items) if numbers & {c.number for c in item.columns}]
        if not own:
            raise InputError("reading.not_an_item", choice=shortened(str(choice)))
        found += own
    return sorted(set(found))


def _names_in(choice: str, known: Container[str]) -> list[str]:
    """A list has commas, and so may one name."""
    parts = [choice] if answer_form(choice) in known else choice.split(",")
    return [*map(answer_form, parts)]


def _chosen_among(sheet: SourceSheet, items: list[Item], options: Options) -> list[Item]:
    if options.item_columns:
        items = [items[place] for place in named_items(sheet, items, options.item_columns)]
    # An export's item may have a name that no column has.
    names = {answer_form(item.name) for item in items}
    by_name = tuple(
        choice
        for choice in options.ignore_columns
        if isinstance(choice, str) and names.issuperset(_names_in(choice, names))
    )
    dropped = [items[place] for place in named_items(sheet, items, by_name)]
    columns = tuple(choice for choice in options.ignore_columns if choice not in by_name)
    reserve(sheet, replace(options, ignore_columns=columns))
    return [
        item
        for item in items
        if item not in dropped and not any(c.number in sheet.column_roles for c in item.columns)
    ]


def _columns(sheet: SourceSheet, options: Options, key: Key | None) -> list[CodedColumn]:
    free = sheet.free()
    if options.item_columns:
        chosen = sheet.choose([*options.item_columns, *options.keep_columns])
        return [column for column in chosen if column.number not in sheet.column_roles]
    if sheet.given_items:
        return [column for column in free if column is not sheet.columns[0]]
    others = [column for column in free if column.kind not in (*IDS, Kind.NAME)]
    if key and (answers := key.by_name([column.heading for column in others])):
        _refuse_unlisted(others, answers, key)
        return [column for column, answer in zip(others, answers, strict=True) if answer]
    if key:
        return _as_many_as(key, item_columns(sheet, keyed=True))
    if sheet.key_row is None:
        return item_columns(sheet, keyed=False)
    return _under_the_key(sheet, sheet.key_row, others)


def _refuse_unlisted(columns: list[CodedColumn], answers: list[str], key: Key) -> None:
    """A key that stops short would make a shorter test. An empty cell leaves an item out."""
    listed = replace(key, answers=["listed"] * len(key.answers)).by_name(
        [c.heading for c in columns]
    )
    stems = {
        stem(column.heading) for column, answer in zip(columns, answers, strict=True) if answer
    }
    options = set(map(answer_form, key.answers))
    unlisted = [
        column
        for column, is_listed in zip(columns, listed or (), strict=True)
        if not is_listed
        and stem(column.heading) in stems - {None}
        and 2 * len(options.intersection(map(answer_form, column.texts[1:20]))) >= len(column.texts)
    ]
    if unlisted:
        raise InputError("reading.key_lacks", name=key.source, items=[c.name for c in unlisted])


def _as_many_as(key: Key, columns: list[CodedColumn]) -> list[CodedColumn]:
    """Without the leading columns, such as a class, that hold none of the options of the rest."""
    for start, column in enumerate(columns):
        fitted = key.fitted(len(columns) - start)
        if len(columns) - start == len(fitted.answers):
            return columns[start:]
        options = {answer_form(text) for text in (*fitted.answers, key.label) if text}
        options.update(answer_form(text) for text in columns[-1].texts[1:20])
        if column.is_named_as_item or not options.isdisjoint(map(answer_form, column.texts)):
            return columns[start:]
    return columns


def _under_the_key(
    sheet: SourceSheet, key_row: int, others: list[CodedColumn]
) -> list[CodedColumn]:
    row = sheet.grid.row(key_row)
    cells = {column: row[column.number - sheet.grid.left] for column in others}
    label = sheet.grid.left + next((index for index, cell in enumerate(row) if cell), 0)
    is_labelled = KEY_LABEL.fullmatch(row_label(row[label - sheet.grid.left]))
    keyed = [c for c in others if cells[c] and not (is_labelled and c.number == label)]
    unheaded = [column for column in keyed if column.kind is None] or keyed
    keyed = [c for c in keyed if unheaded[0].number <= c.number <= unheaded[-1].number]
    # Under a total, the key row holds the full marks.
    keyed = [column for column in keyed if column.kind is not Kind.TOTAL or not column.holds_scores]
    return without_totals(sheet, {column: cells[column] for column in keyed})


def _find_unlabelled_key(sheet: SourceSheet) -> None:
    """The only row without an id, right under the headings, is no student's."""
    who = [c for c in sheet.free(*IDS, Kind.NAME) if c.filled]
    if not who or len(sheet.body) < 4 or sheet.row_numbers(slice(1))[0] in sheet.students:
        return
    cells = [c for c in sheet.columns if c.kind is None and c.codes[0]]
    row = sheet.row_numbers(slice(1))[0]
    first, second = (who[0].texts[code] for code in who[0].codes[:2])
    # An OMR scanner's first sheet is often the key, under an id that nobody has, and a form's
    # first response the teacher's own.
    is_dummy = re.fullmatch("0{3,}|9{4,}", first) and second.lstrip("0") != "1"
    is_dummy = is_dummy or (TEACHER.fullmatch(row_label(first)) and first != second)
    if is_dummy and not any(0 in column.scores for column in cells if column.holds_scores):
        raise InputError("reading.key_or_student", row=row)
    if any(c.codes[0] for c in who) or who[0].counts[0] > 1:
        return
    is_first = np.arange(len(sheet.body)) == 0
    if cells and not any(column.holds_scores for column in cells):
        sheet.key_row = row - sheet.grid.top
        sheet.set_rows_aside(is_first, Role.KEY)
    elif all(column.values()[0] >= column.span[1] for column in cells):
        raise sheet.row_question(row - sheet.grid.top)  # full marks, or a perfect student
    elif not all(np.isin(c.numbers, (0, 0.5, 1)).all() for c in cells if c.holds_scores):
        raise InputError("reading.key_or_student", row=row)


def keyed_items(sheet: SourceSheet, items: list[Item], answers: list[str]) -> list[Item]:
    """A key overrules the points that an export gave; an item without one keeps them."""
    everyone = np.ones(len(sheet.body), dtype=np.uint8)
    keyed = []
    for item, answer in zip(items, answers, strict=True):
        if answer:
            key = CodedColumn(["", answer], everyone, np.array([0, len(everyone)]))
            shown = ~np.isnan(item.points.values()) if item.points and item.answer else item.shown
            given = item.most or (item.points.span[1] if item.points else 0)
            worth = item.worth or (given if given > 0 else None)
            answer_column = item.answer or item.points
            rekeyed = Item(item.name, None, answer_column, key, shown=shown, worth=worth)
            keyed.append(replace(rekeyed, is_changed=bool(item.points or item.key)))
        elif item.points or item.key:
            keyed.append(item)
    return keyed


def _named(items: list[Item]) -> list[Item]:
    """Every item gets a name of its own."""
    seen: Counter[str] = Counter()
    named = []
    for number, item in enumerate(items, 1):
        name = item.name or f"Q{number}"
        seen[name] += 1
        name = name if seen[name] == 1 else f"{name} ({seen[name]})"
        named.append(item if name == item.name else replace(item, name=name))
    return named
