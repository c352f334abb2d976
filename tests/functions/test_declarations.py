import gc

import pytest

from xlpsych import udfs
from xlpsych.functions import FUNCTIONS
from xlpsych.text import LANGUAGES, say, use_language


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_example_gives_its_expected_value(name):
    example = FUNCTIONS[name].example
    rows = getattr(udfs, name)(*example.arguments)
    assert rows[example.cell[0]][example.cell[1]] == pytest.approx(
        example.expected, abs=example.tolerance
    )
    assert len({len(row) for row in rows}) == 1
    assert {type(cell) for row in rows for cell in row} <= {float, str}


@pytest.mark.parametrize("language", LANGUAGES)
def test_help_fits_the_function_wizard(language):
    with use_language(language):
        for function in FUNCTIONS.values():
            for key in (function.help, *(argument.help for argument in function.arguments)):
                assert 0 < len(say(key)) <= 255, key


@pytest.mark.parametrize("given", [[[1, 0], [0, 1]], "text"])
def test_a_call_leaves_the_garbage_collector_running(given):
    FUNCTIONS["PROX_ABILITY"](given)
    assert gc.isenabled()
