"""The worksheet functions of Sumi's paper: PROX and JMLE."""

from xlpsych.core.limits import check_size
from xlpsych.core.rasch import model
from xlpsych.core.rasch.jmle import jmle
from xlpsych.core.rasch.prox import prox
from xlpsych.functions.cache import shared_fit
from xlpsych.functions.declare import Argument, Example, declare
from xlpsych.functions.examples import SUMI_TABLE_3, SUMI_TABLE_12
from xlpsych.functions.lines import Line, read_line
from xlpsych.functions.options import read_number
from xlpsych.functions.ranges import RESPONSES, ResponseRange
from xlpsych.tables.status import measures_or_status
from xlpsych.tables.table import Rows, number_rows
from xlpsych.text import InputError, Message

ITERS = Argument("iters", "papers.iters", read_number, optional=True)
DIFFICULTY = Message("common.difficulty")
ABILITY = Message("common.ability")


@declare("papers.prox_difficulty", RESPONSES, example=Example([SUMI_TABLE_3], -1.348, (0, 1)))
def prox_difficulty(responses: ResponseRange) -> Rows:
    fit = shared_fit(prox, responses.responses)
    return responses.item_row(DIFFICULTY, measures_or_status(fit.difficulty, fit.item_status))


@declare("papers.prox_ability", RESPONSES, example=Example([SUMI_TABLE_3], 1.276, (1, 0)))
def prox_ability(responses: ResponseRange) -> Rows:
    fit = shared_fit(prox, responses.responses)
    return responses.person_column(ABILITY, measures_or_status(fit.ability, fit.person_status))


@declare(
    "papers.jmle_difficulty", RESPONSES, ITERS, example=Example([SUMI_TABLE_12], 1.9959, (0, 4))
)
def jmle_difficulty(responses: ResponseRange, iters: int | None = None) -> Rows:
    fit = shared_fit(jmle, responses.responses, iters=iters)
    return responses.item_row(DIFFICULTY, measures_or_status(fit.difficulty, fit.item_status))


@declare("papers.jmle_ability", RESPONSES, ITERS, example=Example([SUMI_TABLE_12, 8], 1.979))
def jmle_ability(responses: ResponseRange, iters: int | None = None) -> Rows:
    fit = shared_fit(jmle, responses.responses, iters=iters)
    return responses.person_column(ABILITY, measures_or_status(fit.ability, fit.person_status))


@declare(
    "papers.rasch_probability",
    Argument("ability", "papers.abilities", read_line),
    Argument("difficulty", "papers.difficulties", read_line),
    example=Example([[[1.501], [0.521]], [[-1.271, 0.521]]], 0.857, (1, 0)),  # Table 14
)
def rasch_probability(ability: Line, difficulty: Line) -> Rows:
    paired = ability.is_row == difficulty.is_row and min(ability.size, difficulty.size) > 1
    ends = [ability.end, difficulty.end]
    if not paired:
        check_size(*sorted(ends, reverse=True))
    elif ability.size == difficulty.size:
        ends = [max(ends)] * 2
    else:
        raise InputError(
            "papers.unequal_lengths", abilities=ability.size, difficulties=difficulty.size
        )
    laid_out = (
        line.part(0, end).reshape((1, -1) if line.is_row else (-1, 1))
        for line, end in zip((ability, difficulty), ends, strict=True)
    )
    return number_rows(model.rasch_probability(*laid_out))
