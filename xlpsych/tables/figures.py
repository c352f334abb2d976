"""The two-column table of named figures that every summary is, and the rows that they share."""

from collections.abc import Iterable, Sequence

from xlpsych.core.rasch.cml_andersen import AndersenResult
from xlpsych.tables.table import Column, Table
from xlpsych.text import Message, Text

Figure = tuple[Text, float | Text]


def figures_table(figures: Sequence[Figure], decimals: int = 3) -> Table:
    names, values = zip(*figures, strict=True)
    return Table([Column(word("statistic"), names), Column(word("value"), values, decimals)])


def how_fitted(method: Text, model: str, iterations: int) -> list[Figure]:
    """An estimate that did not converge is refused, so it never reaches a table."""
    return [
        (word("method"), method),
        (word("model"), model),
        (word("converged"), word("yes")),
        (word("iterations"), iterations),
    ]


def andersen_figures(test: AndersenResult) -> list[Figure]:
    return [
        (word("andersen_chi_square"), test.chi_square),
        (word("andersen_df"), test.df),
        (word("andersen_p"), test.p),
    ]


def note_figures(notes: Iterable[Message]) -> list[Figure]:
    return [(word("note"), note) for note in notes]


def word(name: str, **values: object) -> Message:
    """A heading that means the same in every table."""
    return Message(f"rasch_tables.{name}", **values)
