"""Facets' specification files, as a table with a row for each line of data."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from xlpsych.cells.grid import grid_of
from xlpsych.cells.rubric_words import Part, part_headed
from xlpsych.core.limits import MOST_PERSONS
from xlpsych.readers.sheet import SourceSheet
from xlpsych.text import InputError, Message, shortened

_SETTING = re.compile(r"([a-z][a-z -]*?) *=(.*)", re.IGNORECASE)
_RANGE = re.compile(r"(\d{1,9})[-_](\d{1,9})[a-z]?", re.IGNORECASE)
_MODEL = re.compile(r"((?:[?#]b?,)+)(?:[rmb](\d*)k?|(d)|[a-z]\w+)(?:,1)?")
_LISTS = ("lab", "mod", "rat", "dva")  # these may run on, up to a line of "*"
_HEADINGS = {Part.STUDENT: "Student", Part.RATER: "Rater", Part.CRITERION: "Criterion"}


@dataclass
class _FacetLabels:
    name: str
    code: str = ""  # A for anchored, D for dummy
    labels: dict[str, str] = field(default_factory=dict)


def is_specification(text: str) -> bool:
    start = text[:200_000]
    signs = (r"facets[ \t]*=[ \t]*\d", r"(models?|labels|data)[ \t]*=")
    return "=" in start and all(re.search(rf"(?im)^[ \t]*{sign}", start) for sign in signs)


def read_specification(
    text: str, name: str, neighbour: Callable[[str, str, str], str]
) -> SourceSheet:
    """`neighbour` gives the text of another file in the same folder."""
    lines = [line.partition(";")[0].strip() for line in text.split("\n")]
    settings, end = _settings(lines)
    if not (stated := re.match(r"[1-9]\d?", settings.get("fac", [""])[0])):
        raise InputError("raters_reading.facets_setting", setting="Facets=")
    count = int(stated[0])
    facets = _labels(settings.get("lab", []), count)
    top, own_scales = _model(settings.get("mod", []), count)
    data, first = lines[end:], end + 1
    if files := "".join(settings.get("dat", [])).strip():
        paths = [PureWindowsPath(path.strip(' "')).name for path in files.split("+")]
        texts = "\n".join(neighbour("Data", path, "raters_reading.facets_data") for path in paths)
        data, first = [line.partition(";")[0].strip() for line in texts.split("\n")], 1
    order = [int(n) - 1 for n in _fields("".join(settings.get("ent", []))) if n.isdecimal()] or [
        *range(count)
    ]
    if sorted(order) != [*range(count)]:
        raise InputError("raters_reading.facets_setting", setting="Entered=")
    implied = _implied(settings.get("dva", []))
    missing = {*_fields("".join(settings.get("mis", []))), ".", "-1"}
    records = [
        _record(line, order, implied, at + first) if line else None for at, line in enumerate(data)
    ]
    if not any(records):
        raise InputError("raters_reading.facets_no_data")
    across = next((at for own in records if own for at, e in enumerate(own[0]) if len(e) > 1), None)
    parts = _parts(facets, settings, own_scales)
    down = [at for at, facet in enumerate(facets) if at != across and facet.code != "d"]
    ranged = dict.fromkeys(
        e for own in records if own and across is not None for e in own[0][across]
    )
    rows: list[list[str]] = []
    dropped = 0
    for record in records:
        elements, marks = record or ([], [])
        names = [_label(facets[at], elements[at][0]) for at in down] if record else [""]
        unused = [
            m not in missing and m.isdecimal() and top is not None and int(m) > top for m in marks
        ]
        dropped += sum(unused) if all(names) else len(marks)
        marks = ["" if m in missing or off else m for m, off in zip(marks, unused, strict=True)]
        if record and across is not None:
            given = dict(zip(elements[across], marks, strict=False))
            marks = [given.get(element, "") for element in ranged]
        rows.append([*names, *marks] if all(names) else [])
    headings = [_HEADINGS[parts[at]] if at in parts else f"Facet: {facets[at].name}" for at in down]
    if across is None:
        headings.append("Score")
    else:
        named = "Rater {}" if parts.get(across) is Part.RATER else "{}"
        headings += [named.format(_label(facets[across], e) or e) for e in ranged]
    sheet = SourceSheet(grid_of([headings, *rows], top=first - 1, lettered=False), name)
    sheet.note("account.layout", tool="Facets")
    if dropped:
        sheet.note("raters_reading.facets_dropped", count=dropped)
    if own_scales is not None:
        sheet.note("raters_reading.facets_scales")
    if any(facet.code in ("a", "g", "x") for facet in facets):
        sheet.account.append(Message("raters_reading.facets_anchors"))
    return sheet


def _settings(lines: list[str]) -> tuple[dict[str, list[str]], int]:
    """Each setting's lines under its first three letters, and the index of the first data line."""
    settings: dict[str, list[str]] = {}
    running = ""
    for at, line in enumerate(lines):
        if match := _SETTING.fullmatch(line):
            name = match[1].lower()[:3]
            settings.setdefault(name, []).append(match[2].strip())
            running = name if name in _LISTS else ""
            if name == "dat" and not match[2].strip():
                return settings, at + 1
        elif line and running:
            settings[running].append(line)
    return settings, len(lines)


def _fields(line: str) -> list[str]:
    """Separated by commas or tabs, or failing those by spaces."""
    parts = re.split(r"[,\t]", line) if re.search(r"[,\t]", line) else line.split()
    return [part.strip().strip('"') for part in parts]


def _numbers(text: str) -> list[str]:
    if not (match := _RANGE.fullmatch(text)):
        return [text.lstrip("0") or text]
    low, high = int(match[1]), int(match[2])
    return [*map(str, range(low, min(max(low, high), low + MOST_PERSONS) + 1))]


def _labels(lines: list[str], count: int) -> list[_FacetLabels]:
    facets = [_FacetLabels(str(number + 1)) for number in range(count)]
    facet = None
    for line in filter(None, lines):
        number, label, code, *_ = [*_fields(line.replace("=", ",", 1)), "", ""]
        if line == "*":
            facet = None
        elif facet:
            own = _numbers(number)
            facet.labels |= {n: label if label and len(own) == 1 else n for n in own}
        elif number.isdecimal() and 0 < int(number) <= count:
            facet = facets[int(number) - 1] = _FacetLabels(label or number, code.lower())
    for facet in facets:  # a label such as "Boy" may stand for many elements
        if len(set(facet.labels.values())) < len(facet.labels):
            facet.labels = {
                n: n if n == label else f"{n} {label}" for n, label in facet.labels.items()
            }
    return facets


def _label(facet: _FacetLabels, element: str) -> str:
    """Facets ignores an element that Labels= leaves out."""
    is_listed = not facet.labels or not element.isdecimal()
    return facet.labels.get(element, element if is_listed else "")


def _model(lines: list[str], count: int) -> tuple[int | None, int | None]:
    """The highest mark, and the facet whose elements have scales of their own."""
    tops: list[int | None] = []
    own = None
    for line in lines:
        if line not in ("", "*"):
            terms = _fields(line.lower())
            general = [re.sub(r"^[\d-]*\d", "?", term) for term in terms[:count]]
            match = _MODEL.fullmatch(",".join(general + terms[count:]).rstrip(","))
            if not match or match[1].count(",") != count:
                raise InputError(
                    "raters_reading.facets_setting", setting=f"Models={shortened(line)}"
                )
            tops.append(1 if match[3] else int(match[2]) if match[2] else None)
            own = next((at for at, term in enumerate(terms) if "#" in term), own)
    return (None if None in tops else max(filter(None, tops), default=None)), own


def _implied(lines: list[str]) -> dict[int, str]:
    """Dvalues= gives a facet the same elements on every line."""
    found = {}
    for terms in (_fields(line) for line in lines if line not in ("", "*")):
        if len(terms) != 2 or not terms[0].isdecimal():
            raise InputError("raters_reading.facets_setting", setting="Dvalues=")
        found[int(terms[0]) - 1] = terms[1]
    return found


def _record(
    line: str, order: list[int], implied: dict[int, str], number: int
) -> tuple[list[list[str]], list[str]]:
    """Each facet's elements, of which one facet may have a range, and the marks."""
    terms = _fields(line)
    typed = [facet for facet in order if facet not in implied]
    given = dict(zip(typed, terms, strict=False)) | implied
    elements = [_numbers(given.get(facet, "")) for facet in range(len(order))]
    marks, sizes = terms[len(typed) :], sorted(map(len, elements))
    if not marks or any(marks[sizes[-1] :]) or sizes[-2:-1] > [1] or sizes[-1] > len(marks) + 100:
        raise InputError("raters_reading.facets_line", row=number, facets=len(typed))
    return elements, marks[: sizes[-1]]


def _parts(
    facets: list[_FacetLabels], settings: dict[str, list[str]], own_scales: int | None
) -> dict[int, Part]:
    """By the facets' names and the settings; failing those, the students are the most numerous."""
    free = [at for at, facet in enumerate(facets) if facet.code != "d"]
    said = {Part.CRITERION: own_scales}
    if (rater := _fields(settings.get("int", ["0"])[0] or "0")[0]).isdecimal():
        said[Part.RATER] = int(rater) - 1
    parts: dict[int, Part] = {}
    for part in _HEADINGS:
        named = [at for at in free if part_headed(facets[at].name) is part or said.get(part) == at]
        parts |= dict.fromkeys([at for at in named if at not in parts][:1], part)
    for part in _HEADINGS:
        rest = [at for at in free if at not in parts]
        if rest and part not in parts.values():
            largest = max(rest, key=lambda at: len(facets[at].labels))
            parts[{Part.STUDENT: largest, Part.RATER: rest[0]}.get(part, rest[-1])] = part
    return parts
