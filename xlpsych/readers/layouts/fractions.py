"""Scores written as "2/2" or "50%"."""

from dataclasses import replace

from xlpsych.core.words import Kind
from xlpsych.readers.column import TEXT, Column, out_of, score_of


def with_fractions(columns: list[Column]) -> list[Column]:
    """One such column among plain scores is a date or a percentage right, unless so headed."""
    found = {c: most for c in columns if c.kind in (None, Kind.TOTAL) and (most := _most(c))}
    if not found:
        return columns
    unknown = [column for column in columns if column.kind is None and column.filled]
    fractions, scores = sum(c in found for c in unknown), sum(c.holds_scores for c in unknown)
    are_usual = fractions > max(1, scores - 1)
    among_scores = 2 * (fractions + scores) > len(unknown)

    def is_meant(column: Column) -> bool:
        is_item = are_usual or column.is_named_as_item
        return column in found and (column.kind is Kind.TOTAL or (among_scores and is_item))

    return [replace(c, most=found[c]) if is_meant(c) else c for c in columns]


def _most(column: Column) -> float | None:
    """What all the cells are out of. A bare 0 fits any maximum, but a bare 2 may be anything."""
    if not any(out_of(text) for text in column.texts[1:5] if len(text) > 1):
        return None
    marks = [mark for text in column.texts if (mark := out_of(text))]
    bare = [score_of(text) for text in column.texts if not out_of(text)]
    most = marks[0][1]
    fit = all(other == most and not points > most for points, other in marks)
    return most if fit and not any(0 < score < TEXT for score in bare) else None
