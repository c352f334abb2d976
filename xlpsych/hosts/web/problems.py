"""Where on the page a refusal belongs, and which file and cell it speaks of."""

import re
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass

from xlpsych.readers import View
from xlpsych.text import InputError, Message, use_language

_FLAG = re.compile("--([a-z-]+)")


@dataclass(frozen=True)
class Problem:
    """`place` is a field's name, "files", "grid" or "make"."""

    message: Message
    place: str

    def value(self, name: str, key: str = "") -> object:
        """The first value so named in the message, or in one inside it that has this `key`."""
        inside = (dict(m.values) for m in _messages(self.message) if m.key.startswith(key))
        return next((values[name] for values in inside if name in values), None)

    def is_about(self, key: str) -> bool:
        return any(message.key == key for message in _messages(self.message))

    @property
    def file(self) -> object:
        return self.value("name", "files.about")

    def names(self, view: View) -> bool:
        return self.file in (view.name, f"{view.name} [{view.sheet}]")

    @property
    def cell(self) -> tuple[int | None, int | None]:
        if self.is_about("reading.needs_key"):  # its cell is only an example
            return None, None
        row = self.value("number", "common.row") or self.value("row")
        column = self.value("number", "common.column")
        return row if isinstance(row, int) else None, column if isinstance(column, int) else None


def job_problem(error: Exception, filled: list[str]) -> Problem:
    """Beside the field that the message names, if it is one of those `filled` in."""
    if not isinstance(error, InputError):
        return Problem(unexpected(error), "make")
    with use_language("en"):
        named = [flag.replace("-", "_") for flag in _FLAG.findall(str(error))]
    # "report.cut_outside" is about `cuts` or `score_cuts`.
    topics = _words(error.message.key.partition(".")[2])
    named += [name for name in filled if _words(name)[-1] in topics]
    if error.message.key.startswith("anchors."):
        return Problem(error.message, "files")
    return Problem(error.message, next((name for name in named if name in filled), "make"))


def _words(name: str) -> list[str]:
    return [word.removesuffix("s") for word in name.split("_")]


def unexpected(error: Exception) -> Message:
    """Only its kind and place are told and logged: its own words could quote a student."""
    if isinstance(error, MemoryError):
        return Message("page.out_of_memory")
    frames = traceback.extract_tb(error.__traceback__)
    kind = f"{type(error).__name__}, {frames[-1].name}:{frames[-1].lineno}"
    if sys.stderr:
        print(*traceback.format_list(frames), kind, sep="", file=sys.stderr)
    return Message("page.unexpected", kind=kind)


def _messages(message: Message) -> Iterator[Message]:
    yield message
    for _, value in message.values:
        if isinstance(value, Message):
            yield from _messages(value)
