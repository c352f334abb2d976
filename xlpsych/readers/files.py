"""From sources to one reading."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from xlpsych.cells.column import CodedColumn
from xlpsych.cells.words import Kind
from xlpsych.core.item_bank import Coding, ItemBank
from xlpsych.core.limits import check_size
from xlpsych.core.names import comparable
from xlpsych.core.responses import Responses
from xlpsych.readers.anchors import read_anchors
from xlpsych.readers.attempts import settle_attempts
from xlpsych.readers.item_changes import changed_items, changed_worth, record_scoring
from xlpsych.readers.items import find_items
from xlpsych.readers.keys import Key
from xlpsych.readers.merge import merge_forms
from xlpsych.readers.options import Options, Source
from xlpsych.readers.papers import find_papers
from xlpsych.readers.people import find_people
from xlpsych.readers.raters.detection import refuse_ratings
from xlpsych.readers.reading import Lettered, Reading, Role
from xlpsych.readers.recurring import ask_about_recurring
from xlpsych.readers.refusals import about, showing
from xlpsych.readers.rows import frame
from xlpsych.readers.scoring import FoundTest, score_together
from xlpsych.readers.scoring.matrix import Scored
from xlpsych.readers.scoring.weights import Worth
from xlpsych.readers.sections import with_key_sections, with_sections
from xlpsych.readers.sheet import Item, SourceSheet, item_span
from xlpsych.readers.sources import open_tables
from xlpsych.readers.stored_scoring import as_stored, stored_options, whole_coding
from xlpsych.readers.versions import match_items
from xlpsych.text import InputError, Message, shortened


def read(
    sources: Source | str | Sequence[Source | str],
    options: Options | None = None,
    anchors: Source | str | None = None,
    *,
    split_forms: bool = True,
) -> Reading:
    """Read and score one source, or several forms, which merge by question.

    `anchors` is an earlier report: its items are scored as they were then. Without
    `split_forms`, a lone sheet keeps its columns whatever its form column may mean, and its rows
    however often a student recurs.
    """
    stored = read_anchors(_source(anchors)) if anchors else ()
    options, rules = stored_options(options or Options(), stored)
    given = sources if isinstance(sources, Sequence) and not isinstance(sources, str) else [sources]
    sheets: list[SourceSheet] = []
    with showing(sheets):
        tests: list[FoundTest] = []
        for sheet, key in open_tables([*map(_source, given)], options, sheets):
            with about(sheet):
                frame(sheet, own := options.of_sheet(len(tests)))
                refuse_ratings(sheet, own)
                untouched = sheet.trial()
                test = find_test(sheet, key, own)
                tests.append(replace(test, left_out=_left_out(test, untouched, key)))
        matching = match_items(find_papers(tests, split_forms), stored, options)
        tests = [as_stored(test, matching, stored) for test in tests]
        readings = read_together(tests, stored)
        for test in tests if split_forms else ():
            with about(test.sheet):
                ask_about_recurring(test)
        merged = settle_attempts(merge_forms(readings, matching), options.attempts).noting(*rules)
        return replace(merged, coding=whole_coding(tests, readings, matching), anchors=stored)


def _source(given: Source | str) -> Source:
    return Path(given) if isinstance(given, str) else given


def find_test(sheet: SourceSheet, key: Key | None, options: Options, fewest: int = 2) -> FoundTest:
    items = with_key_sections(find_items(sheet, options, key), key)
    items = changed_items(sheet, items, options)
    check_size(len(sheet.body), len(items))
    people = find_people(sheet, options)
    if len(items) < fewest:
        raise InputError("reading.no_items")
    _note_the_rest(sheet, bool(options.item_columns))
    return FoundTest(sheet, items, people, options)


def _left_out(test: FoundTest, untouched: SourceSheet, key: Key | None) -> list[Item]:
    """What would be items, but for the user's choice of columns or an empty cell in the key."""
    sheet, items, options = test.sheet, test.items, test.options
    found: list[Item] = []
    if all(item.key and item.name == item.column.heading for item in items):
        within = range(items[0].column.number, items[-1].column.number)
        among = (c for c in sheet.columns if c.is_named_as_item or c.number in within)
        found += (Item(c.heading, answer=c) for c in among if c.heading and not c.kind and c.filled)
    if options.ignore_columns or options.item_columns:
        with suppress(InputError):
            whole = replace(options, ignore_columns=(), item_columns=())
            found += find_test(untouched, key, whole).items
    aside = {i.name: i for i in found if sheet.column_roles.get(i.column.number) is Role.ASIDE}
    kept = {comparable(item.name) for item in items}
    return [item for name, item in aside.items() if comparable(name) not in kept]


def read_together(tests: Sequence[FoundTest], stored: Sequence[ItemBank] = ()) -> list[Reading]:
    scored, coding = score_together(tests, stored)
    readings = [_reading(test, *own, coding) for test, own in zip(tests, scored, strict=True)]
    return with_sections(tests, readings)


def _reading(test: FoundTest, scored: Scored, worth: Worth, coding: Coding) -> Reading:
    sheet, people = test.sheet, test.people
    worth = changed_worth(sheet, scored, worth, test.options)
    record_scoring(sheet, scored, worth)
    names, rows = [item.name for item in scored.items], sheet.row_numbers()
    summary = Message(
        "account.read",
        persons=len(rows),
        first=rows[0],
        last=rows[-1],
        count=len(names),
        first_item=shortened(names[0]),
        last_item=shortened(names[-1]),
    )
    if sheet.name:
        summary = Message("files.about", name=sheet.name, message=summary)
    pairs = zip(names, worth.weights.tolist(), strict=True)
    if weighted := [f"{shortened(name)} {weight:g}" for name, weight in pairs if weight != 1]:
        sheet.note("account.weighted", items=weighted)
    columns = [item.column.number for item in scored.items]
    kind = Lettered if sheet.grid.lettered else Responses
    return Reading(
        kind(scored.values, people.ids, names, rows, columns),
        answers=tuple(scored.answers),
        points=worth.points,
        weights=worth.weights,
        own_totals=worth.totals,
        names=people.names,
        groups=people.groups,
        forms=people.form.cells() if people.form else None,
        other_columns=_other_columns(sheet, scored.items),
        blanks=scored.blanks,
        coding=coding,
        account=(summary, *sheet.account),
        views=(sheet.view(),),
    )


def _other_columns(sheet: SourceSheet, items: list[Item]) -> dict[str, Sequence[str]]:
    """What else the file says of each student, such as an email address or a faculty.

    Columns among the items, or named after one, are an export's feedback or items left out.
    """
    among = item_span(items)[1:-1]

    def describes_student(column: CodedColumn) -> bool:
        if column.kind:
            return column.kind not in (Kind.TOTAL, Kind.TIME, Kind.STATUS)
        of_item = column.is_named_as_item or items[-1].name in column.heading
        return not (of_item or column.number in among)

    spare = (
        c
        for c in sheet.columns
        if sheet.column_roles[c.number] in (Role.ASIDE, Role.GROUP, Role.FORM)
    )
    return {c.heading: c.cells() for c in spare if c.heading and c.filled and describes_student(c)}


def _note_the_rest(sheet: SourceSheet, items_are_named: bool) -> None:
    sheet.assign(sheet.free(Kind.TOTAL), Role.TOTAL)
    rest = [column for column in sheet.free() if column.filled]
    sheet.assign(sheet.free(), Role.ASIDE)
    totals = [c for c in sheet.columns if sheet.column_roles[c.number] is Role.TOTAL]
    is_certain = items_are_named or Role.ANSWER in sheet.column_roles.values()
    unlike = [column for column in rest if column.kind is None and not is_certain]
    others = [column for column in rest if column.kind or is_certain]
    kinds = {
        "account.total_columns": totals,
        "account.other_columns": others,
        "account.unlike": unlike,
    }
    for key, columns in kinds.items():
        if columns:
            sheet.note(key, columns=[column.name for column in columns])
