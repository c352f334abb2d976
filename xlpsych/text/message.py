"""Messages and refusals that know their key and values but not yet their language."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from string import Formatter
from typing import Any, NamedTuple

from xlpsych.text.host import Host, current_host
from xlpsych.text.language import LANGUAGES, current_language, use_language
from xlpsych.text.place import At, Place
from xlpsych.text.remedies import REMEDIES, filled

LONGEST_LIST = 8
LONGEST_QUOTE = 40
# Japanese has one set of words for tests and another for questionnaires.
SURVEY_TERMS = (
    ("受験者", "回答者"),
    ("解答", "回答"),
    ("能力", "特性値"),
    ("実力", "本来の値"),
    ("テスト分析", "評定データ分析"),
)

_EITHER = re.compile(r"\{(\w+):([^{}|]*)\|([^{}]*)\}")
_REMEDY = re.compile(r"\[(--[^\]]+)\]")
_HOSTS = {host.name.lower(): host for host in Host}
_TYPED = (Host.COMMAND, Host.PYTHON)
_BY_NAME = At(file="file", sheet="sheet", row="row")


@dataclass(frozen=True, init=False)
class Message:
    """`Message("area.name", n=3)` is entry `name` of `catalogue/area.py`; `str` renders it.

    A value may be another Message, or a list or tuple, which is joined and cut short.
    In an entry, `{n:item|items}` is the first word if n is 1, or a list of one;
    `{spreadsheet:Select|Use}` is the first in that `Host`; and `[--blanks wrong]` is one of the
    `REMEDIES`, which each host words in its own way.
    """

    key: str
    values: tuple[tuple[str, object], ...]
    is_survey: bool = field(default=False, compare=False, repr=False)

    def __init__(self, key: str, /, **values: object) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", tuple(values.items()))

    def for_survey(self, values: tuple[tuple[str, object], ...]) -> "Message":
        """With these values, and the `SURVEY_TERMS` in its own words."""
        reworded = copy(self)
        vars(reworded).update(values=values, is_survey=True)
        return reworded

    def __str__(self) -> str:
        words, offered = "", 0
        for part in self.parts():
            if isinstance(part, Offer):
                part, offered = part.worded(is_first=not offered), offered + 1
            words += part
        return words

    def parts(self) -> Iterator["str | Offer"]:
        """The words and the remedies in their order, with those of the messages inside."""
        language, values = current_language(), dict(self.values)
        template = _entry(self.key)[LANGUAGES.index(language)]
        for term in SURVEY_TERMS if self.is_survey else ():
            template = template.replace(*term)
        template = _EITHER.sub(lambda m: m[2] if _holds(m[1], values) else m[3], template)
        if language == "ja" and "[" in template and current_host() not in _TYPED:
            template = re.sub(f" ?{_REMEDY.pattern} ?", r"[\1]", template)  # spaces are for Latin
        for index, piece in enumerate(_REMEDY.split(template)):
            if index % 2:
                option, label, value = REMEDIES[piece]
                flag = piece.format_map(values)
                yield Offer(option, filled(value, values), flag, Message(label, **values))
                continue
            for words, name, form, _ in Formatter().parse(piece):
                yield words
                if name:
                    yield from _parts(values[name], form or "")

    @property
    def remedies(self) -> list["Offer"]:
        return [part for part in self.parts() if isinstance(part, Offer)]

    @property
    def place(self) -> Place:
        """As the entry's `At` says. Without one: the values named file, sheet and row, and for
        the rest the places of the messages inside."""
        values, (_, _, *declared) = dict(self.values), _entry(self.key)
        at = declared[0] if declared else _BY_NAME
        found: dict[str, Any] = {part: values.get(name) for part, name in at.value_names.items()}
        own = Place(**found, options=at.options)
        if isinstance(own.row, Message):
            own = own._replace(row=None)
        for inner in () if declared else values.values():
            if isinstance(inner, Message):
                own = Place._make(a or b for a, b in zip(own, inner.place, strict=True))
        return own


class Offer(NamedTuple):
    """A remedy as one message offers it, with that message's values filled in."""

    option: str
    value: Any
    flag: str
    label: Message

    def worded(self, is_first: bool) -> str:
        """A workbook has no controls, so the first remedy of a message says where they are."""
        if current_host() is Host.COMMAND:
            return self.flag
        if current_host() is Host.PYTHON:
            return f"{self.option}={'' if self.value is None else repr(self.value)}"
        is_elsewhere = is_first and current_host() is not Host.PAGE
        return say("remedies.first" if is_elsewhere else "remedies.further", label=self.label)


Text = Message | str


class InputError(ValueError):
    """A refusal that names its cause, its place and the remedy."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.message = Message(key, **values)

    def __str__(self) -> str:
        return str(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        """So that a pool of processes can pass on any refusal, whatever its class is made from."""
        return ValueError.__new__, (type(self), *self.args), vars(self)


def say(key: str, /, **values: object) -> str:
    return str(Message(key, **values))


def translations(key: str) -> dict[str, str]:
    """An entry in every language."""
    return {language: use_language(language)(say)(key) for language in LANGUAGES}


def cut(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def shortened(text: str) -> str:
    """A user's text, fit to quote in a message."""
    return "".join(char if char.isprintable() else " " for char in cut(text, LONGEST_QUOTE))


@cache
def _entry(key: str) -> tuple[Any, ...]:
    area, name = key.split(".", 1)
    entry: tuple[Any, ...] = import_module(f"xlpsych.text.catalogue.{area}").TEXT[name]
    return entry


def _holds(name: str, values: dict[str, object]) -> bool:
    if name not in values:
        return current_host() is _HOSTS[name]
    value = values[name]
    return (len(value) if isinstance(value, list | tuple) else value) == 1


def _parts(value: object, form: str = "") -> Iterator[str | Offer]:
    if isinstance(value, Message):
        yield from value.parts()
    elif not isinstance(value, list | tuple):
        yield format(value, form)
    elif (more := len(value) - LONGEST_LIST) > 0:
        yield from Message("common.and_more", shown=value[:LONGEST_LIST], more=more).parts()
    else:
        for index, each in enumerate(value):
            yield say("common.comma") if index else ""
            yield from _parts(each)
