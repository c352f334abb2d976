"""Finds and runs the peers. Each prints "ready", then its CPU seconds, then its estimates."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from xlpsych.core.arrays import Floats

PYPI_MIRT, SQUAREM = "PyPI mirt", "SQUAREM"
PATIENCE = 20  # seconds for one fit
ABSENT, STOPPED, TOO_SLOW = "not installed", "gave an error", f"over {PATIENCE} s"


@dataclass(frozen=True)
class Answer:
    seconds: float
    values: Floats


def version(peer: str) -> str:
    return _find(peer)[1]


def ask(peer: str, method: str, x: Floats) -> Answer | str:
    """The peer's answer, or why there is none."""
    if not (command := _find(peer)[0]):
        return ABSENT
    with tempfile.TemporaryDirectory() as folder:
        x.tofile(file := Path(folder) / "responses")
        command = [*command, peer, method, str(file), str(len(x))]
        with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process:
            assert process.stdout
            process.stdout.readline()  # so that loading takes none of its patience
            try:
                printed = process.communicate(timeout=PATIENCE)[0]
            except subprocess.TimeoutExpired:
                process.kill()
                return TOO_SLOW
    if process.returncode:
        return STOPPED
    numbers = np.array(printed.replace(b"NA", b"nan").split(), dtype=float)
    return Answer(float(numbers[0]), numbers[1:])


@cache
def _find(peer: str) -> tuple[list[str], str]:
    """The command that times a peer, and its version.

    RSCRIPT may list several programs, as no one distribution of R has all the packages.
    """
    if peer in (PYPI_MIRT, SQUAREM):
        command = [sys.executable, "-m", "benchmarks.pypi_mirt"]
        return (command, metadata.version("mirt")) if find_spec("mirt") else ([], ABSENT)
    for rscript in filter(shutil.which, os.environ.get("RSCRIPT", "Rscript").split(os.pathsep)):
        check = [rscript, "-e", f"cat(format(packageVersion('{peer}')))"]
        if found := subprocess.run(check, capture_output=True, text=True).stdout:
            return [rscript, str(Path(__file__).with_name("peers.R"))], found
    return [], ABSENT
