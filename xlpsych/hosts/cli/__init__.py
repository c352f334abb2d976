"""The `xlpsych` command. Each command imports what it needs when it runs, so help is quick."""

import errno
import gc
import io
import os
import sys
from importlib import import_module

import click

from xlpsych import __version__
from xlpsych.hosts.cli.options import Group, lang
from xlpsych.hosts.cli.process import clean_up_when_ended, prepare_for_memory_limit
from xlpsych.hosts.cli.terminal import harmless
from xlpsych.text import Host, InputError, say, use_host, use_language

# Each command and its module, in the order of the help.
MODULES = {
    **{
        name: name for name in ("report", "gradebook", "prepost", "raters", "steps", "score", "app")
    },
    **dict.fromkeys(("install", "uninstall", "doctor", "build"), "addins"),
    **{name: name for name in ("language", "desktop")},
}


class LazyGroup(Group):
    """Loads only the command that is run: wording every option of the others takes a while."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For an unknown name all are loaded, so that click can suggest the nearest.
        with use_language(None):  # look the language up once, not per option
            for name in [cmd_name] if cmd_name in MODULES else MODULES:
                self.add_command(getattr(import_module(f"{__name__}.{MODULES[name]}"), name))
        return self.commands.get(cmd_name)


@click.group(
    cls=LazyGroup,
    help=say("cli.about"),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@lang
@click.version_option(__version__, message="xlpsych %(version)s", help=say("cli.version_help"))
def commands() -> None:
    prepare_for_memory_limit()


@use_host(Host.COMMAND)
def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # a pipe on Windows is not, by default
    clean_up_when_ended()
    try:
        _run()
    except InputError as error:
        sys.exit(harmless(str(error)))
    except MemoryError:
        sys.exit(say("page.out_of_memory"))
    except OSError as error:
        if error.filename or error.errno not in (errno.ENOSPC, errno.EBADF, errno.EIO, errno.EPIPE):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries again as it exits
        sys.exit(say("cli.cannot_print", reason=error.strerror))


def _run() -> None:
    # Garbage collection would take a tenth of the time, and the process soon ends anyway.
    gc.disable()
    try:
        commands(prog_name="xlpsych")
    finally:
        gc.freeze()
        if sys.stdout:
            sys.stdout.flush()
