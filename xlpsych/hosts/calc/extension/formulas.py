"""Formulas as text, in the notation of Calc's API: ";" between arguments, `$Sheet.A1`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence

# Calc saves a formula as SERVICE.NAME(...), so this can never change.
SERVICE = "XLPSYCH"

_TOKEN = re.compile(r"""(?:"[^"]*")+|\{(?:"[^"]*"|[^}"])*\}|(?:'[^']*'|\[\d+\]|[\w$.!])+|.""", re.S)
_OPERAND = re.compile(r"""(?:"[^"]*")+|(?:'[^']*'|[\w$.:])+(?![\w$.:(])""")
# Excel puts the add-in's file before a name, and xlwings Lite a prefix.
_EXCEL_PREFIX = re.compile(r"^(.*!)?(_XLDUDF_|_XLUDF\.)?")


def relinked(formula: str, functions: Collection[str]) -> str:
    """With Calc's names in place of Excel's for the functions."""
    tokens = _TOKEN.findall(formula)
    for index, token in enumerate(tokens[:-1]):
        name = _EXCEL_PREFIX.sub("", token.upper())
        if tokens[index + 1] == "(" and name in functions:
            tokens[index] = f"{SERVICE}.{name}"
    return "".join(tokens)


def widened(formula: str, is_empty_cell: Callable[[str], bool]) -> str:
    """With `C1:C1` for each argument `C1` that is an empty cell.

    Calc hands a lone empty cell to an add-in as 0, but an empty cell in a range as empty.
    """
    tokens = _TOKEN.findall(formula)
    solid = [index for index, token in enumerate(tokens) if not token.isspace()]
    in_ours: list[bool] = []  # for each open bracket
    for place in range(1, len(solid) - 1):
        before, token, after = (tokens[index] for index in solid[place - 1 : place + 2])
        if token == "(":
            in_ours.append(before.startswith(f"{SERVICE}."))
        elif token == ")":
            del in_ours[-1:]
        elif any(in_ours[-1:]) and before in "(;" and after in ";)" and is_empty_cell(token):
            tokens[solid[place]] = f"{token}:{token}"
    return "".join(tokens)


def operands(formula: str) -> list[str]:
    """Among them, every address and name that the formula reads."""
    return [token for token in _OPERAND.findall(formula) if not token.startswith('"')]


def call(name: str, arguments: Sequence[str]) -> str:
    return f"={SERVICE}.{name}({';'.join(arguments).rstrip(';')})"


def as_argument(typed: str) -> str:
    """What a user typed in a box, other than an address: an option word needs no quotes there."""
    typed = unicodedata.normalize("NFKC", typed) if '"' not in typed else typed
    return f'"{typed}"' if typed.isalnum() and not typed.isdigit() else typed
