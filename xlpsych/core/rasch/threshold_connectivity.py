"""Whether the thresholds have finite estimates, once the items are known to be connected.

The likelihood has no maximum if it has a direction of recession: a drift of the measures along
which no response grows less likely. Every category being used, each person must then drift at least
as fast as the last step that they passed on an item, and no faster than the first that they failed.

So the step graph has an edge from each passed to each failed step of a person. Strongly connected
steps drift as one, which nearly always shows that no gap between thresholds can grow. A linear
program decides the other cases exactly.
"""

import numpy as np

from xlpsych.core.arrays import Bools, Floats, Ints, row_blocks
from xlpsych.core.rasch.connectivity import SAMPLE_PERSONS, some_measured
from xlpsych.core.rasch.errors import NotEstimable
from xlpsych.core.rasch.extremes import Trimmed
from xlpsych.core.rasch.newton import FreeParameters

LARGER_SAMPLE = 8 * SAMPLE_PERSONS  # among many items, the first may miss a rare category

SLACK = 1e-6  # wider than the linear program's own tolerance


def check_finite_thresholds(trimmed: Trimmed, unknowns: FreeParameters) -> None:
    """Refuse data in which adjacent thresholds diverge. `unknowns` is per measured item."""
    top = trimmed.scores.top[trimmed.items.kept]
    # One for each pair of neighbouring steps whose distance is to be estimated.
    gaps = (np.arange(1, top.max()) < top[:, None]) & unknowns.thresholds[:, None]
    if not gaps.any():
        return
    for persons in (SAMPLE_PERSONS, LARGER_SAMPLE, None):  # more persons only add edges
        passed, failed = _step_numbers(trimmed, top, persons)
        joined = _main_component(passed, failed, len(top) * top.max()).reshape(len(top), -1)
        tied = joined[:, 1:] & joined[:, :-1]
        if not (gaps & ~(tied.any(axis=0) if unknowns.shared else tied)).any():
            return
    growing = _growing_gaps(passed, failed, gaps, unknowns)
    if growing.any():
        raise NoFiniteThresholds(trimmed, growing, unknowns.shared)


class NoFiniteThresholds(NotEstimable):
    """The two thresholds around some category move apart without limit."""

    def __init__(self, trimmed: Trimmed, growing: Bools, shared: bool) -> None:
        items = np.flatnonzero(trimmed.items.kept)[growing.any(axis=1)]
        names = trimmed.scores.responses.item_names()
        category = trimmed.scores.scale(items[0]).values[np.argwhere(growing)[0, 1] + 1]
        key = "rasch.no_finite_shared" if shared else "rasch.no_finite_thresholds"
        super().__init__(key, items=[names[item] for item in items], category=category)


def _step_numbers(trimmed: Trimmed, top: Ints, persons: int | None) -> tuple[Ints, Ints]:
    """Per response, the last step passed and the first failed, numbered from 1; 0 for none."""
    points = some_measured(trimmed, trimmed.scores.points, persons)
    narrow = np.min_scalar_type(len(top) * top.max() + 1)
    number = points + (np.arange(len(top)) * top.max()).astype(narrow)
    failed = (number + 1) * (points < top.astype(np.uint8))
    if trimmed.scores.answered is not None:
        failed *= some_measured(trimmed, trimmed.scores.answered, persons)
    return number * (points > 0), failed


def _main_component(passed: Ints, failed: Ints, steps: int) -> Bools:
    """The strongly connected component of the step that is most often both passed and failed."""
    uses = [
        np.bincount(side[:SAMPLE_PERSONS].ravel(), minlength=steps + 1) for side in (passed, failed)
    ]
    start = int(np.minimum(*uses)[1:].argmax()) + 1
    return _reached(passed, failed, start, steps) & _reached(failed, passed, start, steps)


def _reached(source: Ints, target: Ints, start: int, steps: int) -> Bools:
    """The steps reachable from `start`, by breadth-first search over the persons."""
    reached = np.arange(steps + 1) == start
    unused = np.arange(len(source))
    while True:
        used = np.zeros(len(unused), dtype=bool)
        for rows in row_blocks(len(unused), source.shape[1]):
            used[rows] = reached[source[unused[rows]]].any(axis=1)
            reached[target[unused[rows][used[rows]]]] = True
            reached[0] = False
        if not used.any():
            return reached[1:]
        unused = unused[~used]


def _growing_gaps(passed: Ints, failed: Ints, gaps: Bools, unknowns: FreeParameters) -> Bools:
    """Which gaps between adjacent thresholds can grow without limit, by linear programming.

    It maximises the gaps' drift rates, subject to rate(passed) <= rate(failed) on every edge. Large
    data have millions of edges, so constraints are added only when a solution violates them
    (cutting planes).
    """
    # Imported only for these rare data: it takes longer than a whole fit.
    from scipy import sparse
    from scipy.optimize import linprog

    items, steps = len(gaps), gaps.shape[1] + 1
    # The variables are the rates of the difficulties and of the gaps. A gap moves the steps above
    # it, and then all of the item's steps move back so that their mean stays.
    above = np.tri(steps, steps - 1, -1)
    own = [(above - above[: row.sum() + 1].mean(axis=0)) * row for row in gaps]
    blocks = [np.vstack(own)] if unknowns.shared else own
    by_gap = sparse.block_diag([sparse.coo_array(block) for block in blocks], format="csr")
    by_item = sparse.kron(sparse.diags_array(unknowns.difficulty * 1.0), np.ones((steps, 1)))
    step_rate = sparse.csr_array(sparse.hstack([by_item, by_gap]))
    free = (gaps[:1] if unknowns.shared else gaps).ravel() * 1.0
    drift, edges = np.concatenate([np.zeros(items), free]), np.empty((2, 0), dtype=np.intp)
    while (violated := _violated_edges(passed, failed, step_rate @ drift)).size:
        edges = np.hstack([edges, violated])
        best = linprog(
            np.concatenate([np.zeros(items), -free]),
            A_ub=step_rate[edges[0]] - step_rate[edges[1]],
            b_ub=np.zeros(edges.shape[1]),
            bounds=[(-np.inf, np.inf)] * items + [(0.0, gap) for gap in free],
        )
        drift = np.asarray(best.x)
    return gaps & (drift[items:].reshape(-1, steps - 1) > SLACK)


def _violated_edges(passed: Ints, failed: Ints, rate: Floats) -> Ints:
    """Tails and heads, from 0, of the most violated edge out of each step and into it."""
    forward = _worst_violations(passed, failed, rate)
    backward = _worst_violations(failed, passed, -rate)
    return np.hstack([forward, backward[::-1]])


def _worst_violations(source: Ints, target: Ints, rate: Floats) -> Ints:
    """Each step that drifts faster than one of its targets, with the slowest such target."""
    order = np.argsort(rate)
    rank = np.append(len(order), np.argsort(order))  # no step at all comes last
    slowest = np.full(len(rank), len(order))
    for rows in row_blocks(*source.shape):
        lowest = rank[target[rows]].min(axis=1)
        np.minimum.at(slowest, source[rows].ravel(), lowest.repeat(source.shape[1]))
    steps = np.flatnonzero(rate > np.append(rate[order], np.inf)[slowest[1:]] + SLACK)
    return np.array([steps, order[slowest[1:][steps]]])
