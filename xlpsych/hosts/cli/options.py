"""What several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from xlpsych.text import LANGUAGES, say

Command = Callable[..., None]

PATH = click.Path(path_type=Path, readable=False)  # our own messages say what is wrong with it
LANGUAGE = click.Choice(LANGUAGES, case_sensitive=False)


class Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """In our order, and whole: click cuts at a space, which leaves nothing of Japanese."""
        named = ((name, self.get_command(ctx, name)) for name in self.list_commands(ctx))
        shown = [(name, one.help or "") for name, one in named if one and not one.hidden]
        with formatter.section("Commands"):
            formatter.write_dl(shown)


def _speak(_: click.Context, __: click.Parameter, language: str | None) -> None:
    if language:
        os.environ["XLPSYCH_LANG"] = language  # reaches threads and child processes too


def option(
    flag: str, metavar: str, key: str, kind: Any = str, **more: Any
) -> Callable[[Command], Command]:
    """`key` is that of its help."""
    return click.option(flag, metavar=metavar, type=kind, help=say(key), **more)


lang = click.option(
    "--lang", type=LANGUAGE, callback=_speak, expose_value=False, help=say("cli.lang_help")
)
output = click.option("--output", "-o", type=PATH, help=say("cli.output_help"))
force = click.option("--force", is_flag=True, help=say("cli.force_help"))
files = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=PATH, help=say("reading.files_help")
)
