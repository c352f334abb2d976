"""Running a job and holding it to what every result and refusal must be."""

import re
import warnings
from collections import Counter

from tests.functions.fuzz.inputs import mangled, pick
from xlpsych.jobs.samples import csv_file
from xlpsych.readers import Selection
from xlpsych.reports.shape import Finding, Paragraph
from xlpsych.text import InputError, use_language

HOLE = re.compile(r"\{\w*\}|Message\(|\bNone\b(?! of)|(?<![a-z])(nan|inf)(?![a-z])")
WRITTEN = 0.25  # of the workbooks, since writing takes most of the time

counts = Counter()


def attempt(job, *arguments, **options):
    """The result, or None after a refusal that can be worded."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            result = job(*arguments, **options)
        except InputError as refusal:
            for language in "en", "ja":
                words = use_language(language)(str)(refusal)
                assert 10 < len(words) < 1500 and not HOLE.search(words), words
            counts[refusal.args[0]] += 1
            return None
    counts["answered"] += 1
    return result


def finished(rng, job, *arguments, **options):
    """Also puts the report into words, and now and then writes its workbook."""

    def whole():
        made = job(*arguments, **options)
        with use_language(pick(rng, "en", "ja")):
            if report := getattr(made, "report", None):
                blocks = [finding for section in report.sections for finding in section.findings]
                blocks += [block for page in report.pages for block in page.blocks]
                for block in blocks:
                    words = str(block.text) if isinstance(block, Finding | Paragraph) else ""
                    assert not HOLE.search(words), words
            if rng.random() < WRITTEN:
                assert made.book().to_bytes().startswith(b"PK")
        return made

    return attempt(whole)


def sources(rng, tables, spoilt):
    """Files or selections of the named tables, one of which may have slips."""
    tables = dict(tables)
    if spoilt:
        name = pick(rng, *tables)
        width = max(map(len, tables[name]))
        rows = mangled(rng, [[*row, *[None] * (width - len(row))] for row in tables[name]])
        # These two would pass for holes when a message quotes them.
        tables[name] = [["?" if cell in ("nan", "inf") else cell for cell in row] for row in rows]
    if len(tables) == 1 and rng.random() < 0.3:
        return [Selection(*tables.values())]
    return [csv_file(f"{name}.csv", rows) for name, rows in tables.items()]
