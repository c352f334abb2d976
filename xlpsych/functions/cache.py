"""Lets several formulas on the same range share one fit."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from xlpsych.core.responses import Responses

MOST_FITS = 8
MOST_KEPT_CELLS = 4_000_000

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class _Fit:
    call: tuple[Any, ...]
    responses: Responses
    result: Any


_fits: list[_Fit] = []
_lock = Lock()


def shared_fit(fit: Callable[..., Result], responses: Responses, **options: Any) -> Result:
    """`fit(responses, **options)`, or its earlier result if every input is the same.

    Inputs are compared in full, never by address or hash, so a result cannot be stale.
    """
    call = (
        fit,
        [(name, _comparable(value)) for name, value in sorted(options.items())],
        [value for value in vars(responses).values() if value is not responses.values],
    )
    bits = responses.values.view(np.int64)  # so that a blank equals a blank
    with _lock:
        for known in _fits:
            if known.call == call and np.array_equal(known.responses.values.view(np.int64), bits):
                return known.result
    responses.values.flags.writeable = False
    result = fit(responses, **options)
    with _lock:
        _fits.append(_Fit(call, responses, result))
        while (
            len(_fits) > MOST_FITS or sum(f.responses.values.size for f in _fits) > MOST_KEPT_CELLS
        ):
            del _fits[0]
    return result


def _comparable(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, value.tobytes()
    return value
