"""Score groups: persons with the same raw score on the same items share one ability estimate."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xlpsych.core.arrays import Bools, Floats, Frozen, Ints

SAMPLE_PERSONS = 200


@dataclass(frozen=True, eq=False)
class Groups(Frozen):
    """`of_person` gives each person's group; the rest has one entry or row per group."""

    of_person: Ints
    size: Floats
    score: Floats
    count: Floats
    answered: Bools | None

    def pick(self, per_person: Floats) -> Floats:
        """Per group, the value that its persons share."""
        values = np.empty(len(self.size))
        values[self.of_person] = per_person
        return values

    def runs(self, longest: int) -> tuple[Ints, Floats]:
        """The persons in rows of one length, each from one group, and 1 where not a repeat.

        A group's last row is filled up with its last person.
        """
        size = self.size.astype(np.intp)
        length = max(1, min(longest, len(self.of_person) // max(1, 3 * len(size))))
        # Sixteen bits or fewer are sorted in linear time.
        order = self.of_person.astype(np.min_scalar_type(len(size))).argsort(kind="stable")
        rows, end = -(-size // length), size.cumsum()
        first = (end - size - (rows.cumsum() - rows) * length).repeat(rows)
        place = first[:, None] + np.arange(len(first) * length).reshape(-1, length)
        last = end.repeat(rows)[:, None] - 1
        return order[np.minimum(place, last)], (place <= last).astype(float)

    def variance(self, per_group: Floats, ddof: int = 0) -> float:
        """The variance over persons of a value that is given per group."""
        persons = len(self.of_person)
        centred = per_group - self.size @ per_group / persons
        return float(self.size @ (centred * centred)) / (persons - ddof)

    def met(self, items: int) -> Bools:
        """Groups x items, true where answered, even when no cell is blank."""
        everything = np.broadcast_to(True, (len(self.size), items))
        return everything if self.answered is None else self.answered


def group_persons(score: Ints, count: Ints, answered: Bools | None) -> Groups:
    """Group the persons by raw score and set of answered items.

    If a sample shows that hardly any two answered the same items, each person is a group.
    """
    if answered is None:
        sizes = np.bincount(score)
        (scores,) = sizes.nonzero()
        counts = count[:1].repeat(len(scores)) * 1.0
        of_person = ((sizes > 0).cumsum() - 1)[score]
        return Groups(of_person, sizes[scores] * 1.0, scores * 1.0, counts, None)
    sample = np.ascontiguousarray(answered[:: len(answered) // SAMPLE_PERSONS + 1])
    patterns = set(sample.view(f"V{sample.shape[1]}").ravel().tolist())
    if len(patterns) > 0.9 * len(sample):  # scattered blanks: nothing to merge
        everyone = np.arange(len(score))
        return Groups(everyone, np.ones(len(score)), score * 1.0, count * 1.0, answered)
    _, first, of_person, size = np.unique(
        answer_patterns(answered) * (score.max() + 1) + score,
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    return Groups(of_person, size * 1.0, score[first] * 1.0, count[first] * 1.0, answered[first])


def answer_patterns(answered: Bools) -> Ints:
    """A number for each row, from 0, that is the same where the same items were answered."""
    words = as_words(answered)
    order = np.lexsort(words)
    pattern = np.zeros(len(order), dtype=np.intp)
    pattern[order[1:]] = np.cumsum(np.diff(words.take(order, axis=1)).any(axis=0))
    return pattern


def as_words(table: Bools) -> NDArray[np.uint64]:
    """Words x rows: each row's cells as bits, 64 to a word, to be compared all at once."""
    packed = np.packbits(table, axis=1)
    words = np.zeros((len(packed), -(-packed.shape[1] // 8)), dtype=np.uint64)
    words.view(np.uint8)[:, : packed.shape[1]] = packed
    return np.ascontiguousarray(words.T)
