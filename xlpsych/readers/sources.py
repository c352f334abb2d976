"""Which of the sources' sheets to read, and the key for each."""

from collections.abc import Sequence
from dataclasses import replace

from xlpsych.cells.words import Kind
from xlpsych.core.limits import MOST_FILES
from xlpsych.core.names import plain
from xlpsych.readers.formats import open_sheets
from xlpsych.readers.items import find_items
from xlpsych.readers.keys import Key, is_key_sheet, read_key
from xlpsych.readers.layouts.exports import ROW_EXPORTS
from xlpsych.readers.layouts.headings import plain_headings
from xlpsych.readers.layouts.strings import WIDEST, spread_strings
from xlpsych.readers.options import Options, Source
from xlpsych.readers.raters.detection import refuse_rater_sheets
from xlpsych.readers.refusals import about
from xlpsych.readers.rows import frame
from xlpsych.readers.sheet import NoTable, SourceSheet
from xlpsych.text import InputError


def open_tables(
    sources: Sequence[Source],
    options: Options,
    opened: list[SourceSheet],
    paired: bool = False,
    is_term: bool = False,
) -> list[tuple[SourceSheet, Key | None]]:
    """Each sheet to read, with its key. `opened` collects them for a refusal to show.

    In a term, every sheet is a quiz, and one column of scores is enough.
    """
    if len(sources) > MOST_FILES:
        raise InputError("files.too_many", count=len(sources), most=MOST_FILES)
    keys = [key_in(source, options) for source in options.keys]
    tables: list[tuple[SourceSheet, Key | None]] = []
    for source in sources:
        sheets = open_sheets(source, options)
        own_keys = [sheet for sheet in sheets if is_key_sheet(sheet) and len(sheets) > 1]
        key = read_key(own_keys[0]) if own_keys and not keys else None
        sheets = [sheet for sheet in sheets if sheet not in own_keys[:1]]
        if not options.sheets:
            known = {export.sheet for export in ROW_EXPORTS}
            sheets = [sheet for sheet in sheets if plain(sheet.title) in known] or sheets
        headed = {sheet: plain_headings(sheet, options) for sheet in sheets}
        if len(sheets) > 1 and not options.sheets:
            sheets = [
                sheet for sheet in sheets if _holds_a_table(sheet, options, is_term)
            ] or sheets[:1]
        opened += sheets
        if len(sheets) > 1 or source is sources[-1]:  # not for each of hundreds of files
            refuse_rater_sheets(opened)
        if (
            len(sheets) > 1
            and not options.sheets
            and not (is_term or (paired and len(sheets) <= 3))
        ):
            with about(source.name):
                raise InputError("files.which_sheet", sheets=[sheet.title for sheet in sheets])
        for sheet in sheets:
            if sheet.grid.shape[1] <= WIDEST and not (
                paired or _holds_a_table(sheet, options, is_term)
            ):
                with about(sheet):
                    spread_strings(sheet)
            tables.append((sheet, key or headed[sheet]))
    if len(keys) not in (0, 1, len(tables)) or not tables:
        raise InputError("reading.key_count", keys=len(keys), files=len(tables))
    return [(sheet, keys[i % len(keys)] if keys else key) for i, (sheet, key) in enumerate(tables)]


def key_in(source: Source, options: Options) -> Key:
    sheets = open_sheets(source, Options(encoding=options.encoding))
    sheets = [sheet for sheet in sheets if is_key_sheet(sheet)] or sheets
    if len(sheets) > 1:
        raise InputError("reading.no_key_in", name=source.name)
    return read_key(sheets[0])


def _holds_a_table(sheet: SourceSheet, options: Options, is_term: bool) -> bool:
    """Whether its first rows have students and items, even if they cannot be scored yet."""
    trial = SourceSheet(
        replace(sheet.grid, codes=sheet.grid.codes[:200]), is_sideways=sheet.is_sideways
    )
    try:
        frame(trial, Options(transpose=options.transpose))
        if is_term and any(column.holds_scores for column in trial.free(Kind.TOTAL)):
            return len(trial.body) > 1
        return len(find_items(trial, Options(), None)) > 1 and len(trial.body) > 1
    except InputError as error:
        return not isinstance(error, NoTable)
