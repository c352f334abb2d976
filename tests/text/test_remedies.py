"""A message's remedies and place are data, and each host words the remedies in its own way."""

import contextvars
import dataclasses
import re
from inspect import signature

import pytest

from tests.text.entries import ENTRIES, USERS, example
from xlpsych.analysis.settings import Settings
from xlpsych.api import prepost
from xlpsych.hosts.cli import commands
from xlpsych.hosts.web.links import linked
from xlpsych.readers import Options
from xlpsych.text import LANGUAGES, Host, Message, use_host, use_language
from xlpsych.text.remedies import REMEDIES

FLAG = re.compile(r"(?<![\w-])(--[a-z]|-o\b)", re.ASCII)
SELECT = re.compile(r"\bselect\b|is selected|選択し", re.IGNORECASE)
TERMINAL = (
    "xlpsych/hosts/cli/",
    "xlpsych/hosts/excel/installation.py",
    "xlpsych/hosts/web/server.py",
)
SPREADSHEET = ("xlpsych/functions/", "xlpsych/hosts/calc/", "xlpsych/hosts/excel/", "docs/")


def offending(pattern, excused):
    """The entries that match, other than those that only the `excused` files name."""
    found = [key for key in ENTRIES if pattern.search(str(example(key)))]
    return [key for key in found if not all(path.startswith(excused) for path in USERS[key])]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("host", Host)
def test_flags_are_for_the_command_line_and_selecting_is_for_a_spreadsheet(host, language):
    with use_host(host), use_language(language):
        assert bool(flags := offending(FLAG, TERMINAL)) == (host is Host.COMMAND), flags
        assert bool(cells := offending(SELECT, SPREADSHEET)) == (host is Host.SPREADSHEET), cells


@pytest.mark.parametrize(
    ("host", "language", "words"),
    [
        (Host.COMMAND, "en", "Give --key-row 2 if it is the key, --key-row 0 if"),
        (Host.PYTHON, "en", "key_row=0 if it is a student, or skip_rows=[2] if"),
        (Host.WORKBOOK, "en", '"Row 2 is the key" (on the xlpsych page) if it is the key, "No key'),
        (Host.COMMAND, "ja", "正答なら --key-row 2、"),
        (Host.SPREADSHEET, "ja", "正答なら「2行目は正答」（xlpsych のページ）、受験者なら「正答"),
    ],
)
def test_one_question_in_each_hosts_words(host, language, words):
    with use_host(host), use_language(language):
        assert words in str(Message("reading.key_or_student", row=2))


def test_python_is_the_host_unless_another_says_so():
    assert "blanks='wrong'" in contextvars.Context().run(str, Message("reading.only_ones"))


def test_remedies_and_place_show_through_the_messages_around_them():
    column = Message("common.column_letter", number=3, letter="C")
    cell = Message("common.cell", row=Message("common.row", number=7), column=column)
    inner = Message("reading.missing_code", place=cell, code="99")
    message = Message("files.about", name="a [B]", message=inner, file="a", sheet="B")
    assert message.place == ("a", "B", 7, 3, ())
    assert [(each.option, each.value) for each in message.remedies] == [
        ("missing", ["99"]),
        ("missing", ["none"]),
    ]
    assert Message("reading.needs_key", place=cell, text="A").place.row is None  # only an example


def test_each_remedy_is_an_option_in_every_host():
    leaves = [commands.get_command(None, name) for name in commands.list_commands(None)]
    leaves += commands.get_command(None, "steps").commands.values()
    flags = {
        flag: option.name
        for command in leaves
        for option in command.params
        for flag in option.opts + option.secondary_opts
    }
    keywords = {field.name for kind in (Options, Settings) for field in dataclasses.fields(kind)}
    for typed, remedy in REMEDIES.items():
        assert flags[re.split("[ =]", typed)[0]] == remedy.option
        assert remedy.option in {*keywords, "anchors", "iterations", *signature(prepost).parameters}
        assert any(f"[{typed}]" in entry[0] for entry in ENTRIES.values()), typed
    for message in map(example, ENTRIES):
        assert linked(message, {}).count("<button") == len(message.remedies)
