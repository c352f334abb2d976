"""How numbers give away a row or column as ids, a class, totals or other figures about the rest.

A few Likert ratings count up, or add up, by chance. So the fewer the cells, the more a sign asks.
"""

from collections.abc import Iterator

import numpy as np

from xlpsych.core.arrays import Bools, Floats

MOST_SUMS = 12  # the columns with the highest values are tried as sums of their neighbours


def ceiling(table: Floats) -> float:
    """The highest response, which one or two other margins among the columns do not raise."""
    highest = np.sort(_filled(np.fmax.reduce(table)))
    return float(highest[3 * (len(highest) - 1) // 4]) if highest.size else 0.0


def is_numbering(line: Floats, highest: float) -> bool:
    """Whether the line counts up; it may skip a number, or start again in the next class."""
    line = _filled(line)
    if len(line) < 3 or line.min() < 1 or (line % 1).any():
        return False
    share = np.mean(np.diff(line) == 1)
    if len(line) < 6:
        return bool(share > 0.7 and line.max() > highest + 1 and not 1 < line[0] < 100)
    return bool(share == 1 or (share >= 0.7 and (len(line) >= 10 or line.max() > highest + 1)))


def is_id(line: Floats, highest: float, is_first: bool) -> bool:
    line = _filled(line)
    if is_numbering(line, highest):
        return True
    if len(line) < 3 or line.min() < 1 or (line % 1).any():
        return False
    different = len(set(line.tolist()))
    # A repeated attempt may repeat an id, and a date is a large number that repeats.
    if line.min() >= max(100, 2 * highest):
        return bool(different > 0.8 * len(line) or line.min() > max(1900, 20 * highest))
    if different < len(line):
        return False
    # That no two are the same says little of a few marks, unless they come first and stand out.
    stands_out = line.max() > 2 * highest + 1
    fewest = (4 if line.min() == 1 else 6) if stands_out and is_first else 12
    is_orderly = np.ptp(line) < 1.25 * len(line) or (np.diff(line) > 0).all()
    is_many = stands_out and len(line) >= (12 if is_first else 25)
    return bool(is_many or (is_orderly and len(line) >= fewest))


def is_group(line: Floats, others: Floats) -> bool:
    """Whether the line is 1s and 2s beside 0/1 items, or a few class numbers in blocks."""
    line = _filled(line)
    levels = set(line.tolist())
    if len(line) < 6 or min(levels) < 1 or len(levels) < 2 or (line % 1).any():
        return False
    in_blocks = bool((np.diff(line) >= 0).all())
    if np.nanmax(others) <= 1 and others.shape[1] > 3:
        return levels == {1, 2} or in_blocks
    return in_blocks and len(line) >= 12 and len(levels) + 2 <= _usual_levels(others)


def is_unlike(line: Floats, others: Floats) -> bool:
    """Whether the line is off the others' scale, or has two values where they have several."""
    line, given = _filled(line), _filled(others)
    if line.max() > given.max() or line.min() < given.min():
        return len(line) >= 8 or bool(line.max() > given.max() + 2)
    return len(line) >= 8 and len(set(line.tolist())) <= 2 < _usual_levels(others) - 1


def summary_of(line: Floats, others: Floats) -> str | None:
    """The message for a row of totals, means, percentages or figures that no person has."""
    sample = others[:200]
    filled = ~np.isnan(line) & ~np.isnan(sample).all(axis=0)
    is_new = filled & ~(sample == line).any(axis=0)
    if filled.sum() < 2 or is_new.sum() < filled.sum() / 3:
        return None
    line, others = line[filled], others[:, filled]
    counts, highest = np.count_nonzero(~np.isnan(others), axis=0), np.fmax.reduce(others)
    totals, usual, rounding = np.nansum(others, axis=0), max(1, ceiling(others)), _rounding(line)
    means, are_whole = totals / counts, ~(others % 1 > 0).any(axis=0)
    many, is_high = counts.max() >= 6, line.max() > usual + min(usual, 2)
    is_between = is_new[filled] & (line % np.where(are_whole, 1, 0.5) > 0)
    # With few scores, a person may well be as near the means as the scores' own decimals show.
    is_finer = rounding < max(1e-6, _rounding(_filled(sample)))
    may_be_mean = rounding < 0.1 and (is_finer or len(line) > 4)

    def shows(fits: Bools, tells: Bools) -> bool:
        needed = 1 if many and fits.all() and len(line) > 2 else max(2, len(line) / 3)
        return bool(fits.mean() >= 0.7 and (fits & tells).sum() >= needed)

    percentages = 100 * means / np.where(highest, highest, 1)
    # A few persons' scores may add up to another's, but no total is below its column's scores.
    is_a_person = (line < np.fmin.reduce(others)).any() and np.isin(line, sample).all()
    may_be_total = many or (is_high and not is_a_person)
    if (many or len(line) > 2) and (
        (may_be_total and shows(np.isclose(line, totals), line > highest))
        or (may_be_mean and shows(np.abs(line - means) <= rounding, is_between))
        or (is_high and shows(np.abs(line - percentages) <= rounding, line > highest))
    ):
        return "totals_row"
    foreign = (line > np.maximum(highest, 2 * usual + 1)) | (are_whole & (line % 0.25 > 0))
    return "no_person" if counts.max() >= 8 and foreign.sum() > max(2, 0.7 * len(line)) else None


def summing_columns(table: Floats) -> Iterator[int]:
    """The columns that hold the sum of the neighbours on one side: totals and subtotals."""
    highest, points = np.fmax.reduce(table), np.nan_to_num(table)
    tried = np.argsort(highest, kind="stable")[-MOST_SUMS:]
    for index in np.sort(tried[highest[tried] > max(1, highest.min())]).tolist():
        rows = points[~np.isnan(table[:, index])]
        line, others = rows[:, index], table.shape[1] - 1
        scored, varies = np.count_nonzero(line), len(set(line.tolist())) > 2
        for side in (rows[:, :index][:, ::-1], rows[:, index + 1 :]):
            fits = (np.abs(side.cumsum(axis=1) - line[:, None]) < 1e-6).all(axis=0)
            for count in (np.flatnonzero(fits)[-1:] + 1).tolist():
                lead = line.max() - side[:, :count].max()
                is_clear = count >= 0.7 * others and scored >= 3 and (lead > 1 or scored >= 5)
                if (
                    count > 1
                    and lead > 0
                    and ((scored >= 8 and varies) or (is_clear and count + scored > 5))
                ):
                    yield index


def follows_total(line: Floats, others: Floats) -> bool:
    """Whether the line is worked out from each person's total: a mean, percentage, rank or z."""
    filled = ~np.isnan(line) & ~np.isnan(others).all(axis=1)
    line, others = line[filled], others[filled]
    if len(line) < 3 or others.shape[1] < 2:
        return False
    is_high = line.max() > np.nanmax(others) + 1
    if not is_high and not (line % 0.5).any():
        return False
    totals = np.nansum(others, axis=1)
    bases = totals, totals / np.count_nonzero(~np.isnan(others), axis=1)
    return any(_is_multiple(line, base) or _is_in_order(line, base) for base in bases)


def _is_multiple(line: Floats, base: Floats) -> bool:
    if len(set(base.tolist()) - {0}) < 3:
        return False
    slack = 1e-6 if len(line) < 6 else 2 * _rounding(line)
    off = np.abs(line - base * (line @ base) / (base @ base)).max()
    return bool(off <= slack < np.ptp(line) / 10)


def _is_in_order(line: Floats, base: Floats) -> bool:
    if len(line) < 12 or len(set(line.tolist())) < 5:
        return False
    order = np.argsort(base)
    steps, tied = np.diff(line[order]).round(9), np.diff(base[order]) < 1e-9
    # With no ties to bear it out, a very reliable test's items may be in the same order.
    is_one_way = (steps >= 0).all() or (steps <= 0).all()
    return bool(is_one_way and tied.sum() >= 2 and not steps[tied].any())


def _rounding(line: Floats) -> float:
    """Half a unit of the last decimal that the line shows."""
    decimals = next((d for d in range(6) if np.abs(line.round(d) - line).max() < 1e-9), 6)
    return 0.5 * 10.0**-decimals + 1e-9


def _usual_levels(table: Floats) -> int:
    levels = sorted(len(set(_filled(column).tolist())) for column in table.T[:20])
    return levels[len(levels) // 2]


def _filled(values: Floats) -> Floats:
    return values[~np.isnan(values)]
