"""The options that say how to read a file, declared once for every command that reads one."""

from functools import wraps
from typing import Any, get_args

import click

from xlpsych.hosts.cli.options import PATH, Command
from xlpsych.hosts.typed import listed
from xlpsych.readers.options import Attempts, Blanks, Options
from xlpsych.text import say

_BLANKS, _ATTEMPTS = (
    click.Choice(get_args(kind), case_sensitive=False) for kind in (Blanks, Attempts)
)

# A field of Options -> its flag, its type (in a list if it may be repeated), and a word for it.
_READING: dict[str, tuple[str, Any, str | None]] = {
    "keys": ("--key", [PATH], "FILE"),
    "key_row": ("--key-row", int, "ROW"),
    "sheets": ("--sheet", [str], "NAME"),
    "encoding": ("--encoding", str, "NAME"),
    "heading_row": ("--heading-row", int, "ROW"),
    "skip_rows": ("--skip-row", [int], "ROW"),
    "transpose": ("--transpose/--no-transpose", bool, None),
    "id_column": ("--id", str, "COLUMN"),
    "group_column": ("--group", str, "COLUMN"),
    "form_column": ("--form", str, "COLUMN"),
    "item_columns": ("--items", [str], "COLUMNS"),
    "ignore_columns": ("--ignore", [str], "COLUMNS"),
    "credit": ("--credit", [str], "ITEMS"),
    "reverse": ("--reverse", [str], "ITEMS"),
    "scale": ("--scale", str, "LOW,...,HIGH"),
    "blanks": ("--blanks", _BLANKS, None),
    "missing": ("--missing", [str], "CODE"),
    "attempts": ("--attempts", _ATTEMPTS, None),
}
_PREPOST = {
    "pre_columns": ("--pre", [str], "COLUMNS"),
    "post_columns": ("--post", [str], "COLUMNS"),
}


def with_reading(command: Command) -> Command:
    """Put the reading options in place of the command's parameter `options: Options`."""
    return _with_options(command, _READING)


def with_prepost_reading(command: Command) -> Command:
    return _with_options(command, _PREPOST | _READING)


def _with_options(command: Command, declared: dict[str, tuple[str, Any, str | None]]) -> Command:
    @wraps(command)
    def run(**given: Any) -> None:
        chosen = {name: value for name in declared if (value := given.pop(name)) not in (None, ())}
        if "scale" in chosen:
            chosen["scale"] = listed(chosen["scale"])
        command(**given, options=Options(**chosen))

    for name, (flag, kind, word) in reversed(declared.items()):
        repeated = isinstance(kind, list)
        click.option(
            flag,
            name,
            type=kind[0] if repeated else kind,
            multiple=repeated,
            default=None,
            metavar=word,
            help=say(f"reading.{name}_help"),
        )(run)
    return run
