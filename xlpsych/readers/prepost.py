"""A pretest and a posttest, from one file or two, as two half scores and a total per student."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Ints
from xlpsych.core.responses import Responses
from xlpsych.core.true_score.halves import split_halves
from xlpsych.core.words import Kind
from xlpsych.readers import occasions
from xlpsych.readers.attempts import id_form, repeated_ids, settle_attempts
from xlpsych.readers.column import Column
from xlpsych.readers.files import find_test, open_tables, read_sheet, read_together
from xlpsych.readers.keys import Key
from xlpsych.readers.layouts import exported_items
from xlpsych.readers.layouts.by_hand import item_columns
from xlpsych.readers.options import Blanks, Choice, Options, Source
from xlpsych.readers.people import reserve
from xlpsych.readers.reading import Reading, View, about, showing
from xlpsych.readers.rows import frame
from xlpsych.readers.sheet import Sheet
from xlpsych.readers.together import Found
from xlpsych.readers.totals import Marked, mark
from xlpsych.text import InputError, Message, shortened

# What the general reader says of blanks, which does not hold test by test.
_REPLACED = {f"account.{name}" for name in ("blanks", "unanswered_out", "not_presented")}


class Alone(NamedTuple):
    """A student who is in only one `test`, "pre" or "post"."""

    id: str
    name: str
    row: int | None
    test: str
    score: float


@dataclass(frozen=True, eq=False)
class PrePost:
    """One entry per matched student. `pre` and `post` are their items, if the files had items.

    x is the whole pretest. `skipped` counts each student's blank items, on either test.
    """

    x: Floats
    x1: Floats
    x2: Floats
    y: Floats
    persons: Sequence[str] | None
    names: Sequence[str] | None
    groups: Sequence[str] | None
    rows: Sequence[int] | None
    pre: Responses | None
    post: Responses | None
    pre_columns: Sequence[int]
    post_columns: Sequence[int]
    skipped: Ints
    alone: tuple[Alone, ...]
    account: tuple[Message, ...]
    views: tuple[View, ...]


class _Pair(NamedTuple):
    """Both tests, each with its `matched` students first and in the same order."""

    before: Reading
    after: Reading
    matched: int


def read_prepost(
    source: Source,
    post: Source | None = None,
    options: Options | None = None,
    *,
    totals: bool = False,
) -> PrePost:
    """With `totals`, the pretest may be a single score, whose halves are then NaN."""
    blanks = (options or Options()).blanks
    options = replace(options or Options(), blanks="missing")  # `mark` settles them
    sheets: list[Sheet] = []
    with showing(sheets):
        tables = open_tables([source, post] if post else [source], options, sheets, paired=not post)
        said = [occasions.occasion(sheet.title) for sheet in sheets]
        if len(tables) > 2 or (
            len(tables) == 2 and not (post or options.sheets) and set(said) != {"pre", "post"}
        ):
            raise InputError("files.which_sheet", sheets=[sheet.title for sheet in sheets])
        if len(tables) == 1:
            with about(sheets[0].name):
                return _scores(_from_one(*tables[0], options.of_sheet(0), totals), blanks)
        if said == ["post", "pre"] and not (post or options.sheets):
            tables.reverse()
        first, second = (options.of_sheet(sheets.index(sheet)) for sheet, _ in tables)
        pre = _one_test(*tables[0], first, first.pre_columns)
        before, after = read_together([pre, _one_test(*tables[1], second, second.post_columns)])
        if not totals and len(before.answers) < 2:
            with about(pre.sheet.name):
                raise InputError("reading.one_total", columns=before.responses.items)
        before = replace(
            before, account=before.account + after.account, views=before.views + after.views
        )
        return _scores(_matched(before, after, options), blanks)


def _numbers(columns: list[Column]) -> tuple[Choice, ...]:
    return tuple(column.number for column in columns)


def _from_one(sheet: Sheet, key: Key | None, options: Options, totals: bool) -> _Pair:
    frame(sheet, options)
    reserve(sheet, options)
    pre = sheet.choose(options.pre_columns) or occasions.columns_of(sheet, "pre")
    post = sheet.choose(options.post_columns) or occasions.columns_of(sheet, "post")
    if not (pre or post):
        for column in sheet.free():
            if len(column.texts) < 4 and {*map(occasions.occasion, column.texts)} >= {
                "pre",
                "post",
            }:
                return _from_stacked(sheet, key, options, column)
        if sheet.heading_row is None and len(found := item_columns(sheet, keyed=False)) == 3:
            pre, post = found[:2], found[2:]
    is_named = options.post_columns or len(post) != 2 or len(pre) == 2
    if len(pre) < (1 if totals else 2) or not post or set(pre) & set(post) or not is_named:
        names = [column.name for column in occasions.score_columns(sheet)]
        raise InputError(
            "reading.one_total" if len(pre) == 1 and not totals else "reading.which_test",
            columns=names,
        )
    reading = read_sheet(sheet, key, replace(options, item_columns=_numbers(pre + post)))
    reading = settle_attempts(reading, options.attempts)
    is_pre = np.isin(reading.responses.columns or [], _numbers(pre))
    before, after = (reading.of_items(np.flatnonzero(own)) for own in (is_pre, ~is_pre))
    return _Pair(before, after, len(reading.responses.values))


def _from_stacked(sheet: Sheet, key: Key | None, options: Options, time: Column) -> _Pair:
    """Each student has a row for the pretest and a row for the posttest."""
    reading = read_sheet(sheet, key, replace(options, form_column=time.number))
    when = {text: occasions.occasion(text) for text in time.texts}
    said = np.array([when[form] for form in reading.forms or []])
    before, after = (reading.of_persons(np.flatnonzero(said == test)) for test in ("pre", "post"))
    return _matched(before, after, options)


def _one_test(sheet: Sheet, key: Key | None, options: Options, chosen: tuple[Choice, ...]) -> Found:
    with about(sheet.name):
        frame(sheet, options)
        trial = replace(sheet, account=[], column_roles={}, row_roles={})
        if not (chosen or options.item_columns or key or exported_items(trial)):
            reserve(trial, options)
            halves = occasions.halves_in(occasions.score_columns(trial))
            totals = [column for column in trial.free(Kind.TOTAL) if column.holds_scores]
            has_items = halves or len(item_columns(trial, sheet.key_row is not None)) > 1
            chosen = _numbers(halves if has_items or len(totals) != 1 else totals)
        return find_test(
            sheet, key, replace(options, item_columns=chosen or options.item_columns), 1
        )


def _matched(before: Reading, after: Reading, options: Options) -> _Pair:
    before, after = (settle_attempts(test, options.attempts) for test in (before, after))
    places = []
    for test in (before, after):
        ids = test.responses.persons
        if ids is None:
            raise InputError(
                "reading.no_ids", name=test.views[-1].name if test is after else test.views[0].name
            )
        if repeats := repeated_ids(ids):
            raise InputError("reading.repeats", ids=[shortened(ids[found[0]]) for found in repeats])
        places.append({id_form(text): person for person, text in enumerate(ids) if text})
    shared = [form for form in places[0] if form in places[1]]
    if not shared:
        first, second = (list(test.responses.person_names()[:3]) for test in (before, after))
        raise InputError("reading.no_match", pre=first, post=second)
    notes = [note for note in after.account if note.key.startswith("account.repeats")]
    tests = []
    for test, own, key in zip((before, after), places, ("only_pre", "only_post"), strict=True):
        kept: Ints = np.array([own[form] for form in shared])
        alone = np.setdiff1d(np.arange(len(test.responses.values)), kept)
        if alone.size:
            who = [
                test.responses.person_names()[i] or test.responses.person_place(i)
                for i in alone.tolist()
            ]
            notes.append(Message(f"account.{key}", count=len(who), ids=who))
        tests.append(test.of_persons(np.append(kept, alone)))
    _check_names(tests[0], tests[1], len(shared))
    before = tests[0].noting("account.matched", count=len(shared))
    return _Pair(replace(before, account=(*before.account, *notes)), tests[1], len(shared))


def _check_names(before: Reading, after: Reading, matched: int) -> None:
    """Row numbers match as ids do, but pair different students."""
    pairs = zip(
        before.responses.person_names()[:matched],
        before.names or [],
        after.names or [],
        strict=False,
    )
    differ = [
        (who, a, b) for who, a, b in pairs if a and b and sorted(id_form(a)) != sorted(id_form(b))
    ]
    if 2 * len(differ) > matched:
        who, first, second = differ[0]
        raise InputError(
            "reading.other_names", person=who, pre=shortened(first), post=shortened(second)
        )


def _scores(pair: _Pair, blanks: Blanks | None) -> PrePost:
    tests, n = pair[:2], pair.matched
    marked = [mark(test, blanks) for test in tests]
    before, after = (
        replace(test, responses=replace(test.responses, values=own.values)).of_persons(np.arange(n))
        for test, own in zip(tests, marked, strict=True)
    )
    pre, post = before.responses, after.responses
    x, y = (own.totals[:n] for own in marked)
    skipped = marked[0].skipped[:n] + marked[1].skipped[:n]
    columns = pre.values.shape[1]
    if columns > 2:
        x1, x2 = split_halves(pre)
    else:
        x1, x2 = pre.values.T if columns == 2 else np.full((2, n), np.nan)
    return PrePost(
        x,
        x1,
        x2,
        y,
        pre.persons,
        before.names or after.names,
        before.groups or after.groups,
        pre.rows,
        pre if columns > 2 else None,
        post if post.values.shape[1] > 2 else None,
        pre.columns or (),
        post.columns or (),
        skipped,
        (*_alone(tests[0], marked[0], n, "pre"), *_alone(tests[1], marked[1], n, "post")),
        _account(before, post, np.isnan(x + y), skipped),
        before.views,
    )


def _alone(test: Reading, marked: Marked, matched: int, which: str) -> Iterator[Alone]:
    ids, names, rows = test.responses.persons, test.names, test.responses.rows
    for i in range(matched, len(marked.totals)):
        who = ids[i] if ids else "", names[i] if names else "", rows[i] if rows else None
        yield Alone(*who, which, float(marked.totals[i]))


def _account(
    before: Reading, post: Responses, lacking: Bools, skipped: Ints
) -> tuple[Message, ...]:
    pre = before.responses
    first, second = ([shortened(name) for name in test.items or []] for test in (pre, post))
    # Half scores are not items, so their range needs no comment.
    notes = [
        note
        for note in before.account
        if note.key not in _REPLACED and (len(first) > 2 or "account.range" not in note.key)
    ]
    kind = {1: "pre_total", 2: "pre_halves"}.get(len(first), "pre_items")
    notes += [Message(f"account.{kind}", items=first), Message("account.post", items=second)]
    if count := int(skipped[~lacking].sum()):
        notes.append(Message("account.skipped", count=count))
    if who := [pre.person_place(person) for person in np.flatnonzero(lacking).tolist()]:
        notes.append(Message("account.incomplete", count=len(who), places=who))
    if skipped[lacking].any():
        notes.append(Message("account.skipped_out"))
    return tuple(notes)
