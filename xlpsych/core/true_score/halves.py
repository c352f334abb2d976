"""A test split into its odd and even items."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from xlpsych.core.arrays import Floats
from xlpsych.core.responses import Responses, as_responses
from xlpsych.text import InputError


class Halves(NamedTuple):
    odd: Floats
    even: Floats


def split_halves(data: ArrayLike | Responses) -> Halves:
    """Each person's totals on the 1st, 3rd, ... and on the 2nd, 4th, ... items.

    A half with a blank in it has no total (NaN): counting the blank as 0, or scaling up the rest,
    would put a guess into the very errors that the halves are there to measure. A column of
    blanks only is not an item.
    """
    responses = as_responses(data)
    responses.check_finite()
    values = responses.values
    blank = np.isnan(values)
    items = np.flatnonzero(~blank.all(axis=0))
    if len(items) < 2:
        raise InputError("true_score.one_item", items=len(items))
    if len(items) < values.shape[1]:
        values, blank = values[:, items], blank[:, items]
    has_blank = blank.any(axis=1)
    if has_blank.any() and ((values == 1) | blank).all():
        raise InputError("common.only_ones")
    if has_blank.all():
        person = int(np.argmin(blank.all(axis=1)))
        place = responses.cell_place(person, items[np.argmax(blank[person])])
        raise InputError("true_score.all_incomplete", place=place)
    return Halves(values[:, ::2].sum(axis=1), values[:, 1::2].sum(axis=1))
