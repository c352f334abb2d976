"""The extension in a Calc that was started in each language, as a user's is."""

import shutil
from pathlib import Path

import pytest

from tests.calc.driver import Calc
from tests.support import require
from xlpsych.functions import FUNCTIONS
from xlpsych.text import say, use_language

pytestmark = pytest.mark.xdist_group("calc languages")

WIZARD = """
functions = context.ServiceManager.createInstance("com.sun.star.sheet.FunctionDescriptions")
result = {}
for name in names:
    known = {each.Name: each.Value for each in functions.getByName(name)}
    arguments = [(each.Name, each.Description, each.IsOptional) for each in known["Arguments"]]
    result[name] = known["Description"], arguments
"""


@pytest.mark.parametrize(("language", "heading"), [("en-US", "Ability"), ("ja", "能力")])
def test_help_and_results_are_in_calcs_language(account, language, heading):
    installed = Path(shutil.which("soffice")).resolve().parents[1]
    require(
        next(installed.glob(f"share/registry/Langpack-{language}.xcd"), None), "Calc's language"
    )
    with Calc(account, language=language) as office, office.open() as book:
        wizard = book.run(WIZARD, names=list(FUNCTIONS))
        book.set("A1", [["ID", "Q1", "Q2"], ["S01", 1, 0], ["S02", 0, 1]])
        book.enter("E1:E3", "=JMLE_ABILITY(A1:C3)")
        assert book.value("E1") == heading
    with use_language(language[:2]):
        assert wizard == {
            name: [say(f.help), [[a.name, say(a.help), a.optional] for a in f.arguments]]
            for name, f in FUNCTIONS.items()
        }
