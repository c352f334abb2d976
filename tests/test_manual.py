"""The manual's commands, formulas and Python run, its figures are right and its links resolve."""

import pkgutil
import re
import shlex
import shutil
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from tests.hosts.web.visiting import as_csv, as_xlsx, table
from tests.manual import DATA, PAGES, Spreadsheet, blocks, code, prose, sample, tables
from tests.support import ROOT, simulate
from xlpsych.functions import FUNCTIONS
from xlpsych.hosts.cli import commands
from xlpsych.text import catalogue

GUIDES = {"docs/guide.md": "en", "docs/guide.ja.md": "ja"}
JOBS = ("quiz-answers", "form-B", "questionnaire", "prepost", "speaking")  # the formulas' files
COMMANDS = ("quiz", "gradebook", "placement", "questionnaire", "prepost", "speaking")
REFERENCES = ("docs/functions.md", "docs/functions.ja.md")

# These change the user's setup or wait for the user. Their own tests run them.
ONLY_PARSED = ("install", "uninstall", "language", "app")
LITE_PROBE = "=XLPSYCH_EMPTY_CELLS("  # exists only in xlwings Lite
NUMBER = re.compile(r"Q\d+|(?<![A-Za-z\d])-?\d+(?:\.\d+)?")


def commands_in(text):
    parts = (part.strip() for line in code(text) for part in line.split("&&"))
    found = (re.fullmatch(r"(?:\S*/)?xlpsych( .+)", part) for part in parts)
    return list(dict.fromkeys(shlex.join(shlex.split(m[1], comments=True)) for m in found if m))


def formulas_in(text):
    found = (line for line in code(text) if re.match(r"=[A-Z_]+\(", line))
    return [formula for formula in found if not formula.startswith(LITE_PROBE)]


def run(command):
    words = []
    for word in shlex.split(command):
        words += sorted(map(str, Path().glob(word))) if "*" in word else [word]
    result = CliRunner().invoke(commands, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def scores(persons, items=20):
    return simulate(persons, items, seed=1).astype(int)


@pytest.fixture(scope="module")
def files():
    """The files that the manual's examples suppose the reader to have."""
    heading, key, *answers = sample("quiz-answers")
    quiz, halves, overrides = sample("quiz"), sample("prepost"), scores(60)
    test = [[*row, "FM"[n % 2] if n else "gender"] for n, row in enumerate(table(overrides))]
    test[0][1:-1] = heading[1:]
    exam = [[*row, "AB"[n % 2] if n else "Faculty"] for n, row in enumerate(table(overrides * 5))]
    return {
        "exam.csv": as_csv(exam),
        **dict.fromkeys(["quiz.csv", "responses.csv"], as_csv(quiz)),
        "quiz.xlsx": as_xlsx(quiz=quiz),
        "answers.csv": as_csv([heading, *answers]),
        "key.csv": as_csv([heading[1:], key[1:]]),
        "a.xlsx": as_xlsx(a=table(overrides[::2, :14], "A")),
        "b.xlsx": as_xlsx(b=table(overrides[1::2, 6:], "B", first=7)),
        "survey.csv": as_csv(sample("questionnaire")[:41]),
        "test.csv": as_csv(test),
        "last-year.xlsx": (ROOT / "workbooks/en/report-quiz.xlsx").read_bytes(),
        "pretest.xlsx": as_xlsx(pre=sample("pretest")),
        "posttest.xlsx": as_xlsx(post=sample("posttest")),
        **dict.fromkeys(["scores.csv", "prepost.csv", "tests.csv", "FILE"], as_csv(halves)),
    }


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A scratch folder that is at once the download, its folder of samples and the home."""
    for place in (tmp_path, tmp_path / "workbooks" / "data"):
        shutil.copytree(DATA, place, dirs_exist_ok=True)
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "command",
    sorted({c for page, text in PAGES.items() if page not in GUIDES for c in commands_in(text)}),
)
def test_a_command_runs(command, folder, files):
    name, *arguments = shlex.split(command)
    if name in ONLY_PARSED:
        commands.get_command(None, name).make_context(name, arguments)
    elif name == "doctor":  # which finds no add-in here, and says what to do
        assert "xlpsych " in CliRunner().invoke(commands, name, catch_exceptions=False).output
    elif name != "build" and not any("." in word or word in files for word in arguments):
        assert "Usage" in run(f"{command} --help")  # only named, with no file to work on
    else:
        for word in set(arguments) & set(files):
            (folder / word).write_bytes(files[word])
        before = set(folder.iterdir())
        output = run(command)
        assert set(folder.iterdir()) > before or (name == "score" and "S01" in output)


@pytest.mark.parametrize("page", GUIDES)
@pytest.mark.parametrize("job", range(len(COMMANDS)), ids=COMMANDS)
def test_a_guide_quotes_what_its_command_prints(page, job, folder):
    found = commands_in(PAGES[page])
    assert len(found) == len(COMMANDS)
    lines = [line.strip() for line in run(found[job]).splitlines()]
    quoted = [rows for rows in tables(PAGES[page]) if rows[0][0] in ("Line", "見出し")][job]
    for topic, figures, _ in quoted[1:]:
        said = [line for line in lines if re.match(rf"{re.escape(topic)}[:： ]", line)]
        assert said, topic
        assert set(NUMBER.findall(figures)) <= set(NUMBER.findall(said[0])), said[0]


@pytest.mark.parametrize("page", GUIDES)
def test_a_guides_formulas_fit_on_the_sheet_and_give_its_figures(page, monkeypatch):
    monkeypatch.setenv("XLPSYCH_LANG", GUIDES[page])
    lists = [rows[1:] for rows in tables(PAGES[page]) if rows[0][0] in ("Cell", "セル")]
    assert [row[1].strip("`") for rows in lists for row in rows] == formulas_in(PAGES[page])
    for name, rows in zip(JOBS, lists, strict=True):
        sheet = Spreadsheet(sample(name), FormA=sample("form-A"))
        for place, formula, _, quoted in rows:
            sheet.put(place, result := sheet.evaluate(formula.strip("`")))
            label, _, figures = quoted.rpartition(": ")
            cells = [cell for row in result if label in ("", row[0]) for cell in row]
            shown = {f"{cell:.2f}" for cell in cells if isinstance(cell, float)}
            assert set(NUMBER.findall(figures)) <= shown, formula


@pytest.mark.parametrize("page", GUIDES)
def test_a_guide_names_buttons_and_sheets_as_the_product_does(page):
    areas = (
        f"{catalogue.__name__}.{area.name}" for area in pkgutil.iter_modules(catalogue.__path__)
    )
    is_japanese = GUIDES[page] == "ja"
    words = {pair[is_japanese] for area in areas for pair in import_module(area).TEXT.values()}
    # A field's entry has its label, and a line for each choice.
    words |= {line.rpartition("=")[2] for entry in words for line in entry.split("\n")}
    words |= {re.sub(r"\{\w+\}", "C", entry) for entry in words}  # the sample's likely key
    # Bold words that start a paragraph are its heading, and a bold sentence is a warning.
    bold = re.findall(r"(\n\n)?\*\*(.+?)\*\*", PAGES[page], re.S)
    labels = {label for starts, label in bold if not starts and label[-1] not in ".。"}
    assert len(labels) > 20
    assert labels - words == set()


@pytest.mark.parametrize("page", REFERENCES)
def test_the_references_examples_give_what_they_show(page):
    sections = PAGES[page].split("\n### ")[1:]
    assert len(sections) == len(FUNCTIONS)
    for section in sections:
        _, example = formulas_in(section)
        *_, cells, shown = tables(section)
        result = Spreadsheet([row[1:] for row in cells[1:]]).evaluate(example)
        numbers = [float(c) for row in shown for c in row if re.fullmatch(r"-?[\d.]+", c)]
        got = [c for row in result for c in row if not isinstance(c, str)]
        assert numbers
        assert all(any(abs(n - c) < 6e-4 for c in got) or n.is_integer() for n in numbers), example


def sheet_for(page):
    """The cells that a page's formulas suppose."""
    if page == "docs/scoring.md":
        _, key, *answers = sample("quiz-answers")
        return Spreadsheet([key, *answers])
    if page == "docs/raters.md":
        return Spreadsheet(sample("speaking"))
    if page == "docs/methods/irt.md":
        return Spreadsheet(table(scores(300)))
    if page in ("docs/methods/true-scores.md", "docs/methods/groups.md"):
        _, x1, x2, y = (
            [[cell] for cell in column] for column in zip(*sample("prepost"), strict=True)
        )
        more = {"pre": x1, "post": y, "groups": [["group"], *[["A"], ["B"]] * 15]}
        return Spreadsheet([], x1=x1, x2=x2, x=x1, y=y, pretest_items=table(scores(30)), **more)
    if page != "docs/methods/rasch.md":
        return Spreadsheet(table(scores(40)))
    *rows, late = table(scores(36))
    rows = [[*row, "AB"[n % 2] if n else "group"] for n, row in enumerate(rows)]
    items = [[n / 10 - 1 for n in range(20)]]
    return Spreadsheet([*rows, [], ["", *items[0]], [], late], this_year=items, last_year=items)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if formulas_in(PAGES[p]) and p not in (*GUIDES, *REFERENCES)]
)
def test_the_other_pages_formulas_give_numbers(page):
    sheet = sheet_for(page)
    places = {
        row[1]: row[0] for rows in tables(PAGES[page]) for row in rows if rows[0][0] == "Cell"
    }
    for formula in formulas_in(PAGES[page]):
        result = sheet.evaluate(re.sub(r", \[\w+\]", "", formula))
        assert any(isinstance(cell, float) for row in result for cell in row), formula
        if place := places.get(f"`{formula}`"):
            sheet.put(place, result)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(PAGES[page], "python")])
def test_the_python_runs(page, folder):
    # A fragment in the methods' pages takes the reader's own data by these names.
    _, *halves = zip(*sample("prepost")[1:], strict=True)
    given = dict(zip(["x1", "x2", "y"], ([*map(float, each)] for each in halves), strict=True))
    given |= {"x": scores(200), "xlpsych": import_module("xlpsych")}
    names = given if "methods/" in page else {}
    for block in blocks(PAGES[page], "python"):
        exec(block, names)


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in code(PAGES["README.md"]) if "/pytest" in line)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8").splitlines()


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(path.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub("`[^`]*`", "", prose(PAGES[page]))):
        name, _, anchor = unquote(link).partition("#")
        path = (ROOT / page).parent / name if name else ROOT / page
        if not path.exists() or (anchor and anchor not in anchors(path)):
            broken.append(link)
    assert broken == []
