"""The largest data that xlpsych takes."""

from xlpsych.text import InputError

MOST_PERSONS = 250_000
MOST_ITEMS = 2_000
MOST_CELLS = 25_000_000
MOST_GROUPS = 20  # in a comparison
MOST_FILES = 1_000  # of one report or gradebook
MOST_COLUMNS = 16_384  # of a sheet
LARGEST_SCORE = 1e15  # far above any score, and safe to square and sum


def check_size(persons: int, items: int) -> None:
    if persons > MOST_PERSONS or items > MOST_ITEMS or persons * items > MOST_CELLS:
        raise InputError(
            "common.too_large",
            persons=persons,
            items=items,
            most_persons=MOST_PERSONS,
            most_items=MOST_ITEMS,
            most_cells=MOST_CELLS,
        )
