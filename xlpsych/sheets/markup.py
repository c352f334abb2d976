"""Text as a workbook's XML can hold it."""

import re
from html import escape

LONGEST_TEXT = 32_767

_UNPRINTABLE = re.compile("\r\n?|[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_ESCAPE_LOOKALIKE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def printable(text: str) -> str:
    """Text with a space for each character that a workbook cannot hold."""
    return _UNPRINTABLE.sub(" ", text[:LONGEST_TEXT])


def xml_text(text: str) -> str:
    """Excel would read "_x0041_" as "A"."""
    return _ESCAPE_LOOKALIKE.sub("_x005F_", escape(printable(text), quote=False))
