"""Test analysis: Rasch and IRT measures, classical statistics and true-score regression."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.3.1"

if TYPE_CHECKING:
    from xlpsych.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `xlpsych --help` does not wait for numpy.
    if name == "__all__" or not name.startswith("_"):
        api = import_module("xlpsych.api")
        if name in (*api.__all__, "__all__"):
            return getattr(api, name)
    raise AttributeError(f"module 'xlpsych' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__getattr__("__all__")]
