"""What a workbook is called."""

from pathlib import PurePath


def workbook_name(source_name: str, kind: str) -> str:
    """After the first file, if it has a name. Google Forms calls its download quiz.csv.zip."""
    path = PurePath(source_name)
    if path.name.lower().endswith(".csv.zip"):
        path = path.with_suffix("")
    return f"{path.stem}-{kind}.xlsx" if path.stem else f"{kind}.xlsx"
