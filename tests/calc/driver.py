"""Real LibreOffice Calc, headless, with a profile and a pipe of its own.

A place is a defined name, "Sheet!B2:C3", or "B2" on the first sheet.
"""

import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import pytest

from tests.support import require

UNO_PYTHON = "/usr/bin/python3"
BRIDGE = Path(__file__).with_name("bridge.py")
PATIENCE = 120  # seconds for one request, so that a hung Calc fails the test


class Calc:
    """With `account` (see account.py), Calc runs as that user, on the profile in its home.

    With `display` (see screen.py), it shows its windows there. A `language` needs its Debian pack.
    """

    def __init__(self, account=None, display=None, language=None):
        soffice = require(shutil.which("soffice"), "LibreOffice")
        self._cleanup = ExitStack()
        pipe = f"xlpsych{uuid.uuid4().hex}"
        command = [soffice, "--norestore", "--nologo", "--nodefault"]
        command += [f"--accept=pipe,name={pipe};urp;", *([] if display else ["--headless"])]
        if language:
            command.append(f"--language={language}")
        if account is None:
            profile = self._cleanup.enter_context(tempfile.TemporaryDirectory())
            command.append(f"-env:UserInstallation={Path(profile).as_uri()}")
        options = dict(account.options) if account else {}
        if display:
            options["env"] = {**options.get("env", os.environ), "DISPLAY": display}
        self._office = self._start(command, stdout=subprocess.DEVNULL, **options)
        self._bridge = self._start(
            [UNO_PYTHON, "-I", "-c", BRIDGE.read_text(encoding="utf-8"), pipe],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            **options,
        )

    def _start(self, command, **options):
        process = subprocess.Popen(command, start_new_session=True, **options)
        self._cleanup.enter_context(process)
        self._cleanup.callback(_end_group, process)
        return process

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._cleanup, suppress(RuntimeError, OSError, subprocess.TimeoutExpired):
            with suppress(RuntimeError):  # Calc may be gone before it can answer
                self.ask("quit", patience=10)
            self._office.wait(10)

    def ask(self, *request, patience=PATIENCE):
        print(json.dumps(request), file=self._bridge.stdin, flush=True)
        ready = select.select([self._bridge.stdout], [], [], patience)[0]
        if not ready or not (line := self._bridge.stdout.readline()):
            raise RuntimeError(f"Calc did not answer {str(request)[:200]}")
        answer = json.loads(line)
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]

    def open(self, path=None, hidden=True):
        """The workbook at `path`, or a new one. Stored values stay until `recalculate`."""
        return Book(self, self.ask("open", path and str(Path(path).resolve()), hidden))


class Book:
    """A cell is read as a float or text: "" when empty, "#DIV/0!" for an error."""

    def __init__(self, calc, number):
        self._calc, self._number = calc, number

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._do("close")

    def _do(self, *request):
        return self._calc.ask("on_book", self._number, *request)

    def set(self, place, value):
        """Put a value, a row or rows from the place's first cell on, and return their address.

        None and NaN empty a cell.
        """
        rows = np.atleast_2d(np.array(value, dtype=object)).tolist()
        return self._do("put", place, [[_cell(cell) for cell in row] for row in rows])

    def enter(self, place, formula):
        """Type a formula, with ";" between arguments; into "A1:B2" it goes as an array."""
        self._do("enter", place, formula)

    def formula(self, place):
        return self._do("formula", place)

    def get(self, place):
        """The place's rows."""
        return self._do("get", place)

    def value(self, place):
        return self.get(place)[0][0]

    def values(self):
        """Each sheet's rows, from A1 to the last cell in use."""
        return self._do("values")

    def errors(self):
        """Every formula that shows an error, as {"Sheet.B2": "#DIV/0!"}."""
        return self._do("errors")

    def recalculate(self):
        """Calculate every formula afresh, and say how many seconds it took."""
        return self._do("recalculate")

    def save(self, path, whole_sheets=False):
        """Write a copy as .xlsx, .ods or .pdf; `whole_sheets` gives each sheet one PDF page."""
        self._do("save", str(Path(path).resolve()), whole_sheets)
        return path

    def run(self, code, **values):
        """Run UNO code that sees `book`, `context` and `desktop`, and return its `result`."""
        return self._calc.ask("run", self._number, code, values)


def wait_for(look, seconds=60):
    """The first true value that `look()` gives."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "Calc did not get there in time"
        time.sleep(0.05)
    return seen


def _cell(value):
    if value is None or value != value:
        return ""
    return value if isinstance(value, str) else float(value)


def _end_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(scope="session")
def calc():
    with Calc() as running:
        yield running
