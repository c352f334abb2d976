"""Columns of totals that no known word heads, found by their arithmetic."""

from itertools import compress
from statistics import quantiles

import numpy as np

from xlpsych.core.arrays import Bools, Floats
from xlpsych.core.signs import follows_total
from xlpsych.readers.column import TEXT, Column

_SAMPLE = 200


def total_columns(columns: list[Column]) -> list[Column]:
    """The columns that hold the sum of some others, or at either end a mean, share or rank."""
    scored = [column for column in columns if column.holds_scores]
    if len(scored) < 3 or len(scored[0].codes) < 3:
        return []
    table = np.column_stack([column.values(slice(_SAMPLE)) for column in scored])
    table[table == TEXT] = np.nan
    is_total = _sums(points := np.nan_to_num(table))
    for index in (-1, -2, -3, 0, 1, 2):
        parts = ~is_total
        parts[index] = False
        if parts.sum() > max(2, len(scored) / 2) and not is_total[index]:
            is_share = _is_share(points[:, index], points[:, parts])
            is_total[index] = is_share or follows_total(table[:, index], table[:, parts])
    return list(compress(scored, is_total))


def _is_share(line: Floats, parts: Floats) -> bool:
    """Even a few students' mean or percentage stands out from whole and half points."""
    is_finer = (line % 0.5).any() and not (parts % 0.5).any()
    if not (is_finer or line.max() > 4 * parts.max() > 0):
        return False
    totals, count = parts.sum(axis=1), parts.shape[1]
    most = count * parts.max() or 1
    ways = (count, 0.051), (most, 0.051), (most / 100, 0.51)
    return any(np.allclose(line, totals / whole, atol=slack) for whole, slack in ways)


def _sums(values: Floats) -> Bools:
    """Subtotals may stand together, far from their items, so any run of columns is tried."""
    highest = values.max(axis=0)
    # Mixing the rows into one number per column makes each comparison a single look-up.
    mixed = (2 + np.sin(np.arange(len(values)) ** 2)) @ values
    is_total, is_sum = np.zeros((2, len(highest)), dtype=bool)
    low, _, high = quantiles(highest.tolist(), method="inclusive")
    rising = np.argsort(highest, kind="stable")
    for index in rising[highest[rising] > max(1, low)]:
        parts = ~is_total & (highest < highest[index])
        if parts.sum() < 2:
            continue
        running = np.sort(np.r_[0, np.cumsum(mixed[parts])])
        ends = np.searchsorted(running, running + mixed[index] - 1e-7).clip(max=len(running) - 1)
        is_sum[index] = (np.abs(running[ends] - running - mixed[index]) < 1e-6).any()
        # A few students' partial credit can equal the sum of its neighbours by chance.
        times = round(mixed[parts].sum() / (mixed[index] or 1), 9)  # 2 if they have subtotals
        is_whole = parts.sum() > len(parts) / 2 and times in (1, 2)
        is_clear = len(values) >= 10 or highest[index] > 2 * high or is_whole
        is_total[index] = is_sum[index] and is_clear
    # Chance does not give sums that cover all the other columns once, or twice with a total.
    covers = round(mixed[is_sum].sum() / (mixed[~is_sum].sum() or 1), 9) in (1, 2)
    return is_sum if covers else is_total
