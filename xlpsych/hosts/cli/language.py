"""`xlpsych language`: which language to speak from now on."""

import click

from xlpsych.hosts.cli.options import LANGUAGE
from xlpsych.text import say, use_language
from xlpsych.text.language import save_language


@click.command(help=say("cli.language_help"))
@click.argument("choice", type=LANGUAGE)
def language(choice: str) -> None:
    save_language(choice)
    with use_language(choice):
        click.echo(say("cli.language_saved"))
