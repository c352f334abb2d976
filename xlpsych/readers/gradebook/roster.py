"""Whose each row of each quiz is, and the rows that the teacher should check."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from xlpsych.core.arrays import Floats
from xlpsych.readers.account import every_name
from xlpsych.readers.attempts import id_forms
from xlpsych.readers.gradebook.quizzes import Quiz
from xlpsych.readers.options import Attempts
from xlpsych.readers.papers import LONGEST_SEAT
from xlpsych.text import InputError, Message, shortened

MOST_SUGGESTED = 200  # lone IDs for which a likely owner is sought
MOST_NAMESAKES = 20  # a name that more students have, such as "Guest", points to none of them
ALIKE_NAMES = 0.6  # the share of their characters that two spellings of one name have in common
_KEPT = {
    "first": "gradebook.kept_first",
    "last": "gradebook.kept_last",
    "best": "gradebook.kept_best",
}


class Doubt(Enum):
    NOBODY = auto()  # the ID is in no other quiz; it has a row of its own
    NAMELESS = auto()  # neither an ID nor a name; the score is in nobody's total
    BY_NAME = auto()  # the name is that of a student with another ID, who gets the score
    BY_ID = auto()  # the ID's student has another name elsewhere, and gets the score


class Entry(NamedTuple):
    """One row of one quiz. `row` is the file's number."""

    quiz: int
    row: int
    id: str
    name: str
    group: str
    score: float


class Mismatch(NamedTuple):
    """`student` has the entry's score; a `likely` one lacks that quiz and has nearly that ID."""

    doubt: Doubt
    entry: Entry
    student: int | None
    likely: int | None = None


class Roster(NamedTuple):
    ids: list[str]
    names: list[str] | None
    groups: list[str] | None
    scores: Floats
    mismatches: list[Mismatch]
    notes: list[Message]


@dataclass(eq=False)
class _Student:
    """`id` and `name` are as they are compared. The usual spelling's entries come first."""

    id: str
    name: str
    entries: list[Entry] = field(default_factory=list)

    def lacks(self, entries: Sequence[Entry]) -> bool:
        """Whether there is no score yet on any quiz for which these have one."""
        scored = {entry.quiz for entry in self.entries if entry.score == entry.score}
        return not any(entry.quiz in scored and entry.score == entry.score for entry in entries)


def match_students(quizzes: Sequence[Quiz], attempts: Attempts | None) -> Roster:
    """By ID, unless the name shows that the ID is mistyped or was renumbered."""
    spellings: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for who, entry in _entries(quizzes):
        spellings[who].append(entry)
    nameless = spellings.pop(("", ""), [])
    students, doubts = _gather(spellings)
    students.sort(key=lambda student: min(entry[:2] for entry in student.entries))
    students = _in_id_order(students)
    scores, notes = _scores(students, quizzes, attempts)
    places = {student: place for place, student in enumerate(students)}
    found = [Mismatch(doubt, entry, places[student]) for doubt, entry, student in doubts]
    found += [Mismatch(Doubt.NAMELESS, entry, None) for entry in nameless]
    found += _lone(students, scores)
    found = sorted((m for m in found if m.entry.score == m.entry.score), key=lambda m: m.entry[:2])
    ids, names, groups = (
        [next(filter(None, (getattr(entry, part) for entry in s.entries)), "") for s in students]
        for part in ("id", "name", "group")
    )
    ids = [own or name for own, name in zip(ids, names, strict=True)]
    has_names = any(names) and names != ids
    return Roster(
        ids, names if has_names else None, groups if any(groups) else None, scores, found, notes
    )


def _entries(quizzes: Sequence[Quiz]) -> Iterator[tuple[tuple[str, str], Entry]]:
    """With the ID and the name as they are compared; a name's parts may come in either order."""
    for place, quiz in enumerate(quizzes):
        reading, blank = quiz.reading, [""] * len(quiz.totals)
        ids, names = reading.responses.persons or blank, reading.names or blank
        ids = blank if list(ids) == list(names) else ids  # the names stood in for them
        rows, groups = reading.responses.rows or [], reading.groups or blank
        entries = zip(rows, ids, names, groups, quiz.totals.tolist(), strict=True)
        for own, name, entry in zip(id_forms(ids), id_forms(names), entries, strict=True):
            yield (own, _sorted_name(name, entry[2])), Entry(place, *entry)


def _sorted_name(form: str, typed: str) -> str:
    parts = typed.replace(",", " ").split() if form.isascii() else []
    return "".join(sorted(id_forms(parts))) if len(parts) > 1 else form


def _gather(
    spellings: dict[tuple[str, str], list[Entry]],
) -> tuple[list[_Student], list[tuple[Doubt, Entry, _Student]]]:
    """The commonest spellings first, so that a slip in the first quiz does not become the rule."""
    students: list[_Student] = []
    doubts: list[tuple[Doubt, Entry, _Student]] = []
    by_id: dict[str, _Student] = {}
    by_name: dict[str, list[_Student]] = defaultdict(list)
    ordered = sorted(spellings.items(), key=lambda pair: (not all(pair[0]), -len(pair[1])))
    for (own, name), entries in ordered:
        namesakes = by_name[name] if name and len(by_name[name]) <= MOST_NAMESAKES else []
        free = [each for each in namesakes if each.lacks(entries)]
        holder = by_id.get(own)
        if len(free) == 1 and holder not in free:
            student, doubt = free[0], Doubt.BY_NAME if own else None
        elif holder and (not (name and holder.name) or _is_respelt(holder, name, entries)):
            student, doubt = holder, Doubt.BY_ID if name and holder.name else None
        else:
            students.append(student := _Student(own, name))
            by_name[name].append(student)
            doubt = None
        if own:
            by_id.setdefault(own, student)
        student.entries += entries
        doubts += [(doubt, entry, student) for entry in entries] if doubt else []
    return students, doubts


def _is_respelt(holder: _Student, name: str, entries: Sequence[Entry]) -> bool:
    """A long ID is one student's under any name. A seat number may be another's."""
    is_alike = SequenceMatcher(None, name, holder.name).ratio() >= ALIKE_NAMES
    return holder.lacks(entries) and (len(holder.id) > LONGEST_SEAT or is_alike)


def _in_id_order(students: list[_Student]) -> list[_Student]:
    """Whoever missed the first quiz would otherwise come last. Names keep the files' order."""
    return sorted(students, key=lambda student: (not student.id, _padded(student.id)))


def _padded(text: str) -> str:
    stem = text.rstrip("0123456789")
    return stem + text[len(stem) :].zfill(20)


def _scores(
    students: Sequence[_Student], quizzes: Sequence[Quiz], attempts: Attempts | None
) -> tuple[Floats, list[Message]]:
    scores, repeated = np.full((len(students), len(quizzes)), np.nan), {}
    for row, student in zip(scores, students, strict=True):
        sat = sorted(entry for entry in student.entries if entry.score == entry.score)
        for quiz, count in Counter(entry.quiz for entry in sat).items():
            if count > 1:
                who = repeated[student] = shortened(sat[0].id or sat[0].name)
                if attempts not in _KEPT:
                    rows = [str(entry.row) for entry in sat if entry.quiz == quiz]
                    name = quizzes[quiz].name
                    raise InputError("gradebook.repeats", who=who, quiz=name, rows=rows)
        if attempts == "best":
            sat.sort(key=lambda entry: entry.score)
        for entry in reversed(sat) if attempts == "first" else sat:
            row[entry.quiz] = entry.score
    if not (repeated and attempts):
        return scores, []
    return scores, [Message(_KEPT[attempts], ids=every_name(repeated.values()))]


def _lone(students: Sequence[_Student], scores: Floats) -> list[Mismatch]:
    """Those who are in one quiz only."""
    lone = [place for place, s in enumerate(students) if len({e.quiz for e in s.entries}) == 1]
    found = []
    for place in lone:
        own, entry = students[place], students[place].entries[0]
        is_sought = len(lone) <= MOST_SUGGESTED
        absent = np.flatnonzero(np.isnan(scores[:, entry.quiz])).tolist() if is_sought else []
        near = [
            other
            for other in absent
            if _is_slip(own.id or own.name, students[other].id if own.id else students[other].name)
        ]
        found.append(Mismatch(Doubt.NOBODY, entry, place, near[0] if len(near) == 1 else None))
    return found


def _is_slip(typed: str, meant: str) -> bool:
    """One character wrong, missing or extra, or two swapped."""
    pairs = enumerate(zip(typed, meant, strict=False))
    start = next((at for at, (a, b) in pairs if a != b), min(len(typed), len(meant)))
    a, b = typed[start:], meant[start:]
    return a[1:] in (b[1:], b) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
