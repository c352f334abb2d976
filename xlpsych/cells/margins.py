"""The detector of margins: the columns and rows of numbers that are no responses.

It has three rules. A heading counts if the cells bear it out. Exact arithmetic counts if chance
does not explain it. Whatever else is unlike the items is in doubt. A file sets aside what is sure
and asks about the rest (`readers/layouts/by_hand.py`); a formula refuses (`functions/margins.py`).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xlpsych.cells import signs, words
from xlpsych.cells.policy import MarginKind
from xlpsych.cells.signs import CLOSE, EDGE, HINT, PROOF, filled
from xlpsych.cells.summaries import CLASS
from xlpsych.cells.totals import total_columns
from xlpsych.cells.words import Kind
from xlpsych.core.arrays import Floats, without_blanks

UNRELATED = 0.3  # a correlation with the total that nearly every item exceeds
SLACK = 4  # n students' scores may fall short of the scale's end by this many n-ths of their range


class Finding(NamedTuple):
    kind: MarginKind
    is_sure: bool = True


def column_margins(
    table: Floats, headings: Sequence[str], ids_expected: bool = False
) -> dict[int, Finding]:
    """By their cells, for a sample of rows. A file's first column is where IDs are expected."""
    count, tops = table.shape[1], np.fmax.reduce(table, keepdims=True)
    is_named = np.array([*map(words.names_an_item, headings)])
    if not is_named.any():  # beside items, "Week 1" may be their total
        is_named = np.array([bool(words.QUIZ_NAME.fullmatch(words.row_label(h))) for h in headings])
    is_outer = {*range(count)[:EDGE], *range(count)[-EDGE:]} if count > 1 else set()
    unnamed = [place for place in sorted(is_outer) if not is_named[place]]
    is_headed = np.array([words.heading_kind(heading) is Kind.TOTAL for heading in headings])
    priors = np.where(is_named, -PROOF, HINT * (is_headed | (is_named.sum() > 1)))
    found, is_item = dict[int, Finding](), ~is_headed | is_headed.all()
    total = without_blanks(np.minimum(table, signs.ceiling(tops))).sum(axis=1)
    for place in unnamed:
        rows, top = ~np.isnan(table[:, place]), signs.ceiling(np.delete(tops, place, 1))
        line = table[rows, place]
        if signs.identifying(line, top) > PROOF:
            if not place or signs.correlation(line, total[rows]) < 2 * UNRELATED:
                found[place] = Finding(MarginKind.ID_COLUMN)
        elif not place and len(line) > 2 and sorted(line) == [*range(1, len(line) + 1)]:
            hints = [ids_expected, priors[place] > 0, signs.is_high(len(line), top)]
            if any(hints):
                is_sure = bool(sum(hints) + (np.diff(line) > 0).all() > 1)
                found[place] = Finding(MarginKind.ID_COLUMN, is_sure)
        is_item[place] &= place not in found
    if min(table.shape) < 3:
        return found
    totals = np.flatnonzero(total_columns(table, priors, is_item)).tolist()
    for place in totals:
        # In a list sorted by score, the row numbers are ranks too.
        if place or is_item[place] or np.nanmin(table[:, place]) > 1:
            found[place] = Finding(MarginKind.TOTAL_COLUMN, not is_named[place])
            is_item[place] = False
    items = np.flatnonzero(is_item).tolist()
    for place in (place for place in unnamed if place in (*items[:2], *items[-1:])):
        rows, is_item[place] = ~np.isnan(table[:, place]), False
        line, others = table[rows, place], table[rows][:, is_item]
        leads = not is_item[:place].any()
        if is_item.sum() > 2 and filled(others).size and not words.is_essay(headings[place]):
            sums = [table[rows, t] for t in {*totals, *np.flatnonzero(is_headed)} if t > items[-1]]
            if finding := _beside_items(line, others, leads, sums):
                found[place] = finding
        is_item[place] = place not in found
    return found


def _beside_items(line: Floats, others: Floats, leads: bool, sums: list[Floats]) -> Finding | None:
    """Classes; and in doubt, what is like a class, an age or a total whose weights are unknown."""
    if signs.grouping(line, others) > PROOF:
        return Finding(MarginKind.GROUP_COLUMN)
    top, total = max(1, filled(others).max()), without_blanks(others).sum(axis=1)
    related = signs.correlation(line, total)
    is_untested = len(line) < others.shape[1] + CLASS  # too few students to solve for the weights
    if is_untested and related > CLOSE and (line > total).all() and others.shape[1] > EDGE:
        return Finding(MarginKind.TOTAL_COLUMN, is_sure=False)
    if not leads or line.min() < 1 or (line % 1).any():
        return None
    is_uncounted = any(np.array_equal(total, each) for each in sums)
    if is_uncounted or (signs.is_high(line.min(), top) and np.ptp(line) and related < CLOSE):
        return Finding(MarginKind.ID_COLUMN, is_sure=False)
    sizes, lowest = np.unique_counts(line).counts, np.fmin.reduce(others)
    are_classes = len(sizes) == line.max() > 1 and 2 * sizes.min() >= max(4, sizes.max())
    is_narrow = SLACK * (np.ptp(line) + 1) < np.median(filled(np.fmax.reduce(others) - lowest))
    is_unlike = len(sizes) < _usual_levels(others) - 1 or np.mean(lowest == 0) > 1 / 2
    is_unrelated = len(line) >= CLASS and related < UNRELATED
    if are_classes and (top == 1 or is_narrow or (is_unlike and is_unrelated)):
        return Finding(MarginKind.GROUP_COLUMN, is_sure=False)
    return Finding(MarginKind.ID_COLUMN, is_sure=False) if is_narrow and is_unrelated else None


def bears_out(heading: str, line: Floats, items: Floats) -> bool | None:
    """Whether a column's cells are what its heading says; None if an item's could be the same."""
    if is_off_scale(line, items):
        return True
    is_sum = np.array_equal(line, without_blanks(items).sum(axis=1))
    line, kind = filled(line), words.heading_kind(heading)
    levels, word = len(set(line.tolist())), words.row_label(heading)
    if words.NEVER_ZERO.fullmatch(word) and line.min() == 0 and levels > 1:
        return False
    if kind in words.IDS:
        is_so = levels == len(line) or signs.numbering(line, line.max()) > 0
    elif words.TWO_WAY.fullmatch(word):
        is_so = levels == 2 or line.min() >= 1
    elif kind in (Kind.CLASS, Kind.FORM, Kind.ATTEMPT) or word in words.SCHOOL_YEAR:
        is_so = line.min() >= 1
    else:
        is_so = kind is Kind.TOTAL and (line.max() > 1 or is_sum)
    return is_so or (levels == 1 and len(line) >= CLASS) or None


def is_off_scale(line: Floats, items: Floats) -> bool:
    """A small class need not use the ends of the scale on the other items."""
    line, scores = filled(line), filled(items)
    if not (line.size and scores.size):
        return True
    low, high = scores.min(), scores.max()
    slack = max(1, (high - low) * SLACK / len(line))
    low, high = (low - slack, high + slack) if high > 1 else (min(low, 0), 1)
    return bool(line.min() < low or line.max() > high) or signs.is_finer(line, scores)


def _usual_levels(table: Floats) -> int:
    levels = sorted(len(set(filled(column).tolist())) for column in table.T[: 2 * EDGE])
    return levels[len(levels) // 2]
