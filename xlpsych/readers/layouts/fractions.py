"""Scores written as "2/2" or "50%"."""

from dataclasses import replace

from xlpsych.core.words import ITEM_NAME, Kind
from xlpsych.readers.column import TEXT, Column, out_of, score_of


def with_fractions(columns: list[Column]) -> list[Column]:
    """One such column among plain scores is a date or a percentage right, unless so headed."""
    found = {c: most for c in columns if c.kind in (None, Kind.TOTAL) and (most := _most(c))}
    if not found:
        return columns
    unknown = [column for column in columns if column.kind is None]
    are_usual = sum(c in found for c in unknown) > max(1, sum(c.holds_scores for c in unknown) - 1)
    return [
        replace(c, most=found[c])
        if c in found and (are_usual or c.kind or ITEM_NAME.fullmatch(c.word))
        else c
        for c in columns
    ]


def _most(column: Column) -> float | None:
    """What all the cells are out of. A bare 0 fits any maximum, but a bare 2 may be anything."""
    if not any(out_of(text) for text in column.texts[1:5] if len(text) > 1):
        return None
    marks = [mark for text in column.texts if (mark := out_of(text))]
    bare = [score_of(text) for text in column.texts if not out_of(text)]
    most = marks[0][1]
    fit = all(other == most and not points > most for points, other in marks)
    return most if fit and not any(0 < score < TEXT for score in bare) else None
