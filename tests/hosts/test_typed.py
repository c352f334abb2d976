"""Whatever is typed after an option, into a field or into the paste box gets a plain answer."""

import html
import re
from contextlib import chdir

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hosts.web.visiting import SCORES, Tab, as_csv, table
from xlpsych.hosts.cli import commands
from xlpsych.hosts.web.fields import FIELDS
from xlpsych.hosts.web.links import linked
from xlpsych.text import InputError, Message, typed

EXAMPLES = 40
PIECES = [
    *("0", "1", "3", "５", "500", "0.5", "1e9", "1e308", "1e-320", "9" * 30, "²", "٣", "nan"),
    *("-", "−", ",", "、", ";", ":", " ", "\t", "\n", "\0", '"', "=", "{0}", "<b>", "\u202e"),
    *("inf", "Q1", "Q8", "B", "id", "none", "key", "utf-16", "あ"),
]
TEXT = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)
COMMANDS = {
    "report": commands.get_command(None, "report"),
    "prepost": commands.get_command(None, "prepost"),
    "steps jmle": commands.get_command(None, "steps").commands["jmle"],
    "raters": commands.get_command(None, "raters"),
    "gradebook": commands.get_command(None, "gradebook"),
    "steps raters": commands.get_command(None, "steps").commands["raters"],
}
OPTIONS = [
    (name, option.opts[0])
    for name, command in COMMANDS.items()
    for option in command.params
    if option.metavar and option.opts[0].startswith("--")
]
HALVES = [["id", "x1", "x2", "y"]] + [
    [f"S{n}", row[:4].sum(), row[4:].sum(), row.sum() + n % 3] for n, row in enumerate(SCORES)
]
TERM = [["id", "Week 1", "Week 2"], *(row[:3] for row in HALVES[1:])]
RATINGS = [["Student", "Rater", "Content", "Grammar"]] + [
    [f"S{n // 2}", f"R{n % 3}", row[:4].sum(), row[4:].sum()] for n, row in enumerate(SCORES[:12])
]
# By the last word of the command, or the page's job.
TABLES = {"prepost": HALVES, "gradebook": TERM, "raters": RATINGS}


@given(st.lists(st.floats(-1e6, 1e6)), st.sampled_from([",", "、", " ", "， ", ";"]), st.booleans())
def test_numbers_come_back_as_they_were_typed(numbers, between, wide):
    text = between.join(map(str, numbers))
    if wide:
        text = text.translate(str.maketrans("0123456789.-", "０１２３４５６７８９．−"))
    assert list(map(typed.number, typed.numerals(text))) == numbers


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typed")
    for name in COMMANDS:
        (folder / f"{name}.csv").write_bytes(as_csv(TABLES.get(name.split()[-1]) or table()))
    with chdir(folder):  # an option's text may name a file to write
        yield folder


@settings(max_examples=EXAMPLES)
@given(option=st.sampled_from(OPTIONS), text=TEXT)
def test_an_options_text_is_taken_or_refused(folder, option, text):
    name, flag = option
    file = folder / f"{name}.csv"
    text = text.replace("\0", "")  # which no command line can hold
    words = [*name.split(), str(file), f"{flag}={text}", "-o", str(folder / "out"), "--force"]
    try:
        result = CliRunner().invoke(commands, words, catch_exceptions=False)
    except InputError as error:
        assert len(str(error)) < 1000
        # The text is at fault, not the file, which is read well without the option.
        assert "Saved" in CliRunner().invoke(commands, [*words[:-4], *words[-3:]]).output
    else:
        assert "Saved" in result.output or f"Invalid value for '{flag}'" in result.output


def assert_answered(tab):
    """With a workbook or a refusal, and not with the message for our own faults."""
    workbook = tab.make()
    assert bool(workbook) != bool(tab.problems)
    assert not re.search(r"\w+(Error|Warning), ", tab.html) and "<b>" not in tab.html


@settings(max_examples=EXAMPLES)
@given(st.sampled_from([field for field in FIELDS.values() if not field.choices]), TEXT)
def test_a_fields_text_is_taken_or_refused(field, text):
    tab = Tab().add("a.csv", TABLES.get(field.part) or table())
    if field.part != "reading":
        tab.do("job", value=field.part)
    if field.name.startswith("scaled"):
        tab.set(scaled_mean="50", scaled_sd="10")
    assert_answered(tab.set(**dict([field.needs] if field.needs else []), **{field.name: text}))


@settings(max_examples=EXAMPLES)
@given(
    st.lists(st.tuples(st.integers(0, 120), TEXT), max_size=3),
    st.sampled_from(["responses", "key"]),
)
def test_pasted_text_is_read_or_refused(slips, use):
    tab = Tab().add("a.csv", table()) if use == "key" else Tab()
    rows = [[1, 0] * 4] if use == "key" else table(SCORES[:6])
    text = as_csv(rows, delimiter="\t").decode()
    for place, slip in slips:
        text = text[: place % len(text)] + slip + text[place % len(text) :]
    assert_answered(tab.add("", text.encode(), use))


@given(
    st.lists(st.sampled_from([*PIECES, "--key", "--blanks wrong", "[--key]", "[--blanks wrong]"]))
)
def test_a_message_becomes_only_text_and_our_own_buttons(pieces):
    text = "".join(pieces)
    message = Message("reading.missing_code", place=text, code="9")
    rest, buttons = re.subn(r'<button type="button"[^<>]*>[^<>]*</button>', "", linked(message, {}))
    assert buttons == 2  # a flag in the user's own text is no remedy
    assert "<" not in rest
    assert html.unescape(rest).count("<b>") == text.count("<b>")
