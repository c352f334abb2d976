"""Windows Python under Wine, as .ci/setup-wine prepares it, with this checkout installed."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from tests.hosts.prepared import prepared
from tests.support import ROOT, require

USER = "先生 用"
WINE = ROOT / ".ci/wine"


def windows_path(path):
    return str(PureWindowsPath("Z:", path))


def linux_path(path):
    drive, *rest = PureWindowsPath(path).parts
    return Path(prepared("wine") / "prefix/drive_c" if drive.upper() == "C:\\" else "/", *rest)


def make_python(folder):
    """A virtual environment, as pipx and uv make one, in a folder with Japanese and a space."""
    require(shutil.which("wine"), "Wine")
    venv = folder / "仮想 環境"
    base = prepared("wine") / USER / "python/python.exe"
    run(base, "-m", "venv", "--without-pip", "--system-site-packages", windows_path(venv))
    link = f"import sys; sys.path.append({windows_path(ROOT)!a})"
    (venv / "Lib/site-packages/xlpsych.pth").write_text(link)
    return venv / "Scripts/python.exe"


def start(python, *arguments, **options):
    # Wine's own code page is then 1252, which has no Japanese: the hardest case for the paths.
    environment = os.environ | {
        "LC_ALL": "C.UTF-8",
        "USER": USER,
        "WINEPREFIX": str(prepared("wine") / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",  # numpy needs it
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONDONTWRITEBYTECODE": "",  # or every start compiles numpy anew
    }
    # Wine cannot hand a file to Python as a standard stream, so all three are pipes.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = [WINE, python, "-X", "utf8", *arguments]
    return subprocess.Popen(command, env=environment, encoding="utf-8", **pipes, **options)


def run(python, *arguments):
    with start(python, *arguments) as process:
        # Wine's services keep the pipe open for some seconds after the program has ended.
        process.wait(timeout=600)
        os.set_blocking(process.stdout.fileno(), False)
        output = (process.stdout.buffer.read() or b"").decode()
    assert process.returncode == 0, output
    return output


class Remote:
    """Calls the methods of `stand_in.Computer`, which runs under Wine."""

    def __init__(self, process):
        self._process = process

    def __getattr__(self, method):
        def call(*arguments):
            print(json.dumps([method, arguments]), file=self._process.stdin, flush=True)
            printed = []
            for line in self._process.stdout:
                if line.startswith("reply "):
                    failure, result = json.loads(line.removeprefix("reply "))
                    assert not failure, failure
                    return result
                printed.append(line)
            raise AssertionError("".join(printed))

        return call


@contextmanager
def computer(folder):
    arguments = "-m", "tests.hosts.excel.stand_in", windows_path(folder)
    with start(make_python(folder), *arguments) as process:
        try:
            yield Remote(process)
        finally:
            process.stdin.close()
