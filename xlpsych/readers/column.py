"""One column of the students' rows, and what its cells say as scores."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from xlpsych.core.answers import NO_ANSWER, Codes, answer_form
from xlpsych.core.arrays import Floats, Ints
from xlpsych.core.marks import mark_value, plain
from xlpsych.core.words import UNMARKED, WORD_SCORES, Kind, heading_kind
from xlpsych.text import Message, shortened

TEXT = math.inf  # the score of a cell that holds none

_NUMBER = r"[+-]?[0-9]+(?:\.[0-9]+|,(?:[0-9]{1,2}|[0-9]{4,})|(?<=\b0),[0-9]+)?(?:e[+-]?[0-9]{1,2})?"
_PLAIN_NUMBERS = re.compile(r"(?:\n-?[0-9]{1,15}+(?:\.[0-9]++)?+(?:e-[0-9]{1,2})?+)++")
_POINTS = re.compile(rf"({_NUMBER}) ?(?:点|pts?|points?)?")
_OUT_OF = re.compile(rf"({_NUMBER}|-*) ?/ ?({_NUMBER})")


@lru_cache(1024)
def score_of(text: str) -> float:
    """NaN for a blank or a word for one, TEXT for what is no score."""
    value = mark_value(text)
    if value is not None:
        return value if not abs(value) > 1e15 else TEXT
    text = plain(text).removeprefix("'")
    if text in NO_ANSWER or text in UNMARKED:
        return math.nan
    if points := _POINTS.fullmatch(text):
        return float(points[1].replace(",", "."))
    return WORD_SCORES.get(text, TEXT)


def label_form(text: str) -> str:
    """As `answer_form`, but a mark is not its usual score: ◎ and ○ differ."""
    return answer_form(text) if score_of(text) == TEXT or re.search(r"\d", text) else plain(text)


def out_of(text: str) -> tuple[float, float] | None:
    """The points and the maximum in "1.00 / 2"."""
    match = _OUT_OF.fullmatch(plain(text))
    return (score_of(match[1]), score_of(match[2])) if match else None


@dataclass(frozen=True, eq=False)
class Column:
    """The cells are `texts[codes]`; `texts[0]` is the empty one. `number` is the file's."""

    number: int
    heading: str
    texts: Sequence[str]
    codes: Codes
    counts: Ints

    @classmethod
    def of(cls, number: int, heading: str, texts: Sequence[str], codes: Codes) -> "Column":
        """From codes into a longer list of texts, keeping only those in use."""
        if codes.max(initial=0) > 4 * len(codes):
            used = np.union1d(codes, [0])
            local = np.searchsorted(used, codes)
            counts = np.bincount(local, minlength=1)
        else:
            wide = codes.astype(np.intp)
            counts = np.bincount(wide, minlength=1)
            is_used = counts > 0
            is_used[0] = True
            used = np.flatnonzero(is_used)
            counts = counts[used]
            local = wide if is_used.all() else (np.cumsum(is_used) - 1).take(wide)
        small: Codes = local.astype(np.uint8) if len(used) <= 256 else local
        return cls(number, heading, [texts[code] for code in used.tolist()], small, counts)

    def take(self, rows: Ints) -> "Column":
        return Column.of(self.number, self.heading, self.texts, self.codes[rows])

    def cells(self) -> list[str]:
        return np.array(self.texts, dtype=object)[self.codes].tolist()

    @cached_property
    def kind(self) -> Kind | None:
        return heading_kind(self.heading)

    @cached_property
    def scores(self) -> Floats:
        """The score of each of `texts`."""
        if _PLAIN_NUMBERS.fullmatch("\n".join(self.texts)) and "\n" not in "".join(self.texts):
            return np.array([math.nan, *map(float, self.texts[1:])])
        return np.array([score_of(text) for text in self.texts])

    def values(self, rows: slice = slice(None)) -> Floats:
        return self.scores[self.codes[rows]]

    @property
    def filled(self) -> int:
        return len(self.codes) - int(self.counts[0])

    @cached_property
    def holds_scores(self) -> bool:
        """Whether at least half of the cells that say anything are scores."""
        if len(self.texts) > 1000 and all(score_of(text) == TEXT for text in self.texts[1:200]):
            return False
        numbers = self.counts[np.isfinite(self.scores)].sum()
        return bool(numbers and numbers >= self.counts[self.scores == TEXT].sum())

    @cached_property
    def is_blank(self) -> bool:
        return len(self.texts) < 10 and bool(np.isnan(self.scores).all())

    @cached_property
    def span(self) -> tuple[float, float]:
        """The lowest and highest score."""
        numbers = self.scores[np.isfinite(self.scores)]
        return float(numbers.min(initial=math.inf)), float(numbers.max(initial=-math.inf))

    @property
    def is_varied(self) -> bool:
        """Whether the cells differ as ids do. A repeated attempt may repeat one."""
        return len(self.texts) - 1 > 0.8 * self.filled

    @property
    def place(self) -> Message:
        place = Message("common.column", number=self.number)
        if not self.heading:
            return place
        return Message("common.named", place=place, name=shortened(self.heading))

    @property
    def name(self) -> str | Message:
        return shortened(self.heading) or self.place
