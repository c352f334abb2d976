"""One sheet's marks, and what names the student, the rater and the criterion of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from xlpsych.cells.column import CodedColumn, combinations
from xlpsych.cells.rubric_words import (
    Part,
    holds_marks,
    is_a_criterion,
    is_a_rater,
    is_facet_column,
    part_headed,
)
from xlpsych.cells.words import Kind
from xlpsych.readers.layouts.repeats import two_choices
from xlpsych.readers.options import Options
from xlpsych.readers.raters.marks import MarkColumn, Name, named_by_headings
from xlpsych.readers.raters.people import describes, rater_columns, student_columns
from xlpsych.readers.reading import Role
from xlpsych.readers.sheet import NoTable, SourceSheet
from xlpsych.text import InputError

MOST_OCCASIONS = 12  # a column with more values, such as the time, names no facet
_NO_MARK = re.compile(
    r"diff(erence)?|gap|agreed|final|avg|words|word count|差|点差|最終|総?語数|字数"
)
_DESCRIPTIVE = (Kind.CLASS, Kind.TRAIT)


@dataclass(eq=False)
class RatingSheet:
    """`others` are the further facets and the students' groups, by heading."""

    sheet: SourceSheet
    marks: list[MarkColumn] = field(default_factory=list)
    student_names: CodedColumn | None = None
    others: dict[str, CodedColumn] = field(default_factory=dict)

    def lacks(self, part: Part) -> bool:
        return part not in self.marks[0].names


def find_marks(sheet: SourceSheet, options: Options, is_one_of_several: bool) -> RatingSheet:
    """The sheet must have been framed."""
    if sheet.heading_row is None:
        raise NoTable("raters_reading.no_headings")
    sheet.assign(sheet.choose(options.ignore_columns), Role.ASIDE)
    sheet.assign(given := sheet.choose(options.item_columns), Role.ITEM)
    sheet.assign(groups := sheet.choose([options.group_column]), Role.GROUP)
    sheet.assign(facets := sheet.choose(options.facet_columns), Role.FACET)
    sheet.assign(sheet.choose([options.id_column]), Role.ID)
    chosen = sheet.choose(options.rater_columns)
    side_by_side = [c for c in chosen if len(chosen) > 1 and holds_marks(c, options.scale)]
    raters = (
        [c for c in chosen if c not in side_by_side] if chosen else rater_columns(sheet, options)
    )
    sheet.assign(raters, Role.RATER)
    sheet.assign(side_by_side, Role.ITEM)
    found = RatingSheet(sheet)
    ids, found.student_names = student_columns(sheet, options)
    names = ({Part.STUDENT: ids} if ids else {}) | _criterion(sheet, options)
    keys = [own for own in (*names.values(), *raters) if isinstance(own, CodedColumn)]
    facets += [column for column in sheet.free() if is_facet_column(column, keys)]
    sheet.assign(facets, Role.FACET)
    # Such a column may describe the rater instead.
    groups += [c for c in sheet.free(*_DESCRIPTIVE) if ids and c.filled and describes(c, ids)]
    sheet.assign(groups, Role.GROUP)
    columns = given or side_by_side or _mark_columns(sheet, options, raters)
    if not columns:
        raise NoTable("raters_reading.no_marks")
    sheet.assign(columns, Role.ITEM)
    if not raters and (student := names.get(Part.STUDENT)):
        raters = _repeating(sheet, [student, *facets, *names.values()], in_use=True)[:1]
        sheet.assign(raters, Role.RATER)
        if ids and raters and options.id_column is None:
            _ask_who_is_rated(ids, raters[0])
    if len(raters) == 1:
        names[Part.RATER] = filled_down(raters[0], columns)
        sheet.note("raters_reading.rater_column", column=raters[0].place)
    if isinstance(student := names.get(Part.STUDENT), CodedColumn):
        names[Part.STUDENT] = filled_down(student, columns)
    if len(raters) == 1 and student:
        facets += (more := _repeating(sheet, [*facets, *names.values()], in_use=False)[:1])
        sheet.assign(more, Role.FACET)
    found.marks = named_by_headings(
        sheet, columns, names, raters, bool(side_by_side), is_one_of_several
    )
    found.others = {str(c.name): filled_down(c, columns) for c in facets}
    found.others |= {str(column.name): column for column in groups}
    sheet.assign(sheet.free(Kind.TOTAL), Role.TOTAL)
    if rest := [column.name for column in sheet.free() if column.filled]:
        sheet.note("account.other_columns", columns=rest)
    sheet.assign(sheet.free(), Role.ASIDE)
    return found


def _criterion(sheet: SourceSheet, options: Options) -> dict[Part, Name]:
    for column in sheet.free():
        is_headed = part_headed(column.heading) is Part.CRITERION
        is_list = 2 < len(column.texts) < 30 and all(map(is_a_criterion, column.texts[1:4]))
        is_list = is_list and max(map(len, column.texts)) < 30 and column.filled == len(sheet.body)
        if column.filled and (is_headed or (is_list and not holds_marks(column, options.scale))):
            sheet.assign([column], Role.HEADING)
            sheet.note("raters_reading.criterion_column", column=column.place)
            return {Part.CRITERION: column}
    return {}


def _mark_columns(
    sheet: SourceSheet, options: Options, raters: Sequence[CodedColumn]
) -> list[CodedColumn]:
    """A column headed "Score" holds the marks only where no other does."""
    headed = (c for c in sheet.free() if c.heading and not _NO_MARK.fullmatch(c.word))
    marks = [c for c in headed if c.kind in (None, Kind.TOTAL) and holds_marks(c, options.scale)]
    own = [column for column in marks if column.kind is None]
    tops = sorted(column.span[1] for column in own)
    if len(own) > 2 and tops[-2] > 0:  # such as a count of words, far above every mark
        own = [c for c in own if not (c.numbers.size and c.span[0] > 3 * tops[-2])]
    return own or [c for c in marks if is_a_rater(c.heading)] or marks[: max(1, len(raters))]


def _repeating(sheet: SourceSheet, keys: Sequence[Name], in_use: bool) -> list[CodedColumn]:
    """Columns of text that tell apart the many rows which the `keys` do not."""
    columns = [key for key in keys if isinstance(key, CodedColumn)]
    before = combinations(columns)
    if before > 0.9 * len(sheet.body) or not all(
        column.filled == len(sheet.body) for column in columns
    ):
        return []
    kinds = (None, Kind.NAME, Kind.EMAIL) if in_use else (None, Kind.TIME, Kind.FORM)
    few = len(sheet.body) / 2 if in_use else min(MOST_OCCASIONS, len(sheet.body) / 4)
    free = [c for c in sheet.free() if c.kind in kinds and len(c.texts) - 1 <= few]
    return [c for c in free if combinations([*columns, c]) > 0.95 * len(sheet.body)]


def _ask_who_is_rated(students: CodedColumn, raters: CodedColumn) -> None:
    """Where no heading says, and the supposed raters outnumber the supposed students."""
    is_said = part_headed(students.heading) or students.kind not in (None, Kind.NAME)
    if not is_said and len(raters.texts) > len(students.texts):
        raise InputError("raters_reading.which_students", **two_choices([raters], [students]))


def filled_down(column: CodedColumn, marks: Sequence[CodedColumn]) -> CodedColumn:
    """A name written once, or merged, over its several rows. One missing name is a slip."""
    blank = (column.codes == 0) & np.any([own.codes > 0 for own in marks], axis=0)
    if blank.sum() < 0.3 * len(blank):
        return column
    above = np.maximum.accumulate(np.where(column.codes > 0, np.arange(len(blank)), 0))
    return column.recoded(column.codes[above])
