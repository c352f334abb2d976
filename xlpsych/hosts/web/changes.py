"""What a change has done to the result: its figures, its flags, and the students' scores."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xlpsych.analysis.exam import ExamAnalysis
from xlpsych.reports.exam.cards import ItemCard
from xlpsych.reports.exam.placement import level_names
from xlpsych.reports.shape import Figure
from xlpsych.text import Message, Text, shortened


class Standing(NamedTuple):
    """`level` is its name or number, and 0 without placement."""

    score: str
    level: Text | int


Standings = Mapping[tuple[Text, int], Standing]  # by a student's ID, and which row with it


class Outcome(NamedTuple):
    figures: Sequence[Figure]
    cards: Mapping[str, ItemCard]
    standings: Standings


def standings_of(exams: Sequence[ExamAnalysis]) -> Standings:
    seen: Counter[Text] = Counter()
    found = {}
    for exam in exams:
        responses, scores = exam.scale.data.responses, exam.scale.score.tolist()
        levels: list[Text | int] = [0] * len(scores)
        if exam.placement:
            names = [0, *level_names(exam.placement)]
            levels = [names[level] for level in exam.placement.level.tolist()]
        for row, (score, level) in enumerate(zip(scores, levels, strict=True)):
            who = (responses.persons[row] if responses.persons else "") or responses.person_place(
                row
            )
            seen[who] += 1
            found[who, seen[who]] = Standing("–" if math.isnan(score) else f"{score:g}", level)
    return found


def changes(before: Outcome, after: Outcome) -> list[Message]:
    earlier = {figure.label: shown_figure(figure) for figure in before.figures}
    later = {figure.label: shown_figure(figure) for figure in after.figures}
    lines = [
        Message("page.figure_changed", name=label, old=earlier[label], new=text)
        for label, text in later.items()
        if earlier.get(label, text) != text
    ]
    was, now = ([n for n, card in own.cards.items() if card.flags] for own in (before, after))
    for key, items in (
        ("page.items_gone", [name for name in before.cards if name not in after.cards]),
        ("page.items_come", [name for name in after.cards if name not in before.cards]),
        ("page.flags_gone", [n for n in was if n not in now and n in after.cards]),
        ("page.flags_come", [name for name in now if name not in was]),
    ):
        if items:
            lines.append(Message(key, items=[*map(shortened, items)]))
    pairs = [(who[0], before.standings.get(who, new), new) for who, new in after.standings.items()]
    scores = [(who, old.score, new.score) for who, old, new in pairs]
    levels = [(who, old.level, new.level) for who, old, new in pairs if old.level and new.level]
    for key, values in ("page.scores_changed", scores), ("page.levels_changed", levels):
        if moved := [Message("page.moved", who=w, old=a, new=b) for w, a, b in values if a != b]:
            lines.append(Message(key, count=len(moved), students=moved))
    return lines


def shown_figure(figure: Figure) -> str:
    if not math.isfinite(figure.value):
        return "–"
    return f"{figure.value:z,.{figure.decimals}f}".replace("-", "−")
