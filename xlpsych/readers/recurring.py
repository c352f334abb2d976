"""Sheets on which students have several rows, as with raters or attempts that no heading names."""

from itertools import permutations

import numpy as np

from xlpsych.cells.column import CodedColumn, combinations
from xlpsych.cells.words import IDS, Kind
from xlpsych.core.arrays import Ints
from xlpsych.readers.attempts import repeated_ids
from xlpsych.readers.papers import LONGEST_SEAT
from xlpsych.readers.raters.columns import filled_down
from xlpsych.readers.reading import Role
from xlpsych.readers.scoring import FoundTest
from xlpsych.readers.sheet import item_span
from xlpsych.text import InputError, shortened

MANY = 0.2  # of the students; fewer have sent a form twice or mistyped an ID, and are reported
FEWEST_RECURRING = 3  # students
ROWS_EACH = 1.5  # at least, for a column with an unknown heading to be taken for the students
MOST_TRIED = 8  # columns beside the items
_OF_PEOPLE = (None, Kind.NAME, *IDS)


def ask_about_recurring(test: FoundTest) -> None:
    """Counting each row as a student would be wrong, and only the user knows what is right."""
    sheet = test.sheet
    if test.options.attempts or sheet.given_items:  # in Winsteps, persons may share a label
        return
    among = item_span(test.items)
    beside = [c for c in sheet.columns if c.filled and c.number not in among]
    beside = [c for c in beside if c.kind in (*_OF_PEOPLE, Kind.TRAIT)][:MOST_TRIED]
    raters = [c for c in beside if c.kind not in IDS[:3] and len(c.texts) > 2 and not c.is_varied]
    own = [c for c in sheet.columns if sheet.column_roles.get(c.number) is Role.ID]
    own = own or [c for c in beside if sheet.column_roles.get(c.number) is Role.NAME]
    if test.options.id_column is None and not any(map(_names_each_row, own)):
        _ask_about_crossing(test, [c for c in beside if c.kind in _OF_PEOPLE], raters, own)
    if len(recurring := _recurring(test)) < FEWEST_RECURRING:
        return
    students = len(sheet.body) - sum(len(rows) - 1 for rows in recurring)
    if len(recurring) > MANY * students or any(_tells_apart(c, recurring) for c in raters):
        first, second = sheet.row_numbers(np.array(recurring[0][:2]))
        name = shortened((test.people.ids or [])[recurring[0][0]])
        raise InputError(
            "raters_reading.recurring", count=len(recurring), name=name, row=first, other=second
        )


def _names_each_row(ids: CodedColumn) -> bool:
    """As IDs do, and unlike numbers that only count the rows."""
    return ids.is_varied and ids.span != (1, len(ids.codes))


def _recurring(test: FoundTest) -> list[list[int]]:
    """The rows of each student who has several. Names and classes tell seat numbers apart."""
    people = test.people
    if not (repeats := repeated_ids(ids := people.ids or [])):
        return []
    has_class = any(c.kind is Kind.CLASS for c in _in_role(test, Role.GROUP))
    has_names = any(c.is_varied for c in _in_role(test, Role.NAME))
    marks = [people.groups if has_class else None, people.names if has_names else None]
    present = np.any([item.column.codes > 0 for item in test.items], axis=0)
    students: dict[tuple[object, ...], list[int]] = {}
    for number, rows in enumerate(repeats):
        is_seat = ids[rows[0]].isdecimal() and len(ids[rows[0]]) <= LONGEST_SEAT
        telling = [cells for cells in marks[not is_seat :] if cells]
        for row in (row for row in rows if present[row]):
            students.setdefault((number, *(cells[row] for cells in telling)), []).append(row)
    return [rows for rows in students.values() if len(rows) > 1]


def _in_role(test: FoundTest, role: Role) -> list[CodedColumn]:
    return [c for c in test.sheet.columns if test.sheet.column_roles.get(c.number) is role]


def _tells_apart(column: CodedColumn, recurring: list[list[int]]) -> bool:
    return all(len(set(column.codes[rows].tolist()) - {0}) == len(rows) for rows in recurring)


def _ask_about_crossing(
    test: FoundTest, people: list[CodedColumn], raters: list[CodedColumn], own: list[CodedColumn]
) -> None:
    """Where a longer and a shorter list of names cross, and the longer is not the `own` IDs."""
    size = len(test.sheet.body)
    for students, rater in permutations(dict.fromkeys([*people, *raters]), 2):
        count, each = len(students.texts) - 1, len(rater.texts) - 1
        if students in own or students not in people or rater not in raters:
            continue
        if not (max(each, FEWEST_RECURRING) <= count <= size / ROWS_EACH <= count * each):
            continue
        filled = filled_down(students, [rater])
        if filled.filled == rater.filled == size == combinations([filled, rater]):
            rows: Ints = np.flatnonzero(filled.codes == filled.counts.argmax())
            first, second = test.sheet.row_numbers(rows[:2])
            raise InputError(
                "raters_reading.recurring_in",
                place=students.place,
                name=shortened(filled.texts[filled.codes[rows[0]]]),
                row=first,
                other=second,
            )
