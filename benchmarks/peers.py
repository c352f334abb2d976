"""Each method beside the other programs that do the same job, on the same data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from benchmarks import tasks
from benchmarks.data import ABILITY, CLASS, HUGE, LARGE, SPARSE, WIDE, YEAR, Data, Real, real_data
from benchmarks.goals import Goal
from benchmarks.measure import best_times, figure, ms
from benchmarks.programs import PATIENCE, PYPI_MIRT, SQUAREM, TOO_SLOW, Answer, ask, version
from benchmarks.record import Table
from xlpsych.core.arrays import Floats

ANOTHER_ANSWER = 1  # logits
NOTE = f"""Each peer runs at its default tolerance on one thread, and is stopped after {PATIENCE} s.
Its loading and reading are not timed, and all that can be is switched off where ours does not
compute it. TAM's MML and 2PL always add EAP abilities and rough standard errors, about a tenth of
its time. Joint and conditional fits get data without extreme scores, and CML without students who
answered under four items, on which psychotools fails.

Every answer is checked against ours: difficulties; slopes, intercepts and guessing; alpha and
item-rest correlations; or the true-score slopes. "Off by" marks a largest difference over 0.01, the
last digit that a report shows, or over 0.25 for PROX, as sirt first moves every proportion toward
a half. TAM and PyPI's mirt integrate on only 21 nodes, which is coarse for long tests, and PyPI's
mirt holds slopes within 0.1 to 5 and difficulties within 6. A peer that is off still counts in the
ratio, unless it is off by more than {ANOTHER_ANSWER}. That happens where the 2PL has no maximum and
ours are Bayes modal estimates."""


def _difficulties(result: Any) -> Floats:
    return result.difficulty


def _curves(result: Any) -> Floats:
    """Intercepts, because a flat item's difficulty is barely determined."""
    slope = result.discrimination
    guessing = result.guessing if result.model == "3pl" else []
    return np.concatenate([slope, -slope * result.difficulty, guessing])


def _consistency(result: Any) -> Floats:
    return np.append(result.alpha, result.item_rest)


def _slopes(result: Any) -> Floats:
    return np.array([result.beta0, result.beta])


@dataclass(frozen=True)
class Method:
    """`compared` is what the peers print. `includes` is timed too, as their calls give it."""

    task: tasks.Task
    peers: tuple[str, ...]
    data: tuple[Data, ...]
    goal: Goal | None = None
    compared: Callable[[Any], Floats] = _difficulties
    includes: tuple[str, ...] = ()
    tolerance: float = 0.01

    def fit(self, x: Floats) -> Floats:
        result = self.task.run(x)
        for name in self.includes:
            getattr(result, name)
        return self.compared(result)


FEW = (CLASS, YEAR, LARGE[0])
MANY = (CLASS, YEAR, *LARGE, HUGE[0], WIDE, SPARSE)
TESTS = real_data(ABILITY, Real("lsat6", 1_000, 5), Real("sat12", 600, 32))
RATINGS = real_data(Real("likingscience", 75, 25), Real("verbalaggression", 316, 24))
MEASURES = ("ability", "difficulty_se", "ability_se")
# sirt's rasch.mml2 is left out: it takes three times as long as TAM's MML, or more.
METHODS = (
    Method(tasks.PROX, ("sirt",), MANY + TESTS, Goal.PROX, includes=("ability",), tolerance=0.25),
    Method(tasks.JMLE, ("sirt", "TAM"), MANY + TESTS, Goal.JMLE, includes=MEASURES),
    Method(tasks.RSM, ("TAM",), FEW + RATINGS[:1], includes=MEASURES),
    Method(tasks.PCM, ("TAM",), MANY + RATINGS, Goal.PCM, includes=MEASURES),
    Method(tasks.CML, ("psychotools",), MANY + TESTS, Goal.CML, includes=("difficulty_se",)),
    Method(tasks.MML, ("TAM", "mirt", PYPI_MIRT), MANY + TESTS, Goal.MML),
    Method(tasks.TWO_PL, ("TAM", "mirt", PYPI_MIRT, SQUAREM), MANY + TESTS, Goal.TWO_PL, _curves),
    Method(
        replace(tasks.TWO_PL, name="2PL with SEs"),
        ("TAM", PYPI_MIRT),
        FEW + TESTS,
        compared=_curves,
        includes=("difficulty_se",),
    ),
    Method(tasks.THREE_PL, ("mirt",), FEW + TESTS[:1], compared=_curves),
    Method(tasks.CLASSICAL, ("psych", PYPI_MIRT), FEW + TESTS[:1], compared=_consistency),
    Method(tasks.SECTIONS, ("psych",), FEW, compared=lambda found: np.r_[found.alpha, found.omega]),
    Method(tasks.SECTION_SCORES, ("psych",), FEW, compared=lambda scores: scores.mean(axis=0)),
    Method(tasks.TRUE_SCORES, ("lavaan",), FEW + TESTS[:1], compared=_slopes),
    Method(tasks.ANCOVA, ("stats",), FEW, compared=lambda found: np.r_[found.estimate, found.se]),
    Method(tasks.TRUE_SCORE_ANCOVA, ("lavaan",), FEW, compared=lambda found: np.r_[found.estimate]),
)
JOINT_OR_CONDITIONAL = (tasks.PROX, tasks.JMLE, tasks.RSM, tasks.PCM, tasks.CML)


def main(methods: Sequence[Method] = METHODS) -> None:
    peers = dict.fromkeys(peer for method in methods for peer in method.peers if peer != SQUAREM)
    versions = ", ".join(f"{peer} {version(peer)}" for peer in peers)
    note = f"{versions}. {SQUAREM} is PyPI's mirt with its accelerator.\n\n{NOTE}"
    table = Table("Beside other programs", "Method and data", note)
    for method in methods:
        for data in method.data:
            _compare(table, method, data)


def _compare(table: Table, method: Method, data: Data) -> None:
    row = f"{method.task.name}, {data}"
    with table.measuring(row, "xlpsych") as cell:
        x = _common_ground(data.of(method.task.kind), method.task)
        ours = method.fit(x)
        [seconds] = best_times(lambda: method.fit(x))
        cell.show(ms(seconds))
        verdicts = {
            peer: weigh(ask(peer, method.task.name, x), ours, method) for peer in method.peers
        }
        table.at(row, "Peers").show("; ".join(f"{p} {v[0]}" for p, v in verdicts.items()))
        if counted := [time for _, time in verdicts.values() if time]:
            over, ratio = "over " * (min(counted) == PATIENCE), min(counted) / seconds
            table.at(row, "Over the fastest").show(f"{over}{figure(ratio)}x")
            if goal := _goal(method, data):
                cell.judge(goal, ratio, row + " (a lower bound)" * bool(over))


def weigh(answer: Answer | str, ours: Floats, method: Method) -> tuple[str, float | None]:
    """What to show of a peer's answer, and the seconds that count for it, if any do."""
    if isinstance(answer, str):
        return answer, PATIENCE if answer == TOO_SLOW else None
    if answer.values.shape != ours.shape or not np.isfinite(answer.values).all():
        return f"{ms(answer.seconds)} (estimates missing: not counted)", None
    difference = answer.values - ours
    if method.compared is _difficulties:
        difference -= np.nanmedian(difference)  # origins differ by convention
    gap = np.nanmax(np.abs(difference))  # NaN where we leave an item unmeasured
    if gap <= method.tolerance:
        return ms(answer.seconds), answer.seconds
    if gap <= ANOTHER_ANSWER:
        return f"{ms(answer.seconds)} (off by {gap:.2g})", answer.seconds
    return f"{ms(answer.seconds)} (off by {figure(gap)}: not counted)", None


def _goal(method: Method, data: Data) -> Goal | None:
    if data.persons < LARGE[0].persons:
        return None
    if data in (LARGE[0], HUGE[0]) or method.goal is None:
        return method.goal
    return {Goal.JMLE: Goal.JMLE_BLANKS, Goal.MML: Goal.MML_BLANKS}.get(method.goal, method.goal)


def _common_ground(x: Floats, task: tasks.Task) -> Floats:
    """Without what the programs treat differently, which is not what is compared here."""
    if task.kind == "two tests":
        return x
    top = int(np.nanmax(x))
    while True:
        # psychotools cannot work out its standard errors if someone answered under four items.
        persons = np.isfinite(x).sum(axis=1) >= (4 if task is tasks.CML else 1)
        if task in JOINT_OR_CONDITIONAL:
            persons &= (x > 0).any(axis=1) & (x < top).any(axis=1)
        items = np.all([(x == k).any(axis=0) for k in range(top + 1)], axis=0)
        if persons.all() and items.all():
            return np.ascontiguousarray(x)
        x = x[persons][:, items]
