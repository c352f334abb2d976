"""Each item's section: from a row of the sheet, the key, the items' names, or the user."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlpsych.cells import words
from xlpsych.cells.sections import spread, stems, unified, without_occasion
from xlpsych.core.names import comparable
from xlpsych.core.sections import members
from xlpsych.readers.items import named_items
from xlpsych.readers.keys import Key
from xlpsych.readers.options import NONE, Choice, SectionChoice
from xlpsych.readers.reading import Reading, Role
from xlpsych.readers.refusals import about
from xlpsych.readers.scoring import FoundTest
from xlpsych.readers.sheet import Item, SourceSheet
from xlpsych.text import InputError, Message, shortened

MET_BY = 2 / 3  # of the students: a series that fewer met is a form or an elective


def with_key_sections(items: list[Item], key: Key | None) -> list[Item]:
    """The items, with the sections that the key gives beside the right answers."""
    if not (key and key.sections):
        return items
    names = [item.name for item in items]
    column = replace(key, answers=_named_after(key.sections[0], spread(key.sections[1:])))
    if (sections := column.by_name(names)) is None:
        # The items that the key leaves without an answer are gone by now.
        sections = column.in_order(names) if len(items) == len(key.answers) else [""] * len(items)
    return [replace(item, section=name) for item, name in zip(items, sections, strict=True)]


def with_sections(tests: Sequence[FoundTest], readings: Sequence[Reading]) -> list[Reading]:
    """The readings of these sheets, with their sections and a line of the account on them."""
    by_stem = [_by_stem(reading) for reading in readings]
    if len({frozenset(map(comparable, filter(None, own or ()))) for own in by_stem}) > 1:
        by_stem = [None] * len(readings)  # A1, A2... on one form and B1, B2... on the other
    found = []
    for test, reading, own in zip(tests, readings, by_stem, strict=True):
        with about(test.sheet):
            found.append(_with_sections(test, reading, own))
    return found


def merged_sections(forms: Sequence[Reading], places: Sequence[Sequence[int]]) -> list[str] | None:
    """`places` has each form's items in the merged table. The first form to name a section wins."""
    sections = [""] * len({place for own in places for place in own})
    for form, own in zip(forms, places, strict=True):
        for place, name in zip(own, form.sections or (), strict=False):
            sections[place] = sections[place] or name
    return unified(sections) if any(sections) else None


def _with_sections(test: FoundTest, reading: Reading, by_stem: list[str] | None) -> Reading:
    scored = set(reading.responses.columns or ())
    kept = [item.column.number in scored for item in test.items]
    choices = [choice for choice in test.options.sections if not _is_none(choice)]
    sections, source, others = [""] * len(test.items), Message("sections.from_user"), []
    if len(choices) == len(test.options.sections):
        offered = _in_the_file(test)
        if by_stem:
            own = iter(by_stem)
            offered.append(([next(own) if k else "" for k in kept], Message("sections.from_names")))
        if offered:
            sections, source = offered[0]
            others = [where for _, where in offered[1:] if where.place.row]
    if chosen := _chosen(test.sheet, test.items, choices):
        source = Message("sections.from_both", source=source) if any(sections) else source
        sections = [chosen.get(place, name) for place, name in enumerate(sections)]
    sections = unified([name for name, is_kept in zip(sections, kept, strict=True) if is_kept])
    if not any(sections):
        return reading
    lines = _account(reading.item_names, sections, source)
    if others and (row := source.place.row):
        lines.append(Message("sections.other_row", other=others[0].place.row, row=row))
    return replace(reading, sections=sections).noting(*lines)


def _account(items: list[str], sections: list[str], source: Message) -> list[Message]:
    listed = [
        Message("sections.with_count", name=shortened(name), count=len(own))
        for name, own in members(sections).items()
    ]
    lines = [Message("sections.found", source=source, sections=listed)]
    if loose := [shortened(item) for item, name in zip(items, sections, strict=True) if not name]:
        lines.append(Message("sections.in_none", items=loose))
    return lines


def _in_the_file(test: FoundTest) -> list[tuple[list[str], Message]]:
    """Every division of the items that the key or a row offers, with where it stands."""
    sheet, grid = test.sheet, test.sheet.grid
    found = [([item.section for item in test.items], Message("sections.from_key"))]
    places = [item.column.number - grid.left for item in test.items]
    headings = [row for row, role in sheet.row_roles.items() if role is Role.HEADING]
    labelled, spanning = [], []
    for row in sorted(set(headings) - set(test.options.skip_rows)):
        cells = grid.row(row - grid.top)
        left, source = (
            list(filter(None, cells[: min(places)])),
            Message("sections.from_row", row=row),
        )
        label = next(filter(_is_label, left + cells[max(places) + 1 :]), None)
        over = _over_items(cells, cells.index(label) + 1 if label in left else min(places), places)
        if label:
            if row - grid.top != sheet.heading_row or len(set(over)) < len(over):
                labelled.append((_named_after(label, over), source))
        elif all(map(words.heading_kind, left)) and _spans(over, cells, places):
            spanning.append(([*map(without_occasion, over)], source))
    # A row that names every item differently describes the items, and divides nothing.
    return [
        (names, source)
        for names, source in (*found, *labelled, *spanning)
        if 1 < len(set(names)) < len(names) and any(names)
    ]


def _is_label(cell: str) -> bool:
    return bool(words.SECTION_ROW.fullmatch(words.row_label(cell)))


def _over_items(cells: list[str], first: int, places: list[int]) -> list[str]:
    """A merged cell holds its text in its first column, even if that column is left out."""
    names = spread(cells[first : max(places) + 1])
    return [names[place - first] for place in places]


def _named_after(label: str, names: list[str]) -> list[str]:
    """A bare 1 in a row headed Part is "Part 1"."""
    label = label.strip(":：[]【】<> ") + " " * label.isascii()
    return [label + name if name.isdigit() else name for name in names]


def _spans(names: list[str], cells: list[str], places: list[int]) -> bool:
    """Whether an unlabelled heading row is a few merged cells, each over several items."""
    sizes = [len(own) for own in members(names).values()]
    typed = sum(bool(cells[place]) for place in places)
    is_text = not any(re.fullmatch(r"[\d.]+", name) for name in names)
    return all(names) and is_text and min(sizes) > 1 and typed in (len(sizes), len(places))


def _by_stem(reading: Reading) -> list[str] | None:
    if (found := stems(reading.item_names)) is None:
        return None
    met = ~np.isnan(reading.responses.values)
    least = MET_BY * np.count_nonzero(met.any(axis=1))
    takers = [np.count_nonzero(met[:, own].any(axis=1)) for own in members(found).values()]
    return found if min(takers) >= least else None


def _is_none(choice: SectionChoice) -> bool:
    return isinstance(choice, str) and comparable(choice) == NONE


def _chosen(sheet: SourceSheet, items: list[Item], choices: list[SectionChoice]) -> dict[int, str]:
    """The section that the user gives, by the item's place."""
    chosen: dict[int, str] = {}
    for name, named in map(_name_and_items, choices):
        for place in named_items(sheet, items, (named,)):
            if comparable(first := chosen.setdefault(place, name)) != comparable(name):
                raise InputError(
                    "sections.in_two",
                    item=shortened(items[place].name),
                    first=shortened(first),
                    second=shortened(name),
                )
    return chosen


def _name_and_items(choice: SectionChoice) -> tuple[str, Choice]:
    if not isinstance(choice, str):
        return choice
    name, named = (part.strip() for part in [*re.split("[=＝]", choice, maxsplit=1), ""][:2])
    if not (name and named):
        raise InputError("sections.bad_choice", choice=shortened(choice))
    return name, named
