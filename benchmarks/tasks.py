"""The Python API's methods, each as one call on a matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from benchmarks.data import Data, Kind
from benchmarks.measure import Call
from xlpsych import api
from xlpsych.core.arrays import Floats
from xlpsych.core.subscores import section_scores

# The power of the test's length with which a method's work must grow.
FINER_GRID = 1.5  # posteriors narrow, so quadrature takes nodes in proportion to its square root
EVERY_PAIR = 2.0


@dataclass(frozen=True)
class Task:
    name: str
    run: Callable[[Floats], Any]
    kind: Kind = "rasch"
    order_in_items: float = 1

    def on(self, data: Data) -> Call:
        return partial(self.run, _matrix(data, self.kind))


@lru_cache(maxsize=10)  # every kind of two shapes
def _matrix(data: Data, kind: Kind) -> Floats:
    return data.of(kind)


def _in_two(x: Floats) -> list[int]:
    return [person % 2 for person in range(len(x))]


def _in_four(x: Floats) -> list[str]:
    return ["ABCD"[item % 4] for item in range(x.shape[1])]


def _abilities(x: Floats) -> Floats:
    return np.nansum(x, axis=1) / np.maximum(np.isfinite(x).sum(axis=1), 1) * 5 - 2.5


def _spread(count: int) -> Floats:
    return np.linspace(-2, 2, count)


def _probabilities(x: Floats) -> object:
    return api.rasch_probability(_spread(len(x))[:, None], _spread(x.shape[1]))


PROX = Task("PROX", api.prox)
JMLE = Task("JMLE", api.jmle)
RSM = Task("Rating scale", partial(api.jmle, model="rsm"), "ratings")
PCM = Task("Partial credit", partial(api.jmle, model="pcm"), "ratings")
CML = Task("CML", api.cml, order_in_items=EVERY_PAIR)
MML = Task("Rasch MML", api.mml, order_in_items=FINER_GRID)
TWO_PL = Task("2PL", partial(api.mml, model="2pl"), "2pl", FINER_GRID)
THREE_PL = Task("3PL", partial(api.mml, model="3pl"), "3pl", FINER_GRID)
CLASSICAL = Task("Item analysis", api.item_analysis, order_in_items=EVERY_PAIR)
SECTIONS = Task(
    "Section analysis", lambda x: api.section_analysis(x, _in_four(x)), "ratings", EVERY_PAIR
)
SECTION_SCORES = Task("Section scores", lambda x: section_scores(x, _in_four(x)), "ratings")
TRUE_SCORES = Task("True-score line", lambda x: api.true_score_regression(*x.T), "two tests")
ANCOVA = Task(
    "ANCOVA", lambda x: api.ancova(x[:, 0] + x[:, 1], x[:, 2], _in_two(x)).contrast(), "two tests"
)
TRUE_SCORE_ANCOVA = Task(
    "True-score ANCOVA",
    lambda x: api.true_score_ancova(x[:, 0], x[:, 1], x[:, 2], _in_two(x)).contrast(),
    "two tests",
)

FITS = (PROX, JMLE, RSM, PCM, CML, MML, TWO_PL, THREE_PL)
ANALYSES = (
    Task("JMLE with fit statistics", lambda x: api.jmle(x).item_fit),
    Task("Partial credit with categories", lambda x: PCM.run(x).categories, "ratings"),
    Task("JMLE with DIF", lambda x: api.rasch_dif(api.jmle(x), _in_two(x))),
    Task(
        "JMLE with residual PCA", lambda x: api.residual_pca(api.jmle(x)), order_in_items=EVERY_PAIR
    ),
    Task("Andersen's test", lambda x: api.andersen_test(x, _in_two(x)), order_in_items=EVERY_PAIR),
    Task("Rasch MML with SEs", lambda x: api.mml(x).difficulty_se, order_in_items=EVERY_PAIR),
    Task("2PL with SEs", lambda x: TWO_PL.run(x).difficulty_se, "2pl", EVERY_PAIR),
    Task("2PL with WLE abilities", lambda x: TWO_PL.run(x).ability, "2pl", FINER_GRID),
    Task("2PL from abilities", lambda x: api.irt_items(x, _abilities(x)).difficulty_se, "2pl"),
    Task("Abilities from items", lambda x: api.irt_ability(x, _spread(x.shape[1]))),
    CLASSICAL,
    SECTIONS,
)
# These are part of a task above, or do not read every response.
OTHERS = (
    Task("Cronbach's alpha", api.cronbach_alpha),
    Task("Split halves", api.split_halves),
    Task("Probabilities", _probabilities),
    Task("Score table", lambda x: api.score_table(_spread(x.shape[1]))),
    Task("Linking", lambda x: api.link_items(_spread(x.shape[1]), _spread(x.shape[1]) * 1.1)),
    TRUE_SCORES,
    ANCOVA,
    TRUE_SCORE_ANCOVA,
    Task("True-score posterior", lambda x: TRUE_SCORES.run(x).posterior(), "two tests"),
    Task("Line through the origin", lambda x: api.true_score_origin(*x.T[1:]), "two tests"),
)
