"""What a typed score says: digits of either width, TRUE and FALSE, circles and crosses."""

import re
import unicodedata

import numpy as np

MARKS = {
    **dict.fromkeys([*"○◯〇⭕◎", "true"], 1.0),
    **dict.fromkeys([*"×✕✖✗✘☓❌", "false"], 0.0),
}

_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)")


def plain(text: str) -> str:
    """Text without differences of width, case, outer spaces or emoji style."""
    return unicodedata.normalize("NFKC", text).replace("\ufe0f", "").strip().casefold()


def label(cell: object) -> str:
    """A cell as a name: 7.0 reads "7", and None or NaN ""."""
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or cell != cell:
        return ""
    return f"{cell:.15g}" if isinstance(cell, float | np.floating) else str(cell)


def mark_value(text: str) -> float | None:
    """The score that `text` stands for: NaN for an empty text, None if it is no score."""
    text = plain(text)
    if not text:
        return float("nan")
    return float(text) if _NUMBER.fullmatch(text) else MARKS.get(text)
