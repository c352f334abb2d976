"""A sheet while it is being read: its students' rows, its columns, and what is known of them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from xlpsych.cells.column import CodedColumn, cell_place, column_letters, column_number
from xlpsych.cells.grid import Grid
from xlpsych.cells.words import Kind, row_label
from xlpsych.core.arrays import Bools, Ints
from xlpsych.core.names import plain
from xlpsych.readers.options import NONE, Choice
from xlpsych.readers.reading import Role, View, ViewItem
from xlpsych.text import InputError, Message, shortened

_SEARCHED = 200  # cells, for two that differ


class NoTable(InputError):
    """The sheet has no students."""


@dataclass(frozen=True, eq=False)
class Item:
    """An item's columns: the points given, the answer, the right answer, as the layout has them.

    `most` is an export's points for a right answer, and `worth` those in a row or key column of
    points. `shown` says who was presented the item.
    """

    name: str
    points: CodedColumn | None = None
    answer: CodedColumn | None = None
    key: CodedColumn | None = None
    most: float | None = None
    shown: Bools | None = None
    section: str = ""  # as the key gives it
    worth: float | None = None
    is_changed: bool = False  # in its key or points, so that the file's total need not agree

    @property
    def columns(self) -> list[CodedColumn]:
        return [column for column in (self.points, self.answer, self.key) if column]

    @property
    def column(self) -> CodedColumn:
        column = self.points or self.answer or self.key
        assert column
        return column


def item_span(items: Iterable[Item]) -> range:
    """The numbers of the file's columns from the items' first to their last."""
    places = [column.number for item in items for column in item.columns if column.number]
    return range(min(places), max(places) + 1) if places else range(0)


@dataclass(eq=False)
class SourceSheet:
    """`body` indexes the grid's rows of students; the roles go by the file's numbers."""

    grid: Grid
    file: str = ""
    title: str = ""
    titles: tuple[str, ...] = ()
    given_items: bool = False  # whether the file says that every column after the first is one
    needs_key: bool = False  # whether its layout has shown that even numbers are answers
    is_sideways: bool = False  # whether its layout has shown that the students run across
    digits: Callable[[], dict[int, int]] = dict  # finds the columns shown with leading zeros
    heading_row: int | None = None
    key_row: int | None = None
    students: tuple[int, ...] = ()  # the numbers of rows that the user says are students'
    body: Ints = field(default_factory=lambda: np.arange(0))
    columns: list[CodedColumn] = field(default_factory=list)
    kept: list[CodedColumn] = field(default_factory=list)  # those that the user says are items
    column_roles: dict[int, Role] = field(default_factory=dict)
    row_roles: dict[int, Role] = field(default_factory=dict)
    account: list[Message] = field(default_factory=list)
    items: tuple[ViewItem, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.file} [{self.title}]" if len(self.titles) > 1 else self.file

    def view(self) -> View:
        roles = dict(self.column_roles), dict(self.row_roles)
        heading = None if self.heading_row is None else self.heading_row + self.grid.top
        return View(self.file, self.title, self.titles, self.grid, *roles, heading, self.items)

    def trial(self) -> "SourceSheet":
        """A copy to try things on."""
        return replace(self, account=[], column_roles=dict(self.column_roles), row_roles={})

    def note(self, key: str, /, **values: object) -> None:
        self.account.append(Message(key, **values))

    def row_numbers(self, persons: Ints | Bools | slice = slice(None)) -> list[int]:
        return (self.body[persons] + self.grid.top).tolist()

    def summary_row(self, label: re.Pattern[str], columns: Iterable[CodedColumn]) -> list[str]:
        """These columns' cells in the first row of totals or points with that label, if any."""
        for number in sorted(row for row, role in self.row_roles.items() if role is Role.TOTAL):
            row = self.grid.row(number - self.grid.top)
            if any(label.fullmatch(row_label(cell)) for cell in row):
                return [row[column.number - self.grid.left] for column in columns]
        return []

    def cell_place(self, person: int, column: CodedColumn) -> Message:
        return cell_place(int(self.body[person]) + self.grid.top, column.place)

    def column_question(self, key: str, column: CodedColumn, **values: object) -> InputError:
        """A question that shows two of the cells, and whose answers name the column."""
        names = [column_letters(column.number)] * column.lettered + [str(column.number)]
        letter = next((name for name in names if self._one(name) is column), column.heading)
        first = dict.fromkeys(column.codes[column.codes > 0][:_SEARCHED].tolist())
        cells = [shortened(column.texts[code]) for code in first][:2]
        return InputError(
            key, column=column.place, cells=cells, letter=letter, number=column.number, **values
        )

    def row_question(self, index: int) -> InputError:
        """Whether a row of the grid is a student's."""
        cells = [shortened(cell) for cell in self.grid.row(index) if cell][:3]
        return InputError("reading.student_or_not", row=index + self.grid.top, cells=cells)

    def assign(self, columns: Iterable[CodedColumn | None], role: Role) -> None:
        self.column_roles.update((column.number, role) for column in columns if column)

    def free(self, *kinds: Kind) -> list[CodedColumn]:
        """The columns with no role yet; with `kinds`, those so headed, in that order of kinds."""
        free = [column for column in self.columns if column.number not in self.column_roles]
        return [c for kind in kinds for c in free if c.kind is kind] if kinds else free

    def set_rows_aside(self, unwanted: Bools, role: Role = Role.ASIDE, why: str = "") -> None:
        if self.students:
            unwanted = unwanted & ~np.isin(self.body + self.grid.top, self.students)
        if not unwanted.any():
            return
        if why:
            self.note(why, rows=self.row_numbers(unwanted))
        self.row_roles.update(dict.fromkeys(self.row_numbers(unwanted), role))
        kept = np.flatnonzero(~unwanted)
        if not kept.size:
            raise NoTable("reading.no_students")
        self.keep_rows(kept)

    def keep_rows(self, kept: Ints) -> None:
        self.body = self.body[kept]
        self.columns = [column.take(kept) for column in self.columns]

    def choose(self, choices: Iterable[Choice | None]) -> list[CodedColumn]:
        """The columns that the user names, each once."""
        named = (choice for choice in choices if choice is not None and choice != NONE)
        return list(dict.fromkeys(column for choice in named for column in self._named(choice)))

    def _named(self, choice: Choice) -> list[CodedColumn]:
        if column := self._one(choice):
            return [column]
        text = plain(str(choice))
        if len(parts := re.split("[,、]", text)) > 1:
            return self.choose(part for part in parts if part)
        for dash in re.finditer("[:~-]", text):
            ends = [self._one(text[: dash.start()]), self._one(text[dash.end() :])]
            if ends[0] and ends[1]:
                first, last = sorted(self.columns.index(end) for end in ends if end)
                return self.columns[first : last + 1]
        headings = [column.name for column in self.columns]
        raise InputError("reading.no_such_column", choice=shortened(str(choice)), headings=headings)

    def _one(self, choice: Choice) -> CodedColumn | None:
        if isinstance(choice, str):
            text = " ".join(plain(choice).split())
            for column in self.columns:
                if text and column.word == text:
                    return column
            if re.fullmatch("[a-z]{1,3}", text):
                choice = column_number(text)
            elif re.fullmatch("[0-9]{1,5}", text):
                choice = int(text)
        return next((column for column in self.columns if column.number == choice), None)
