"""`xlpsych report`: from a raw file to a workbook that says what to do."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlpsych.hosts import typed
from xlpsych.hosts.cli.options import PATH, files, force, lang, option, output
from xlpsych.hosts.cli.progress import progress_bar
from xlpsych.hosts.cli.reading import harmless, with_reading
from xlpsych.jobs.names import workbook_name
from xlpsych.readers.options import Options
from xlpsych.tables.report.settings import MOST_LEVELS, Settings
from xlpsych.text import InputError, say

if TYPE_CHECKING:
    from xlpsych.jobs.made import MadeReport
    from xlpsych.sheets.book import Progress
    from xlpsych.tables.report.shape import Finding, Report

READ = 0.6  # about the share of making a report that goes on reading


@click.command(help=say("report.help"))
@files
@output
@option("--classes", "N", "report", int)
@option("--cuts", "A,B,...", "report", default="")
@option("--score-cuts", "A,B,...", "report", default="")
@option("--anchors", "REPORT", "report", PATH)
@option("--unanchor", "ITEM", "report", multiple=True)
@option("--scaled-mean", "MEAN", "report", float)
@option("--scaled-sd", "SD", "report", float)
@option("--model", "NAME", "report", str.lower)
@option("--method", "NAME", "report", str.lower)
@force
@lang
@with_reading
def report(
    files: tuple[Path, ...],
    output: Path | None,
    anchors: Path | None,
    force: bool,
    options: Options,
    cuts: str,
    score_cuts: str,
    **chosen: Any,
) -> None:
    from xlpsych.jobs.report import make_report
    from xlpsych.readers import read

    settings = Settings(cuts=_cuts(cuts), score_cuts=_cuts(score_cuts), **chosen)

    def make(progress: "Progress") -> "MadeReport":
        reading = read(files, options, anchors)
        progress(READ)
        return make_report(reading, settings, lambda x: progress(READ + x * (1 - READ)))

    path = output or Path(workbook_name(files[0].name, "report"))
    write_report(make, path, force, [*files, *options.keys, anchors])


def _cuts(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(typed.number, typed.numerals(text)))
    except ValueError:
        raise InputError("report.bad_cuts", text=text, most=MOST_LEVELS - 1) from None


def write_report(
    make: "Callable[[Progress], MadeReport]", path: Path, force: bool, sources: Iterable[object]
) -> None:
    """Make a report of either kind, save it over none of its `sources`, and print its summary."""
    from xlpsych.sheets.saving import check_target, save, workbook_path

    path, inputs = workbook_path(path), [each for each in sources if isinstance(each, Path)]
    check_target(path, force=force, inputs=inputs)
    with progress_bar(say("report.working")) as progress:
        made = make(lambda x: progress(x / 2))
        save(
            made.book(), path, force=force, inputs=inputs, progress=lambda x: progress(0.5 + x / 2)
        )
    _show_summary(made.report)
    click.echo(say("sheets.saved", path=path))


def _show_summary(report: "Report") -> None:
    """The first screen, as plain text."""
    for section in report.sections:
        if section.heading:
            click.echo(f"\n{harmless(str(section.heading))}")
        for finding in section.findings:
            click.echo(f"  {_line(finding)}" if section.heading else _line(finding))
    click.echo()


def _line(finding: "Finding") -> str:
    topic = str(finding.topic)
    if topic and not topic.endswith(("?", "？")):
        line = say("report.line", topic=topic, text=finding.text)
    else:
        line = f"{topic} {finding.text}".strip()
    return harmless(line)
