"""A sheet's students, apart from its title, key, totals and notes."""

import re
from statistics import median

import numpy as np

from xlpsych.core import words
from xlpsych.core.answers import Codes
from xlpsych.core.arrays import Bools, Ints
from xlpsych.core.words import Kind
from xlpsych.readers.column import TEXT, Column, column_place, score_of
from xlpsych.readers.grid import Grid
from xlpsych.readers.layouts.fractions import with_fractions
from xlpsych.readers.options import Options
from xlpsych.readers.reading import Role
from xlpsych.readers.rows.headings import find_headings
from xlpsych.readers.rows.labels import label_rows
from xlpsych.readers.rows.summaries import unlabelled_summaries
from xlpsych.readers.sheet import Sheet
from xlpsych.text import InputError, Message, shortened

_NOTE = re.compile(r"[※*#`＊注(（]|notes?\b|source\b|.*[.。:：]$", re.IGNORECASE)
_FAR = 20  # rows
_CLASS = re.compile(r".{1,5}組|(class|period|section|group) \w{1,3}", re.IGNORECASE)


def frame(sheet: Sheet, options: Options) -> None:
    """Find the sheet's headings, key row and students, and cut it into columns."""
    if options.transpose or (options.transpose is None and _items_run_down(sheet.grid)):
        sheet.grid, sheet.digits = sheet.grid.transposed(), dict
        sheet.note("account.transposed")
    if options.corrections:
        _correct(sheet, options.corrections)
    grid = sheet.grid
    headings, start = find_headings(sheet, options.heading_row)
    _check_one_table(grid, headings, start)
    first = _first_cells(grid.codes)
    label_rows(sheet, headings, first, options)
    is_student = first > 0
    is_student[[number - grid.top for number in sheet.row_roles]] = False
    above = np.flatnonzero(is_student[:start]) + grid.top
    sheet.row_roles.update(dict.fromkeys(above.tolist(), Role.ASIDE))
    is_student[:start] = False
    sheet.body = np.flatnonzero(is_student)
    if not len(sheet.body):
        raise InputError("reading.no_students")
    sheet.set_rows_aside(_repeated_headings(sheet, first), Role.HEADING)
    sheet.set_rows_aside(_small_tables(sheet))
    sheet.set_rows_aside(_notes(sheet))
    sheet.set_rows_aside(_spare_rows(sheet, headings))
    sheet.set_rows_aside(unlabelled_summaries(grid, sheet.body), Role.TOTAL)
    _check_lengths(sheet, headings)
    body = sheet.body
    rows = slice(body[0], body[-1] + 1) if body[-1] - body[0] < len(body) else body
    columns = [
        Column.of(grid.texts, grid.codes[rows, index], grid.left + index, heading, grid.lettered)
        for index, heading in enumerate(headings)
    ]
    sheet.columns = with_fractions(columns)
    for role, key in ((Role.ASIDE, "account.rows_aside"), (Role.TOTAL, "account.total_rows")):
        if numbers := sorted(row for row, found in sheet.row_roles.items() if found is role):
            sheet.note(key, rows=numbers)


def _correct(sheet: Sheet, cells: tuple[tuple[int, int, str], ...]) -> None:
    grid, notes = sheet.grid, []
    for row, column, new in cells:
        old = grid.row(row - grid.top)[column - grid.left]
        where = Message("common.row", number=row), column_place(column, grid.lettered)
        place = Message("common.cell", row=where[0], column=where[1])
        notes.append(
            Message("account.correction", place=place, old=shortened(old), new=shortened(new))
        )
    sheet.grid = grid.corrected(cells)
    sheet.note("account.corrected", cells=notes)


def _items_run_down(grid: Grid) -> bool:
    """Whether the first column names items, as Q1, Q2..., and no row near the top does."""

    def names(codes: Codes) -> int:
        return sum(words.names_an_item(grid.texts[code]) for code in set(codes[:60].tolist()))

    column = grid.codes[:60, np.argmax(grid.codes[:60].any(axis=0))]
    is_list = names(column) >= max(3, 0.5 * np.count_nonzero(column))
    down = [words.row_label(grid.texts[code]) for code in column[:4].tolist()]
    if down[1:] == ["1", "2", "3"] and words.ITEM_WORD.fullmatch(down[0]):
        across = [cell for cell in grid.row(0) if cell][1:]
        is_list = across[:3] != down[1:] and not any(map(words.heading_kind, across[:3]))
    return bool(is_list and grid.shape[1] > 3 and all(names(row) < 2 for row in grid.codes[:10]))


def _check_one_table(grid: Grid, headings: list[str], start: int) -> None:
    """Two classes side by side repeat their headings over other students."""
    seen: dict[tuple[str, ...], int] = {}
    for place, heading in enumerate(headings):
        run = tuple(headings[place : place + 3])
        if len(set(run)) == 3 and words.heading_kind(heading) in (*words.IDS, Kind.NAME):
            first = seen.setdefault(run, place)
            if (grid.codes[start:, place] != grid.codes[start:, first])[:3].sum() == 3:
                raise InputError(
                    "reading.table_beside", column=column_place(grid.left + place, grid.lettered)
                )


def _first_cells(codes: Codes) -> Codes:
    first = codes[:, 0].copy()
    if (empty := np.flatnonzero(first == 0)).size:
        first[empty] = codes[empty, (codes != 0)[empty].argmax(axis=1)]
    return first


def _repeated_headings(sheet: Sheet, first: Codes) -> Bools:
    """Classes pasted one below another bring their headings along."""
    repeated = np.zeros(len(sheet.body), dtype=bool)
    if sheet.heading_row is not None:
        heading = sheet.grid.codes[sheet.heading_row]
        is_word = words.heading_kind(sheet.grid.texts[first[sheet.heading_row]])
        for person in np.flatnonzero(first[sheet.body] == first[sheet.heading_row]):
            repeated[person] = (sheet.grid.codes[sheet.body[person]] == heading).all()
            if is_word and not repeated[person]:
                raise InputError("reading.second_table", row=sheet.row_numbers()[person])
    return repeated


def _after_gaps(body: Ints) -> Ints:
    return np.flatnonzero(np.diff(body) > 1) + 1


def _small_tables(sheet: Sheet) -> Bools:
    """Narrow rows that stand apart at the foot, and begin with cells that no student has."""
    codes, body = sheet.grid.codes, sheet.body
    found = np.zeros(len(body), dtype=bool)
    for start in _after_gaps(body)[-8:].tolist():
        half = median(np.count_nonzero(above := codes[body[:start][:200]], axis=1).tolist()) / 2
        # The row before may be their heading, if it has a word such as "count".
        rest = codes[np.r_[body[start] - 1, body[start:][:200]]]
        widths = np.count_nonzero(rest, axis=1)
        if 1 < widths[1:].max() <= half:
            lead = rest[np.argmax((widths > 1) & (widths <= half))]
            found[start:] |= not np.isin(lead[lead > 0], above).any()
    return found


def _spare_rows(sheet: Sheet, headings: list[str]) -> Bools:
    """A printed roster runs on past the last student: numbers with no name and no score."""
    kinds = [words.heading_kind(heading) for heading in headings]
    names = [place for place, kind in enumerate(kinds) if kind is Kind.NAME]
    spare = np.zeros(len(sheet.body), dtype=bool)
    if sheet.grid.codes[sheet.body[:3]][:, names].any():
        own = names + [place for place, kind in enumerate(kinds) if kind is None]
        in_use = np.count_nonzero(sheet.grid.codes[sheet.body[-200:]][:, own], axis=1)
        spare[len(spare) - np.argmax(in_use[::-1] > 0) :] = True
    return spare


def _notes(sheet: Sheet) -> Bools:
    """A rule under the headings, a class's title, and lone texts or stray cells under the table."""
    grid, body = sheet.grid, sheet.body
    notes = np.zeros(len(body), dtype=bool)
    if len(body) > 1 and sheet.heading_row is not None:
        notes[0] = all(re.fullmatch("[-:]*", cell) for cell in grid.row(body[0]))
    for person in _after_gaps(body)[:100]:
        notes[person] = bool(_CLASS.fullmatch("\t".join(filter(None, grid.row(body[person])))))
    for person in range(len(body) - 1, max(0, len(body) - 30), -1):
        cells = [cell for cell in grid.row(body[person]) if cell]
        if len(cells) > 1:
            break
        gap = body[person] - body[person - 1]
        notes[person:] |= gap > (1 if score_of(cells[0]) == TEXT else _FAR)
        notes[person] |= not grid.codes[: body[person], grid.codes[body[person]].argmax()].any()
        notes[person] |= bool(_NOTE.match(cells[0])) or len(cells[0]) > 40
    return notes


def _check_lengths(sheet: Sheet, headings: list[str]) -> None:
    """A separator too many or too few moves answers to other items."""
    grid = sheet.grid
    if grid.lengths is None:
        return
    lengths = grid.lengths[sheet.body]
    usual = int(np.argmax(np.bincount(lengths)))
    if sheet.heading_row is not None:
        named = int(grid.lengths[sheet.heading_row])
        is_anchored = words.heading_kind(headings[0]) or not headings[0]
        usual = max(usual, named) if is_anchored else named
    longer = np.flatnonzero(grid.codes[sheet.body, usual:].any(axis=1))
    if longer.size:
        row, found = sheet.row_numbers(longer)[0], int(lengths[longer[0]])
        raise InputError("reading.long_row", row=row, found=found, usual=usual)
    shorter = lengths < min(usual, grid.shape[1])
    is_last = sheet.body[-1] == len(grid.lengths) - 1
    if grid.ends_in_mid_line and is_last and shorter[-1] and not shorter[:-1].any():
        raise InputError("files.cut_short", row=sheet.row_numbers()[-1])
    if shorter.any():
        sheet.note("account.short_rows", rows=sheet.row_numbers(shorter))
