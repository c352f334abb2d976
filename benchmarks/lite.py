"""Each worksheet function in the code for xlwings Lite, in the Pyodide of .ci/setup-lite."""

import json
import subprocess
from collections.abc import Sequence

from benchmarks.data import CLASS, LARGE, YEAR, Data
from benchmarks.measure import ms
from benchmarks.ranges import Ranges, required
from benchmarks.record import REFUSED, Table
from tests.hosts.prepared import prepared
from tests.support import ROOT
from xlpsych.cells.ranges import REFUSAL
from xlpsych.functions import FUNCTIONS
from xlpsych.hosts import lite
from xlpsych.hosts.lite.blanks import PROBE

NOTE = """On the clock, in Pyodide under Node, fitting anew. There is no Excel in it, and no copying
of cells. This Pyodide has no scipy, so the functions that need it are left out."""

# Added to the script: each function's best seconds of three calls, and its result's first cell.
_TIMED = """
import time

@func
@arg("cells")
async def TIMED(arguments, cells):
    found = {}
    for name, given in arguments.items():
        times = []
        for _ in range(3):
            sys.modules["xlpsych.functions.cache"]._fits.clear()
            start = time.perf_counter()
            result = await globals()[name](*map(cells.get, given))
            times.append(time.perf_counter() - start)
        found[name] = min(times), result[0][0]
    return found
"""


def main(every: Sequence[Data] = (CLASS, YEAR, LARGE[0])) -> None:
    table = Table("In the code for xlwings Lite", "Function", NOTE)
    for data in every:
        for name, (seconds, first) in _timed(Ranges(data)).items():
            if "named 'scipy'" not in str(first):
                is_refused = str(first).startswith(REFUSAL)
                table.at(name, data).show(REFUSED if is_refused else ms(seconds))


def _timed(ranges: Ranges) -> dict[str, tuple[float, object]]:
    arguments = {name: required(name) for name in FUNCTIONS}
    cells = {name: getattr(ranges, name) for names in arguments.values() for name in names}
    calls = {"probe": (PROBE, [[[None], [None]]]), "times": ("TIMED", [arguments, cells])}
    command = "node", ROOT / "tests/hosts/lite/in_pyodide.cjs", prepared("lite")
    request = json.dumps([(lite.script() + _TIMED, calls)])
    printed = subprocess.check_output(command, input=request, encoding="utf-8")
    return json.loads(printed)["runs"][0]["results"]["times"]
