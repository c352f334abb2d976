"""From sources to one reading."""

from collections.abc import Sequence
from dataclasses import replace

from xlpsych.core.limits import check_size
from xlpsych.core.responses import Responses
from xlpsych.core.words import Kind
from xlpsych.readers.anchors import StoredScale, read_anchors
from xlpsych.readers.attempts import settle_attempts
from xlpsych.readers.formats import open_sheets
from xlpsych.readers.items import find_items
from xlpsych.readers.keys import Key, is_key_sheet, read_key
from xlpsych.readers.layouts.strings import WIDEST, spread_strings
from xlpsych.readers.merge import merge_forms
from xlpsych.readers.options import Options, Source
from xlpsych.readers.people import find_people
from xlpsych.readers.reading import Coding, Reading, Role, about, showing
from xlpsych.readers.rows import frame
from xlpsych.readers.scoring import Scored
from xlpsych.readers.sheet import Sheet
from xlpsych.readers.together import Found, score_together
from xlpsych.text import InputError, Message, shortened

_NO_TABLE = ("reading.no_items", "reading.no_students")


def read(
    sources: Source | Sequence[Source],
    options: Options | None = None,
    anchors: Source | None = None,
) -> Reading:
    """Read and score one source, or several forms, which merge by item name.

    `anchors` is an earlier report: its items are scored as they were then.
    """
    stored = read_anchors(anchors) if anchors else ()
    options = options or Options()
    sheets: list[Sheet] = []
    with showing(sheets):
        tests: list[Found] = []
        for sheet, key in open_tables(
            sources if isinstance(sources, Sequence) else [sources], options, sheets
        ):
            with about(sheet.name):
                frame(sheet, own := options.of_sheet(len(tests)))
                tests.append(find_test(sheet, key, own))
        readings = read_together(tests, stored)
        merged = settle_attempts(merge_forms(readings), options.attempts)
        return replace(merged, coding=readings[0].coding, anchors=stored)


def open_tables(
    sources: Sequence[Source], options: Options, opened: list[Sheet], paired: bool = False
) -> list[tuple[Sheet, Key | None]]:
    """Each sheet to read, with its key. `opened` collects them for a refusal to show."""
    keys = [_key_in(source, options) for source in options.keys]
    tables: list[tuple[Sheet, Key | None]] = []
    for source in sources:
        sheets = open_sheets(source, options)
        own_keys = [sheet for sheet in sheets if is_key_sheet(sheet) and len(sheets) > 1]
        key = read_key(own_keys[0]) if own_keys and not keys else None
        sheets = [sheet for sheet in sheets if sheet not in own_keys[:1]]
        if len(sheets) > 1 and not options.sheets:
            sheets = [sheet for sheet in sheets if _holds_a_table(sheet, options)] or sheets[:1]
        opened += sheets
        if len(sheets) > 1 and not options.sheets and not (paired and len(sheets) == 2):
            with about(source.name):
                raise InputError("files.which_sheet", sheets=[sheet.title for sheet in sheets])
        for sheet in sheets:
            if sheet.grid.shape[1] <= WIDEST and not (paired or _holds_a_table(sheet, options)):
                with about(sheet.name):
                    spread_strings(sheet)
            tables.append((sheet, key))
    if len(keys) not in (0, 1, len(tables)) or not tables:
        raise InputError("reading.key_count", keys=len(keys), files=len(tables))
    return [(sheet, keys[i % len(keys)] if keys else key) for i, (sheet, key) in enumerate(tables)]


def read_sheet(sheet: Sheet, key: Key | None, options: Options) -> Reading:
    """The reading of a sheet that has been framed, and that stands alone."""
    return read_together([find_test(sheet, key, options)])[0]


def find_test(sheet: Sheet, key: Key | None, options: Options, fewest: int = 2) -> Found:
    items = find_items(sheet, options, key)
    check_size(len(sheet.body), len(items))
    people = find_people(sheet, options)
    if len(items) < fewest:
        raise InputError("reading.no_items")
    _note_the_rest(sheet, bool(options.item_columns))
    return Found(sheet, items, people, options)


def read_together(tests: Sequence[Found], stored: Sequence[StoredScale] = ()) -> list[Reading]:
    scored, coding = score_together(tests, stored)
    return [_reading(*pair, coding) for pair in zip(tests, scored, strict=True)]


def _reading(test: Found, scored: Scored, coding: Coding) -> Reading:
    sheet, people = test.sheet, test.people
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
    columns = [item.column.number for item in scored.items]
    return Reading(
        Responses(scored.values, people.ids, names, rows, columns),
        people.names,
        people.groups,
        people.form.cells() if people.form else None,
        tuple(scored.answers),
        (summary, *sheet.account),
        (sheet.view(),),
        coding,
    )


def _note_the_rest(sheet: Sheet, items_are_named: bool) -> None:
    sheet.assign(sheet.free(Kind.TOTAL), Role.TOTAL)
    rest = [column for column in sheet.free() if column.filled]
    sheet.assign(sheet.free(), Role.ASIDE)
    totals = [c for c in sheet.columns if sheet.column_roles[c.number] is Role.TOTAL]
    is_certain = items_are_named or Role.ANSWER in sheet.column_roles.values()
    unlike = [column for column in rest if column.kind is None and not is_certain]
    others = [column for column in rest if column not in unlike]
    for key, columns in (("total_columns", totals), ("other_columns", others), ("unlike", unlike)):
        if columns:
            sheet.note(f"account.{key}", columns=[column.name for column in columns])


def _key_in(source: Source, options: Options) -> Key:
    sheets = open_sheets(source, Options(encoding=options.encoding))
    sheets = [sheet for sheet in sheets if is_key_sheet(sheet)] or sheets
    if len(sheets) > 1:
        raise InputError("reading.no_key_in", name=source.name)
    return read_key(sheets[0])


def _holds_a_table(sheet: Sheet, options: Options) -> bool:
    """Whether its first rows have students and items, even if they cannot be scored yet."""
    trial = Sheet(replace(sheet.grid, codes=sheet.grid.codes[:200]))
    try:
        frame(trial, Options(transpose=options.transpose))
        return len(find_items(trial, Options(), None)) > 1 and len(trial.body) > 1
    except InputError as error:
        return error.message.key not in _NO_TABLE
