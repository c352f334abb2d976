from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from tests.workbook_checks import check_workbook, named, stored, validate
from xlpsych.sheets import styles
from xlpsych.sheets.book import Book
from xlpsych.sheets.cells import Area, Cell
from xlpsych.sheets.chart_xml import chart_xml
from xlpsych.sheets.charts import PlottedCells, Scatter, ScatterAxis, ScatterSeries
from xlpsych.sheets.saving import save, save_as_new, save_file, workbook_path
from xlpsych.sheets.steps.formulas import Position, Template, literal
from xlpsych.text import InputError


def book_of(*cells):
    book = Book("Title")
    book.sheet("One").add(cells)
    return book


def test_a_formula_is_stored_with_its_value():
    content = book_of(
        Cell(np.float64(0.1)),
        Cell(0.2, formula="A1*2"),
        Cell("<", formula='"<"&""'),
        Cell(np.nan, formula='""'),
    ).to_bytes()
    assert stored(content) == {"One": [[0.1, 0.2, "<", ""]]}
    assert stored(content, formulas=True)["One"][0][1:3] == ["=A1*2", '="<"&""']


def test_a_sheet_has_no_more_page_breaks_than_excel_allows():
    book = Book("Title")
    sheet = book.sheet("Rosters")
    for _ in range(2_000):
        sheet.add([Cell(1)])
        sheet.new_page()
    breaks = openpyxl.load_workbook(BytesIO(book.to_bytes()))["Rosters"].row_breaks.brk
    assert 1_000 < len(breaks) <= 1_026  # Microsoft's figure for HPageBreaks
    assert [each.id for each in breaks[:3]] == [1, 2, 3]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2", "@SUM(A1)", " =1"])
def test_text_that_looks_like_a_formula_stays_text(text):
    cell = openpyxl.load_workbook(BytesIO(book_of(Cell(text)).to_bytes()))["One"]["A1"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (text, "s", True)


@given(st.text(st.characters(), max_size=8))
def test_any_text_gives_a_readable_file(text):
    book = Book(text)
    book.sheet(text).add([Cell(f"a{text}_x0041_z")])
    ((found,),) = (
        CalamineWorkbook.from_filelike(BytesIO(book.to_bytes()))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert found.startswith("a") and found.endswith("_x0041_z")
    if text.isprintable():
        assert found == f"a{text}_x0041_z"


def charted():
    book = Book("Title")
    sheet = book.sheet("a/b")
    sheet.title("Title")
    sheet.freeze(sheet.add([Cell("x", styles.HEADING), Cell("y", styles.HEADING)]))
    lines = [0, 1, 2], [1, np.nan, 2.5]
    body = sheet.stream(3, 2, lambda: (map(Cell, row) for row in zip(*lines, strict=True)))
    x, y = (PlottedCells(body._replace(column=n + 1, width=1), lines[n]) for n in (0, 1))
    for label in (False, True):
        series = [ScatterSeries("<s>", x, y), ScatterSeries("t", x, y, markers=True, label=label)]
        sheet.chart(Scatter("=t", ScatterAxis("x", number_format='0"&"'), ScatterAxis("y"), series))
    book.define("y", y.area)
    return book


def test_a_label_stays_on_one_line():
    with ZipFile(BytesIO(charted().to_bytes())) as archive:
        assert b'wrap="none"' in archive.read("xl/charts/chart2.xml")


def test_a_chart_stores_its_points_without_the_gaps():
    chart = openpyxl.load_workbook(BytesIO(charted().to_bytes())).worksheets[0]._charts[0]
    cache = chart.series[0].yVal.numRef.numCache
    assert (cache.ptCount, [(point.idx, float(point.v)) for point in cache.pt]) == (
        3,
        [(0, 1), (2, 2.5)],
    )


@example("</v>&'\"\x01=1+1")
@example("長" * 300)
@given(st.text(st.characters(), max_size=8))
def test_any_text_stays_text_in_a_chart(text):
    text, point = f"_x0041_{text}", PlottedCells(Area("<a&b>", 1, 1), [1])
    chart = Scatter(text, ScatterAxis(text), ScatterAxis(text), [ScatterSeries(text, point, point)])
    root = ElementTree.fromstring(chart_xml(chart, "Arial").encode())
    (title,) = {each.text for each in root.iterfind(".//{*}t")}
    name = root.find(".//{*}ser/{*}tx/{*}v").text
    assert len(title) <= 255 and name.startswith("_x005F_x0041_")
    assert {each.text for each in root.iterfind(".//{*}f")} == {str(point.area)}
    if text.isprintable():
        assert title[:254] == text[:254]


def test_a_chart_has_no_more_series_than_excel_takes():
    book, point = Book("Title"), PlottedCells(Area("One", 1, 1), [1])
    book.sheet("One").chart(
        Scatter("", ScatterAxis(""), ScatterAxis(""), [ScatterSeries("", point, point)] * 300)
    )
    with ZipFile(BytesIO(book.to_bytes())) as archive:
        assert archive.read("xl/charts/chart1.xml").count(b"<ser>") == 255


def test_tables_and_charts_are_valid_and_reproducible(tmp_path):
    shares = []
    save(charted(), tmp_path / "a.xlsx", progress=shares.append)
    assert (tmp_path / "a.xlsx").read_bytes() == charted().to_bytes()
    assert named(tmp_path / "a.xlsx", "y") == [[1], [""], [2.5]]
    assert shares == sorted(shares) and shares[-1] == 1
    check_workbook(tmp_path / "a.xlsx")
    validate(tmp_path / "a.xlsx")


@pytest.mark.parametrize("formula", ["SUM(A1", "A1+", "VAR.P(A1)", "Gone!A1", "[x]+1"])
def test_the_checks_catch_a_bad_formula(formula):
    with pytest.raises(AssertionError):
        check_workbook(book_of(Cell(1, formula=formula)).to_bytes())


def test_a_sheet_cannot_outgrow_excel():
    with pytest.raises(InputError, match="1,048,577 rows"):
        Book("").sheet("One").skip(1_048_577)


def test_names_become_addresses_across_layouts():
    places = {
        "x": Position(Area("Data", 5, 2, 3, 4), "person", "item"),
        "d": Position(Area("Items", 9, 3, 4, 1), down="item"),
    }
    formula = Template('[x]-[d]+SUM([x:row],[x:column],[d:all])+[d:2]&"[x]"', places["x"], places)
    expected = "D6-'Items'!$C11+SUM($B6:$E6,D$5:D$7,'Items'!$C$9:$C$12)+'Items'!$C$10&\"[x]\""
    assert formula.cell(1, 2) == list(formula.row(1))[2] == expected
    assert literal('"' + "a" * 255) == '"""' + "a" * 254 + '"&"a"'


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(b"old")
    return tmp_path / "a.xlsx"


def test_a_file_is_replaced_only_on_request_and_never_if_it_is_the_input(old):
    with pytest.raises(InputError, match="--force"):
        save(book_of(Cell(1)), old)
    with pytest.raises(InputError, match="never replaced"):
        save(book_of(Cell(1)), old, force=True, inputs=[old.parent / "." / old.name])
    assert save_as_new(book_of(Cell(2)), old).name == "a (2).xlsx"
    assert old.read_bytes() == b"old"
    save(book_of(Cell(1)), old, force=True)
    assert stored(old) == {"One": [[1]]}


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "Full"), InputError)],
)
def test_a_failed_write_leaves_things_as_they_were(old, failure, raised):
    def write(file):
        file.write(b"half")
        raise failure

    with pytest.raises(raised):
        save_file(write, old, force=True)
    assert [(path, path.read_bytes()) for path in old.parent.iterdir()] == [(old, b"old")]


@pytest.mark.parametrize("marker", ["~$a.xlsx", ".~lock.a.xlsx#"])
def test_an_open_file_is_kept_and_so_is_the_new_work(old, marker):
    old.with_name(marker).touch()
    with pytest.raises(InputError, match=r"open in another program.*a \(2\)\.xlsx"):
        save(book_of(Cell(1)), old, force=True)
    assert old.read_bytes() == b"old"
    assert stored(old.with_name("a (2).xlsx")) == {"One": [[1]]}


def test_output_names(tmp_path):
    assert workbook_path(tmp_path / "out") == tmp_path / "out.xlsx"
    with pytest.raises(InputError, match="End the name"):
        workbook_path(tmp_path / "out.csv")
    with pytest.raises(InputError, match="does not exist"):
        save(book_of(), tmp_path / "none" / "a.xlsx")
