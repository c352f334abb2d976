import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import run_xlpsych
from xlpsych.text import translations


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "line", ["score a.csv >/dev/full", "report a.csv >/dev/full", "score a.csv >&-"]
)
def test_output_that_cannot_be_written_is_one_message(tmp_path, line):
    (tmp_path / "a.csv").write_text("id,Q1,Q2,Q3\nS01,1,0,0\nS02,0,1,1\nS03,1,1,0\n")
    command = ["sh", "-c", f'"$0" -c "from xlpsych.hosts.cli import main; main()" {line}']
    done = subprocess.run([*command, sys.executable], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("The output could not be written")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("language", ["en", "ja"])
def test_help_describes_each_command_in_full(monkeypatch, language):
    monkeypatch.setenv("XLPSYCH_LANG", language)
    shown = "".join(run_xlpsych("--help").stdout.split())
    assert "report" + "".join(translations("report.help")[language].split()) in shown
    assert shown.index("prepost") < shown.index("doctor") and "desktop" not in shown
