"""A progress bar on stderr, for work that turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer

import click

PATIENCE = 1.0  # seconds before the bar appears
STEPS = 100


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done."""
    bar = click.progressbar(length=STEPS, label=label, show_eta=False, file=sys.stderr, hidden=True)

    def show() -> None:
        bar.hidden = not bar.file.isatty()
        bar.render_progress()

    timer = Timer(PATIENCE, show)
    with bar:
        timer.start()
        try:
            yield lambda share: bar.update(round(share * STEPS) - bar.pos)
        finally:
            timer.cancel()
            timer.join()
