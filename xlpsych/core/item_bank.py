"""A stored scale: calibrated items, how they were scored, and the scaled scores built on them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import ceil, log10
from typing import Literal, NamedTuple

import numpy as np

from xlpsych.core.arrays import Ends, Floats
from xlpsych.core.names import comparable
from xlpsych.core.responses import Responses
from xlpsych.core.scores import Scale

STORED_DECIMALS = 6
FINEST_STEP = 0.05  # logits that one unit of a scaled score's last digit may stand for


@dataclass(frozen=True)
class Scaling:
    """Scaled score = `centre` + `per_logit` x measure.

    The default cannot be mistaken for a percentage or a T-score.
    """

    centre: float = 500.0
    per_logit: float = 50.0

    @property
    def decimals(self) -> int:
        return max(0, ceil(-log10(FINEST_STEP * self.per_logit)))

    def exact(self, measure: Floats) -> Floats:
        return self.centre + self.per_logit * measure

    def rounded(self, measure: Floats) -> Floats:
        return np.round(self.exact(measure), self.decimals)

    def logits(self, scaled: Floats) -> Floats:
        return (scaled - self.centre) / self.per_logit


class Treatment(StrEnum):
    """What the teacher did with a faulty item. The values are stored."""

    LEFT_OUT = "left-out"
    CREDITED = "credited"


class ItemScoring(NamedTuple):
    """The ends that an item is reversed between, and its `full` points if they count as 1.

    `points` is what it is worth, if the file says so. Its `key` shows whether a later item is the
    same question. `form` begins its name if another form had another question under its heading.
    """

    reversal: Ends | None = None
    full: float | None = None
    points: float | None = None
    treatment: Treatment | None = None
    key: tuple[str, ...] = ()
    form: str = ""


@dataclass(frozen=True)
class Coding:
    """How cells became scores: the labels' worth, each item's scoring, the codes for no answer,
    and the user's rule for blanks."""

    labels: Mapping[str, float] = field(default_factory=dict)
    items: Mapping[str, ItemScoring] = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    blanks: Literal["wrong", "missing"] | None = None


@dataclass(frozen=True)
class BankItem:
    """`se` is 0 where it is not known."""

    difficulty: float
    se: float
    scale: Scale

    @property
    def scores(self) -> tuple[float, ...]:
        return (*self.scale.values, *self.scale.merged)


@dataclass(frozen=True)
class ItemBank:
    """What a report stores so that a later test can be put on its scale.

    `items` go by name, and `cuts` are scaled scores, rounded as shown. Where they stand for
    points, a student's unrounded score must also reach the `exact_cuts`.
    """

    model: str
    method: str
    scaling: Scaling
    cuts: tuple[float, ...]
    items: Mapping[str, BankItem]
    coding: Coding = field(default_factory=Coding)
    exact_cuts: tuple[float, ...] = ()

    def matched(self, responses: Responses) -> list[BankItem | None]:
        """The bank's item for each column that anybody answered."""
        known = {comparable(name): item for name, item in self.items.items()}
        answered = ~np.isnan(np.fmax.reduce(responses.values, axis=0))
        return [
            self.items.get(str(name), known.get(comparable(str(name)))) if used else None
            for name, used in zip(responses.item_names(), answered, strict=True)
        ]

    def without(self, names: Collection[str]) -> "ItemBank":
        gone = set(map(comparable, names))
        return replace(
            self, items={k: v for k, v in self.items.items() if comparable(k) not in gone}
        )


def stored_scoring(banks: Sequence[ItemBank]) -> dict[str, ItemScoring]:
    """Every item that a report's scales know, measured or not."""
    measured = {name: ItemScoring() for bank in banks for name in bank.items}
    return measured | {name: how for bank in banks for name, how in bank.coding.items.items()}


def bankable(names: Sequence[str]) -> list[bool]:
    """Whether each item could be found again, which takes a name that no other has."""
    keys = list(map(comparable, names))
    uses = Counter(keys)
    return [bool(key) and uses[key] == 1 for key in keys]
