import pytest

from xlpsych.jobs.names import workbook_name


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("quiz.csv", "quiz-report.xlsx"),
        ("quiz.CSV.zip", "quiz-report.xlsx"),
        ("unit 1.2.zip", "unit 1.2-report.xlsx"),
        ("", "report.xlsx"),
    ],
)
def test_a_workbook_is_named_after_its_source(source, expected):
    assert workbook_name(source, "report") == expected
