"""A section prints each measurement at once as a line of JSON, so that a crash loses no other."""

import json
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.goals import Goal
from xlpsych.text import InputError

REFUSED, FAILED = "refused", "failed"


class Refused(Exception):
    """An interface showed a refusal in place of a result."""


def record(kind: str, **fields: object) -> None:
    print(json.dumps({"kind": kind, **fields}), flush=True)


@dataclass(frozen=True)
class Cell:
    table: str
    row: str
    column: str

    def show(self, text: str) -> None:
        record("cell", **vars(self), text=text)

    def judge(self, goal: Goal, value: float, case: str = "") -> None:
        record("finding", goal=goal.name, value=value, case=case or f"{self.row}, {self.column}")


class Table:
    """Its rows and columns stand in the order in which their first cells come."""

    def __init__(self, title: str, corner: str, note: str) -> None:
        self._title = title
        record("table", title=title, corner=corner, note=note)

    def at(self, row: object, column: object) -> Cell:
        return Cell(self._title, str(row), str(column))

    @contextmanager
    def measuring(self, row: object, column: object) -> Iterator[Cell]:
        """A refusal or a crash in the block is shown in its cell, and the section goes on."""
        cell = self.at(row, column)
        try:
            yield cell
        except (InputError, Refused):
            cell.show(REFUSED)
        except Exception:
            print(f"{cell}\n{traceback.format_exc()}", file=sys.stderr)
            cell.show(FAILED)
