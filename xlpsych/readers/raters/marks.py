"""What the headings over a sheet's marks name: criteria, raters, students, or two of them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from xlpsych.cells.column import CodedColumn
from xlpsych.cells.rubric_words import (
    Part,
    is_a_criterion,
    is_a_rater,
    with_top_marks,
)
from xlpsych.cells.values import TEXT, score_of
from xlpsych.cells.words import POINTS_ROW
from xlpsych.readers.account import Note, Topic
from xlpsych.readers.raters.headings import Split, could_be_people, parts_named, split_headings
from xlpsych.readers.reading import Role
from xlpsych.readers.sheet import SourceSheet
from xlpsych.text import InputError, Message, shortened

Name = CodedColumn | str  # one for each row, or one for all

_TOP_MARKS_LABEL = re.compile(f"(?!weight$)(?:{POINTS_ROW.pattern})")  # a weight is no top mark


@dataclass(frozen=True, eq=False)
class MarkColumn:
    """A part that `names` lacks is named by the sheet or its file."""

    column: CodedColumn
    names: dict[Part, Name]
    top: float | None = None


def named_by_headings(
    sheet: SourceSheet,
    columns: list[CodedColumn],
    names: dict[Part, Name],
    raters: list[CodedColumn],
    are_raters: bool,
    is_one_of_several: bool,
) -> list[MarkColumn]:
    """The headings name whatever no column does."""
    headings, tops = zip(*with_top_marks([column.heading for column in columns]), strict=True)
    tops = tuple(
        top or stated for top, stated in zip(tops, _top_marks(sheet, columns), strict=True)
    )
    missing = [part for part in (Part.RATER, Part.STUDENT) if part not in names]
    splits = _splits(sheet, headings) if missing and Part.CRITERION not in names else None
    own: list[dict[Part, Name] | None]
    if Part.RATER in missing and (len(raters) > 1 or len(set(headings)) < len(headings)):
        own = _markings(columns, headings, raters, splits)
        sheet.note("raters_reading.markings")
    elif splits and (not is_one_of_several or len(missing) > 1 or _has_raters(splits)):
        parts = parts_named([*filter(None, splits)], missing[-1])
        own = [split and dict(zip(parts, split, strict=True)) for split in splits]
        key = (
            "raters_reading.raters_across"
            if Part.RATER in parts
            else "raters_reading.students_across"
        )
        sheet.note(key, names=_distinct(own, missing[-1]))
    elif missing == [Part.RATER] and (are_raters or sum(map(is_a_rater, headings)) > 1):
        own = [{Part.RATER: h} if are_raters or is_a_rater(h) else None for h in headings]
        sheet.note("raters_reading.raters_across", names=_distinct(own, Part.RATER))
    elif missing == [Part.RATER] and not is_one_of_several and could_be_people(headings):
        own = [{Part.RATER: heading} for heading in headings]
        shown = _distinct(own, Part.RATER)
        sheet.account.append(Note(Topic.DOUBT, "raters_reading.taken_for_raters", names=shown))
    elif (
        Part.STUDENT in missing
        and len(columns) > 1
        and (Part.CRITERION in names or not any(map(is_a_criterion, headings)))
    ):
        own = [{Part.STUDENT: heading} for heading in headings]
        sheet.note("raters_reading.students_across", names=_distinct(own, Part.STUDENT))
    elif Part.CRITERION in names and len(columns) > 1:
        raise InputError("raters_reading.which_marks", columns=[column.name for column in columns])
    else:
        own = [{Part.CRITERION: heading} for heading in headings]
    if unused := [column for column, parts in zip(columns, own, strict=True) if not parts]:
        sheet.assign(unused, Role.ASIDE)
        sheet.note("account.other_columns", columns=[column.name for column in unused])
    return [
        MarkColumn(column, parts | names, top)
        for column, parts, top in zip(columns, own, tops, strict=True)
        if parts
    ]


def _splits(sheet: SourceSheet, headings: Sequence[str]) -> list[Split | None] | None:
    """The empty columns count too, or a rater with marks on one criterion would be missed."""
    empty = [column.heading for column in sheet.free() if column.heading and not column.filled]
    splits = split_headings([*headings, *(name for name, _ in with_top_marks(empty))])
    own = (splits or [])[: len(headings)]
    return own if any(own) else split_headings(headings)


def _markings(
    columns: list[CodedColumn],
    headings: Sequence[str],
    raters: list[CodedColumn],
    splits: Sequence[tuple[str, str] | None] | None,
) -> list[dict[Part, Name] | None]:
    """A first and a second marking side by side: each has the same criteria in the same order."""
    if splits:
        side = parts_named([*filter(None, splits)], Part.RATER).index(Part.CRITERION)
        headings = [split[side] if split else "" for split in splits]
    elif len(columns) == len(raters):
        headings = [re.sub(r"[\W\d_]+$", "", headings[0]) or headings[0]] * len(raters)
    seen, times = Counter[str](), Counter(headings)
    if raters and max(times.values()) != len(raters):
        raise InputError("raters_reading.which_rater", columns=[column.name for column in raters])
    found: list[dict[Part, Name] | None] = []
    for heading in headings:
        rater = raters[seen[heading] % len(raters)] if raters else None
        seen[heading] += 1
        name = rater or str(Message("raters_reading.nth_rater", number=seen[heading]))
        found.append(
            {Part.RATER: name, Part.CRITERION: heading} if heading and times[heading] > 1 else None
        )
    return found


def _has_raters(splits: Sequence[tuple[str, str] | None]) -> bool:
    return any(map(is_a_rater, next(filter(None, splits))))


def _distinct(named: Sequence[dict[Part, Name] | None], part: Part) -> list[str]:
    return list(dict.fromkeys(shortened(str(names[part])) for names in named if names))


def _top_marks(sheet: SourceSheet, columns: list[CodedColumn]) -> list[float | None]:
    cells = sheet.summary_row(_TOP_MARKS_LABEL, columns) or [""] * len(columns)
    return [top if 0 < top < TEXT else None for top in map(score_of, cells)]
