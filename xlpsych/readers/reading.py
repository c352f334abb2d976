"""What a reading hands over: the scores, the people, the account, and a view of each sheet."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

import numpy as np

from xlpsych.core.answers import Answers
from xlpsych.core.arrays import Ends, Ints
from xlpsych.core.responses import Responses
from xlpsych.readers.column import column_place
from xlpsych.readers.grid import Grid
from xlpsych.text import InputError, Message

if TYPE_CHECKING:
    from xlpsych.readers.anchors import StoredScale

T = TypeVar("T")
_ABOUT = "files.about"


class Role(StrEnum):
    ID = "id"
    NAME = "name"
    GROUP = "group"
    FORM = "form"
    ITEM = "item"
    ANSWER = "answer"
    KEY = "key"
    TOTAL = "total"
    HEADING = "heading"
    ASIDE = "aside"


@dataclass(frozen=True, eq=False)
class View:
    """A sheet as it was understood. Roles go by the file's numbers; students' rows have none."""

    name: str
    sheet: str
    sheets: tuple[str, ...]
    grid: Grid
    columns: Mapping[int, Role]
    rows: Mapping[int, Role]


class Lettered(Responses):
    """Responses whose columns the user knows by their letters."""

    def item_place(self, item: int) -> Message:
        assert self.columns and self.items
        return column_place(self.columns[item], True, self.items[item])


class Scoring(NamedTuple):
    """The ends that an item is reversed between, and its full points if they count as 1."""

    reversal: Ends | None = None
    full: float | None = None


@dataclass(frozen=True)
class Coding:
    """How cells became scores: the labels' worth, and the items that are not scored as typed."""

    labels: Mapping[str, float] = field(default_factory=dict)
    items: Mapping[str, Scoring] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Reading:
    """`names`, `groups` and `forms` have an entry per person, and `answers` one per item."""

    responses: Responses
    names: Sequence[str] | None
    groups: Sequence[str] | None
    forms: Sequence[str] | None
    answers: tuple[Answers | None, ...]
    account: tuple[Message, ...]
    views: tuple[View, ...]
    coding: Coding = field(default_factory=Coding)
    anchors: Sequence["StoredScale"] = ()

    def noting(self, key: str, /, **values: object) -> "Reading":
        return replace(self, account=(*self.account, Message(key, **values)))

    def of_persons(self, kept: Ints) -> "Reading":
        old = self.responses
        rows = slice(len(kept)) if np.array_equal(kept, np.arange(len(kept))) else kept  # no copy
        return replace(
            self,
            responses=replace(
                old,
                values=old.values[rows],
                persons=_pick(old.persons, kept),
                rows=_pick(old.rows, kept),
            ),
            names=_pick(self.names, kept),
            groups=_pick(self.groups, kept),
            forms=_pick(self.forms, kept),
            answers=tuple(
                item and replace(item, chosen=item.chosen[rows]) for item in self.answers
            ),
        )

    def of_items(self, kept: Ints) -> "Reading":
        old = self.responses
        responses = replace(
            old,
            values=np.ascontiguousarray(old.values[:, kept]),
            items=_pick(old.items, kept),
            columns=_pick(old.columns, kept),
        )
        return replace(self, responses=responses, answers=tuple(self.answers[i] for i in kept))


class ReadingError(InputError):
    """A refusal, with the sheets as far as they were understood, so that a page can show them."""

    def __init__(self, message: Message, views: tuple[View, ...]) -> None:
        super().__init__(message.key, **dict(message.values))
        self.views = views


class _Viewed(Protocol):
    def view(self) -> View: ...


@contextmanager
def showing(sheets: Sequence[_Viewed]) -> Iterator[None]:
    """Attach the views of `sheets`, as they stand by then, to a refusal."""
    try:
        yield
    except InputError as error:
        raise ReadingError(error.message, tuple(sheet.view() for sheet in sheets)) from None


@contextmanager
def about(name: str) -> Iterator[None]:
    """Put the file's name before a refusal."""
    try:
        yield
    except InputError as error:
        if name and (error.message.key, dict(error.message.values).get("name")) != (_ABOUT, name):
            error.message = Message(_ABOUT, name=name, message=error.message)
        raise


def _pick(values: Sequence[T] | None, kept: Ints) -> list[T] | None:
    return None if values is None else [values[index] for index in kept.tolist()]
