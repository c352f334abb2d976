"""Previewers draw a chart from the points stored in it, so these must be its cells' values."""

from io import BytesIO

import openpyxl
import pytest

from xlpsych.jobs import samples
from xlpsych.jobs.report import make_report
from xlpsych.jobs.steps import true_score_steps
from xlpsych.readers import read, read_prepost

BOOKS = {
    "report": lambda: make_report(read(samples.quiz())),
    "steps": lambda: true_score_steps(read_prepost(*samples.prepost())),
}


@pytest.mark.parametrize("kind", BOOKS)
def test_every_chart_stores_what_its_cells_hold(kind):
    book = openpyxl.load_workbook(BytesIO(BOOKS[kind]().book().to_bytes()), data_only=True)
    series = [one for sheet in book for chart in sheet._charts for one in chart.series]
    assert len(series) >= 8
    for source in (line.numRef for one in series for line in (one.xVal, one.yVal)):
        sheet, _, place = source.f.rpartition("!")
        first, _, last = place.partition(":")
        cells = [cell.value for (cell,) in book[sheet.strip("'")][f"{first}:{last or first}"]]
        assert source.numCache.ptCount == len(cells)
        assert {point.idx: float(point.v) for point in source.numCache.pt} == pytest.approx(
            {index: value for index, value in enumerate(cells) if value is not None}
        )
