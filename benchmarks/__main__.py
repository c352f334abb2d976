"""Measure xlpsych, and print a page of Markdown. The verdict on each goal goes to stderr.

The R peers are found through Rscript, or through the programs that RSCRIPT lists as PATH does.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

from benchmarks.document import page, read_records, unfinished, verdicts

# These count CPU time, so two can run at once.
IN_PAIRS = {
    "peers": "each method beside sirt, TAM, psychotools, mirt, psych, lavaan and PyPI's mirt",
    "api": "the Python API: time, peak memory, and the cost of ten times the data",
    "limits": "time and memory on the largest data that xlpsych takes",
    "functions": "each worksheet function through xlpsych.udfs",
    "files": "reading files and writing workbooks",
    "page": "from an upload to the workbook through the page",
    "change": "false claims of the pretest-posttest report, in seeded simulations",
}
# These are on the clock, so each has the machine to itself.
ALONE = {
    "commands": "cold starts and the command line",
    "jobs": "each whole job as a command, on the page, in Python and by a button",
    "refusals": "input past the limits, with memory and time capped (Linux)",
    "calc": "each worksheet function in LibreOffice Calc",
    "com": "calls through xlwings' COM server",
    "lite": "each worksheet function in the code for xlwings Lite, in Pyodide",
}
SECTIONS = IN_PAIRS | ALONE
PACKAGES = ("xlpsych", "numpy", "scipy", "openpyxl", "python-calamine", "xlwings")
THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")


def machine() -> str:
    cpu = Path("/proc/cpuinfo")
    lines = cpu.read_text().splitlines() if cpu.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in PACKAGES)
    return (
        f"{next(names, platform.processor())}, {os.cpu_count()} cores, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}, {versions}."
    )


def run(section: str, folder: Path) -> None:
    """In a process of its own, so that one that lacks Calc or Wine does not stop the others."""
    code = f"from benchmarks import record, {section}; {section}.main(); record.record('end')"
    start, one_thread = time.monotonic(), os.environ | dict.fromkeys(THREADS, "1")
    with (folder / section).open("wb") as records:
        subprocess.run([sys.executable, "-c", code], stdout=records, env=one_thread)
    print(f"{section} took {time.monotonic() - start:.0f} s", file=sys.stderr)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="\n".join(f"{name:11}{about}" for name, about in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="section", help="all, if none is named")
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="FOLDER",
        help="keep each section's records here, and also print the sections kept earlier",
    )
    given = parser.parse_args()
    if unknown := set(given.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    return given


def main() -> None:
    given = arguments()
    chosen = given.sections or SECTIONS
    with tempfile.TemporaryDirectory() as temporary:
        folder = given.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for group, at_once in ((IN_PAIRS, min(2, os.cpu_count() or 1)), (ALONE, 1)):
            with ThreadPoolExecutor(at_once) as pool:
                list(pool.map(lambda name: run(name, folder), filter(chosen.__contains__, group)))
        files = (folder / name for name in SECTIONS)
        sections = {file.name: read_records(file.read_text()) for file in files if file.exists()}
    print(page(sections, machine()))
    print(verdicts(sections), file=sys.stderr)
    if broken := unfinished(sections):
        sys.exit(f"Something failed in: {', '.join(broken)}")


if __name__ == "__main__":
    main()
