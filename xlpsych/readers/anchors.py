"""The scale that a report stores on its Anchors sheet, so that a later test can be put on it.

The sheet is stored data. Its first column holds keywords that are the same in every language,
and any row without one is a remark. Rows of numbers end in a check value, which notices an
accidental edit; names are not checked, so items may be renamed or deleted.

    xlpsych-anchors  version
    scale            model, method, scaled score at 0 logits, points per logit, cuts,
                     the exact cuts with a check value of their own, check
    item             name, difficulty, SE, categories, thresholds, merged scores, check,
                     the ends that it was reversed between, the full points that count as 1;
                     from version 3: its points, "left-out" or "credited", its key as a JSON list,
                     and the form whose name keeps it apart from others under its heading
    scoring          name, and from the check on as an item: one with no measure (from version 2)
    label            a word or mark, its score, check
    missing          a code for no answer (from version 3)
    blanks           "wrong" or "missing", if the user chose (from version 3)
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import isfinite
from typing import NamedTuple, cast, get_args
from zlib import crc32

from xlpsych.cells.answers import label_form
from xlpsych.cells.grid import Grid
from xlpsych.core.item_bank import (
    STORED_DECIMALS,
    BankItem,
    Coding,
    ItemBank,
    ItemScoring,
    Scaling,
    Treatment,
)
from xlpsych.core.names import comparable
from xlpsych.core.scores import LARGEST_LOGIT, Scale
from xlpsych.readers.formats import open_sheets
from xlpsych.readers.options import Blanks, Options, Source
from xlpsych.text import InputError

FORMAT = "xlpsych-anchors"
VERSION = 3
SHEET_NAMES = {"en": "Anchors", "ja": "アンカー"}
WIDTH = 14
_CHECK = 7
_DEEPEST = 500  # brackets in a key: more would overflow the JSON parser's stack

Row = list[float | str]


class _Draft(NamedTuple):
    scale: ItemBank
    items: dict[str, BankItem]
    labels: dict[str, float]
    scorings: dict[str, ItemScoring]
    missing: list[str]
    blanks: list[Blanks]


def scale_row(scale: ItemBank) -> Row:
    numbers = (scale.scaling.centre,), (scale.scaling.per_logit,), scale.cuts
    cells = _number(scale.scaling.centre), _number(scale.scaling.per_logit), _listed(scale.cuts)
    exact = _exact_cell(scale.cuts, scale.exact_cuts) if scale.exact_cuts else ""
    return ["scale", scale.model, scale.method, *cells, exact, _check(*numbers)]


def _exact_cell(cuts: Sequence[float], exact: Sequence[float]) -> str:
    """Apart from the row's check, so that a version which knows no exact cuts reads the row."""
    return f"{_listed(exact)} {_check(cuts, exact)}"


def _exact_cuts(cell: str, cuts: Sequence[float], is_checked: bool) -> tuple[float, ...]:
    """Whoever empties the row's check may change the cuts, and the exact ones then lapse."""
    exact = _numbers(cell.partition(" #")[0]) if cell.startswith("[") else ()
    is_sound = len(exact) == len(cuts) and cell == _exact_cell(cuts, exact)
    _require(is_sound or not (exact and is_checked))
    return exact if is_sound else ()


def item_rows(scale: ItemBank, elsewhere: Collection[str] = ()) -> list[Row]:
    """Without the scoring of the items that are stored `elsewhere`, on another scale."""
    scorings = {comparable(name): (name, how) for name, how in scale.coding.items.items()}
    rows: list[Row] = []
    for name, item in scale.items.items():
        lists = item.scale.values, item.scale.thresholds or (), item.scale.merged
        _, how = scorings.pop(comparable(name), (name, ItemScoring()))
        end = _row_end(how, (item.difficulty,), (item.se,), *lists)
        numbers = _number(item.difficulty), _number(item.se)
        rows.append(["item", name, *numbers, *map(_listed, lists), *end])
    rest = [(name, how) for name, how in scorings.values() if name not in elsewhere]
    return rows + [["scoring", name, *[""] * 5, *_row_end(how)] for name, how in rest]


def _row_end(how: ItemScoring, *numbers: Sequence[float]) -> list[str]:
    lists = how.reversal or (), (how.full,) if how.full else ()
    key = json.dumps(how.key, ensure_ascii=False) if how.key else ""
    later = _listed((how.points,) if how.points else ()), str(how.treatment or ""), key
    check = _check(*numbers, *filter(None, lists), later="|".join(later) if any(later) else "")
    return [check, *map(_listed, lists), *later, how.form]


def rule_rows(coding: Coding) -> list[Row]:
    rows: list[Row] = [["missing", code] for code in coding.missing]
    return [*rows, ["blanks", coding.blanks]] if coding.blanks else rows


def label_row(label: str, score: float) -> Row:
    return ["label", label, _number(score), "", "", "", "", _check((score,))]


def read_anchors(source: Source) -> tuple[ItemBank, ...]:
    """A report has several scales if its forms had no item in common."""
    grid = _anchor_sheet(source)
    rows = [[*grid.row(index), *[""] * WIDTH][:WIDTH] for index in range(grid.shape[0])]
    start = next((index for index, row in enumerate(rows) if row[0] == FORMAT), None)
    if start is None:
        raise InputError("anchors.not_a_report", name=source.name)
    version = rows[start][1]
    if version.isdecimal() and len(version) < 9 and int(version) > VERSION:
        raise InputError("anchors.newer", name=source.name, version=version, known=VERSION)
    scales: list[_Draft] = []
    for index, row in enumerate(rows[start:], start):
        try:
            _take(row, scales)
        except ValueError:
            raise InputError("anchors.damaged", name=source.name, row=index + grid.top) from None
    if not any(draft.items for draft in scales):
        raise InputError("anchors.empty", name=source.name)
    return tuple(
        replace(scale, items=items, coding=Coding(labels, scorings, tuple(missing), *blanks[:1]))
        for scale, items, labels, scorings, missing, blanks in scales
    )


def _anchor_sheet(source: Source) -> Grid:
    for name in SHEET_NAMES.values():
        try:
            return open_sheets(source, Options(sheets=(name,)))[0].grid
        except InputError as error:
            if error.args[0] != "files.no_such_sheet":  # the message has the file's name round it
                raise
    raise InputError("anchors.not_a_report", name=source.name)


def _take(row: list[str], scales: list[_Draft]) -> None:
    """Add a row to the scales, or raise ValueError."""
    kind, name, check = row[0], row[1], row[_CHECK]
    if kind == FORMAT:
        _require(1 <= int(name) <= VERSION)
    elif kind == "scale":
        (centre,), (per_logit,), cuts = numbers = [_numbers(cell) for cell in row[3:6]]
        _require(name in ("rasch", "rsm", "pcm") and row[2] in ("jmle", "cml", "mml", "pairwise"))
        _require(per_logit > 0 and check in ("", _check(*numbers)))
        exact = _exact_cuts(row[6], cuts, bool(check))
        bank = ItemBank(name, row[2], Scaling(centre, per_logit), cuts, {}, exact_cuts=exact)
        scales.append(_Draft(bank, {}, {}, {}, [], []))
    elif kind == "item":
        (difficulty,), (se,), values, thresholds, merged = numbers = list(map(_numbers, row[2:7]))
        item = BankItem(difficulty, se, Scale(values, thresholds, merged))
        _take_scoring(row, scales, *numbers)
        _require(name not in scales[-1].items and item.scale.is_complete())
        _require(abs(difficulty) <= LARGEST_LOGIT and se >= 0)
        scales[-1].items[name] = item
    elif kind == "scoring":
        _take_scoring(row, scales)
    elif kind == "label":
        (score,) = _numbers(row[2])
        _require(scales and name and check in ("", _check((score,))))
        scales[-1].labels[label_form(name)] = score
    elif kind == "missing":
        _require(scales and name)
        scales[-1].missing.append(name)
    elif kind == "blanks":
        _require(scales and name in get_args(Blanks))
        scales[-1].blanks.append(cast(Blanks, name))
    else:
        _require(not check.startswith("#"))  # a row of numbers that has lost its keyword


def _take_scoring(row: list[str], scales: list[_Draft], *numbers: Sequence[float]) -> None:
    *lists, treatment, key, form = row[_CHECK + 1 :]
    ends, full, points = map(_numbers, lists)
    _require(scales and row[1] and len(ends) in (0, 2) and len(full) < 2 and 0 not in full)
    _require(len(points) < 2 and min(points, default=1) > 0 and key.count("[") < _DEEPEST)
    right = json.loads(key or "[]")
    _require(isinstance(right, list) and all(isinstance(answer, str) for answer in right))
    how = ItemScoring(
        (ends[0], ends[1]) if ends else None,
        full[0] if full else None,
        points[0] if points else None,
        Treatment(treatment) if treatment else None,
        tuple(right),
        form,
    )
    _require(row[_CHECK] in ("", _row_end(how, *numbers)[0]))
    if any(how) or not numbers:
        scales[-1].scorings[row[1]] = how


def _require(sound: object) -> None:
    if not sound:
        raise ValueError


def _number(value: float) -> float:
    return round(value, STORED_DECIMALS) + 0.0


def _listed(values: Sequence[float]) -> str:
    # The brackets keep a spreadsheet from taking the list for a number or a date.
    return f"[{'; '.join(f'{_number(value):.15g}' for value in values)}]" if values else ""


def _numbers(text: str) -> tuple[float, ...]:
    numbers = tuple(map(float, text.strip("[]").split(";"))) if text else ()
    _require(all(map(isfinite, numbers)))
    return numbers


def _check(*lists: Sequence[float], later: str = "") -> str:
    """`later` is what version 3 added, so a row without it has the same check in every version."""
    return f"#{crc32(('|'.join(map(_listed, lists)) + later).encode()):08x}"
