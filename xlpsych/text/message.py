"""Messages and refusals that know their key and values but not yet their language."""

import re
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from xlpsych.text.language import LANGUAGES, current_language, use_language

LONGEST_LIST = 8
LONGEST_QUOTE = 40

_NUMBERED = re.compile(r"\{(\w+):([^{}|]*)\|([^{}]*)\}")


@dataclass(frozen=True, init=False)
class Message:
    """`Message("area.name", n=3)` is entry `name` of `catalogue/area.py`; `str` renders it.

    A value may be another Message, or a list or tuple, which is joined and cut short.
    `{n:item|items}` is the first word if n is 1, or a list of one.
    """

    key: str
    values: tuple[tuple[str, object], ...]

    def __init__(self, key: str, /, **values: object) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", tuple(values.items()))

    def __str__(self) -> str:
        area, name = self.key.split(".", 1)
        entry = import_module(f"xlpsych.text.catalogue.{area}").TEXT[name]
        template: str = entry[LANGUAGES.index(current_language())]
        values = dict(self.values)
        template = _NUMBERED.sub(lambda m: m[2] if _is_one(values[m[1]]) else m[3], template)
        return template.format(**{name: _shown(value) for name, value in self.values})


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


def _is_one(value: object) -> bool:
    return (len(value) if isinstance(value, list | tuple) else value) == 1


def _shown(value: object) -> object:
    if not isinstance(value, list | tuple):
        return value
    joined = say("common.comma").join(str(_shown(part)) for part in value[:LONGEST_LIST])
    more = len(value) - LONGEST_LIST
    return say("common.and_more", shown=joined, more=more) if more > 0 else joined
