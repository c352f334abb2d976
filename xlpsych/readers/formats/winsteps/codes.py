"""What each of a Winsteps file's codes is worth on each item."""

import re
from typing import NamedTuple

from xlpsych.readers.formats.winsteps.settings import ControlSettings
from xlpsych.text import InputError

_UNANSWERED = "-"  # wrong under a key, where an empty cell is an item that was not given


class Recoding(NamedTuple):
    """For each item, the cell that stands for each code; `other` stands for any other code.

    With a `key`, the cells are still answers.
    """

    tables: list[dict[str, str]]
    other: str
    key: list[str] | None = None


def recoding(settings: ControlSettings, count: int) -> Recoding:
    values = settings.values
    codes = settings.fields(values.get("CODES") or _usual_codes(settings))
    missing = values.get("MISSCORE", "").partition(" ")[0]
    other = missing if missing.isdecimal() and missing != "255" else ""
    are_letters = not any(map(str.isdigit, codes))  # the user may bring a key
    as_typed = {code: code if are_letters or code.isdecimal() else other for code in codes}
    keys = {
        int(name[3:]): _entries(settings, name, count)
        for name in values
        if re.fullmatch(r"KEY\d\d?", name) and values[name]
    }
    chosen = [True] * count
    if values.get("RESCORE", "").strip() not in ("", "2"):
        chosen = [flag == "1" for flag in settings.per_item("RESCORE", count)]
    if values.get("IREFER"):
        if keys or values.get("NEWSCORE"):
            raise InputError(
                "files.winsteps_both", setting="IREFER", other="KEY1" if keys else "NEWSCORE"
            )
        groups = [group.upper() for group in settings.per_item("IREFER", count)]
        tables = {g: _rescored(settings, f"IVALUE{g}", codes) or as_typed for g in set(groups)}
        return Recoding([tables[group] for group in groups], other)
    if not keys:
        rescored = _rescored(settings, "NEWSCORE", codes) or as_typed
        return Recoding([rescored if flag else as_typed for flag in chosen], other)
    # KEY2= is worth 2, and so on, unless KEYSCR= says otherwise.
    worth = dict(enumerate(settings.fields(values.get("KEYSCR", "")), 1))
    right = [
        {key[item]: worth.get(n, str(n)) for n, key in sorted(keys.items()) if key[item] in codes}
        for item in range(count)
    ]
    if all(chosen) and other in ("", "0") and all({*own.values()} == {"1"} for own in right):
        answers = {code: code or _UNANSWERED for code in codes}
        return Recoding([answers] * count, other and _UNANSWERED, ["|".join(own) for own in right])
    scored = [{code: _score(own.get(code, "0")) for code in codes} for own in right]
    return Recoding(
        [t if flag else as_typed for t, flag in zip(scored, chosen, strict=True)], other
    )


def _usual_codes(settings: ControlSettings) -> str:
    return "".join(code.rjust(settings.whole("XWIDE", 1)) for code in "01")


def _entries(settings: ControlSettings, name: str, count: int) -> list[str]:
    entries = settings.fields(settings.values[name])
    if len(entries) != count:
        raise InputError("files.winsteps_key", setting=name, found=len(entries), count=count)
    return entries


def _rescored(settings: ControlSettings, name: str, codes: list[str]) -> dict[str, str]:
    if not settings.values.get(name):
        return {}
    return dict(zip(codes, map(_score, _entries(settings, name, len(codes))), strict=True))


def _score(text: str) -> str:
    """A score that is no number leaves the response out."""
    return text if text.isdecimal() else ""
