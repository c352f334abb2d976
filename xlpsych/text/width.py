"""How much room a text takes, in digits, which is the unit of a sheet's column widths."""

from math import fsum
from unicodedata import east_asian_width


def text_width(text: str) -> float:
    if text.isascii():
        return len(text) + 0.25 * sum(map(str.isupper, text))
    # Plain sum rounds differently from one version of Python to the next.
    return fsum(1.9 if east_asian_width(letter) in "WF" else 1.05 for letter in text)


def cut_to_width(text: str, room: int) -> str:
    """On one line, and ending in "…" if not all of it fits."""
    text = " ".join(text.split())
    if text_width(text) <= room:
        return text
    text = text[:room]  # no letter is narrower than a digit
    while text and text_width(f"{text}…") > room:
        text = text[:-1]
    return f"{text.rstrip()}…"
