import random
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from tests.readers.as_excel import saved_by_excel
from tests.report_data import as_upload, findings, rasch_scores, reading_of, tables_of
from xlpsych.analysis.settings import Settings
from xlpsych.core.item_bank import BankItem, ItemScoring, Treatment
from xlpsych.core.scores import Scale
from xlpsych.jobs.report import make_report
from xlpsych.readers import Options, Selection, Upload, read
from xlpsych.readers.anchors import read_anchors
from xlpsych.readers.formats import open_sheets
from xlpsych.readers.raters.files import read_severities
from xlpsych.text import InputError, use_language

# A report on simulated data in the first format. It stands for users' files: never rebuild it.
VERSION_1 = Path(__file__).parent / "stored" / "report-version-1.xlsx"
VERSION_3 = VERSION_1.with_name("forms-version-3.xlsx")
DIFFICULTY = np.linspace(-1.5, 1.5, 16)
THRESHOLDS = {"rasch": (0.0,), "rsm": (-1.5, 0, 1.5), "pcm": (-0.7, 0.7)}


def anchored(reading, earlier, settings=None):
    return make_report(replace(reading, anchors=read_anchors(earlier)), settings)


def year(model="rasch", seed=1, persons=200, mean=0.0, difficulty=DIFFICULTY):
    rng = np.random.default_rng(seed)
    values = rasch_scores(rng, rng.normal(mean, 1, persons), difficulty, THRESHOLDS[model])
    if model == "pcm":
        values[:, :4] = values[:, :4] > 1
    return values + (model == "rsm")


def students(made):
    return tables_of(made, "Students")[0]


def edited(change):
    book = openpyxl.load_workbook(VERSION_1)
    change(book["Anchors"])
    file = BytesIO()
    book.save(file)
    return Upload("edited.xlsx", file.getvalue())


def typing(**cells):
    def change(sheet):
        for place, value in cells.items():
            sheet[place] = value

    return change


def test_a_report_in_the_first_format_is_still_read():
    (scale,) = read_anchors(VERSION_1)
    assert (scale.model, scale.method, scale.scaling.centre, scale.scaling.per_logit) == (
        "pcm",
        "jmle",
        500,
        50,
    )
    assert scale.cuts == (470, 530) and len(scale.items) == 6
    assert scale.items["Q5"] == BankItem(0.017553, 0.32974, Scale((0, 1, 2), (-0.906715, 0.906715)))


def test_the_first_format_keeps_labels_and_reversals():
    (scale,) = read_anchors(VERSION_1.with_name("ratings-version-1.xlsx"))
    assert scale.coding.items == {"Q2": ItemScoring(reversal=(1, 5))}
    assert (len(scale.coding.labels), scale.coding.labels["agree"]) == (5, 4)


def test_the_second_format_keeps_the_reversal_of_an_item_with_no_measure():
    (scale,) = read_anchors(VERSION_1.with_name("ratings-version-2.xlsx"))
    assert list(scale.items) == ["Q1", "Q3", "Q4"]
    assert scale.coding.items == dict.fromkeys(["Q2", "Q4"], ItemScoring(reversal=(1, 5)))
    assert (len(scale.coding.labels), scale.coding.labels["agree"]) == (5, 4)


def test_the_third_format_keeps_the_whole_scoring():
    """Forms A and B, with Q3 keyed apart; --ignore Q5 --credit Q6 --missing X --blanks wrong."""
    (scale,) = read_anchors(VERSION_3)
    assert list(scale.items) == ["Q1", "Q2", "A Q3", "Q4", "Q7", "Q8", "Q9", "Q10", "B Q3"]
    coding = scale.coding
    assert coding.items["Q1"] == ItemScoring(points=3, key=("a",))
    assert coding.items["Q2"].key == ("b", "d")
    assert coding.items["A Q3"] == ItemScoring(key=("c",), form="A")
    assert coding.items["B Q3"] == ItemScoring(key=("a",), form="B")
    assert coding.items["Q5"] == ItemScoring(treatment=Treatment.LEFT_OUT, key=("a",))
    assert coding.items["Q6"] == ItemScoring(treatment=Treatment.CREDITED, key=("b",))
    assert (coding.missing, coding.blanks) == (("X",), "wrong")


def test_the_third_format_may_hold_exact_cuts():
    (scale,) = read_anchors(VERSION_3.with_stem("cuts-version-3"))
    assert (scale.cuts, scale.exact_cuts) == ((500, 544), (499.722011, 543.435115))


def test_a_late_student_is_scored_by_the_third_format():
    rows = [["id", *(f"Q{n}" for n in range(1, 11))], ["Key", *"ABADABCDAB"], ["S", *"ADAAAACDAA"]]
    late = read(Selection(rows), anchors=VERSION_3)
    assert late.item_names == ["Q1", "Q2", "B Q3", "Q4", "Q6", "Q7", "Q8", "Q9", "Q10"]
    assert late.earned.tolist() == [[3, 1, 1, 0, 1, 1, 1, 1, 0]]


@pytest.mark.parametrize("name", ["report-version-1", "ratings-version-2"])
def test_the_earlier_formats_have_no_key_so_the_user_is_asked(name):
    earlier = VERSION_1.with_stem(name)
    cells = [1, 1, 0, 1] if name.startswith("report") else [2, 4, 3, 4]
    late = Selection([["id", "Q1", "Q2", "Q3", "Q4"], ["S", *cells]])
    with pytest.raises(InputError, match="same questions as in the earlier report"):
        read(late, anchors=earlier)
    made = make_report(read(late, Options(same_test=True), earlier))
    assert "held at their earlier values" in findings(made)["Earlier scale"]


def fuzz_anchors(seed, grid):
    """An edit changes no number unnoticed while the check values stand."""
    rng = random.Random(seed)
    rows = [grid.row(index) for index in range(grid.shape[0])]
    for _ in range(rng.randint(1, 3)):
        cell = rng.choice(["", "0", "-1", "nan", "1e999", "[1; 2]", "[", "item", "scale", "²"])
        rng.choice(rows)[rng.choice([0, 1, 2, 3, 4, 5, 6, *range(8, min(13, len(rows[0])))])] = cell
    try:
        scales = read_anchors(Selection(rows))
    except InputError as error:
        assert error.message.key.startswith("anchors.") and str(error)
    else:
        (sound,) = read_anchors(Selection([grid.row(index) for index in range(len(rows))]))
        for scale in scales:
            assert set(scale.items.values()) <= set(sound.items.values())
            assert set(scale.coding.items.values()) <= set(sound.coding.items.values())


@pytest.mark.parametrize("name", ["ratings-version-2", "forms-version-3"])
def test_fuzzed_anchors(name):
    path = VERSION_1.with_stem(name)
    (sheet,) = open_sheets(path, Options(sheets=("Anchors",)))
    for seed in range(200):
        fuzz_anchors(seed, sheet.grid)


def test_a_student_is_scored_on_the_first_format_as_its_score_table_says():
    sheet = openpyxl.load_workbook(VERSION_1)["Score table"]
    table = {row[0]: row[1:4:2] for row in sheet.iter_rows(values_only=True)}
    late = students(anchored(reading_of([[1, 1, 0, 1, 2, 1]]), VERSION_1))
    assert (late["Scaled score"][0], late["Level"][0]) == table[6]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("model", THRESHOLDS)
def test_a_late_student_gets_the_score_and_level_of_a_twin_in_the_class(model, language):
    values = year(model)
    first = make_report(reading_of(values), Settings(classes=3, scaled_mean=50, scaled_sd=10))
    with use_language(language):
        earlier = as_upload(first)
    late = students(anchored(reading_of(values[7:8]), earlier))
    assert first.banks[0].model == model
    assert late["Measure (logits)"][0] == pytest.approx(
        students(first)["Measure (logits)"][7], abs=1e-5
    )
    assert all(late[name][0] == students(first)[name][7] for name in ("Scaled score", "Level"))


def test_a_stronger_year_on_a_harder_test_shows_its_true_lead():
    first = make_report(reading_of(year(persons=1000)))
    names = [f"q{n}" for n in range(9, 17)] + [f"New {n}" for n in range(8)]
    values = year(seed=2, persons=1000, mean=0.6, difficulty=np.r_[DIFFICULTY[8:], np.zeros(8)])
    second = anchored(reading_of(values, items=names), as_upload(first))
    lead = np.mean(students(second)["Scaled score"]) - np.mean(students(first)["Scaled score"])
    assert lead == pytest.approx(0.6 * 50, abs=9)
    assert "None of the 8 common items" in findings(second)["Earlier scale"]
    assert len(read_anchors(as_upload(second))[0].items) == 24  # the bank keeps the unused items


def test_an_item_that_became_known_is_named_and_can_be_freed():
    earlier = as_upload(make_report(reading_of(year())))
    reading = reading_of(year(seed=3, difficulty=DIFFICULTY - 2 * (np.arange(16) == 12)))
    assert "released from its anchor" in findings(anchored(reading, earlier))["Q13"]
    freed = anchored(reading, earlier, Settings(unanchor=("q13",)))
    assert "Q13" not in findings(freed)
    assert freed.banks[0].items["Q13"].difficulty == pytest.approx(DIFFICULTY[12] - 2, abs=0.5)


def test_names_that_a_workbook_changes_still_match():
    names = ["=1+1", "a\x07b", "line\r\nbreak", "001", "_x000D_", "item", *"ABCDEFGHIJ"]
    reading = reading_of(year(), items=names)
    again = anchored(reading, as_upload(make_report(reading)))
    assert tables_of(again, "Items")[0]["Remarks"] == ["Anchored."] * 16


def test_separate_scales_serve_one_at_a_time():
    values = year()
    values[:100, 8:], values[100:, :8] = np.nan, np.nan
    first = make_report(reading_of(values))
    again = anchored(reading_of(values), as_upload(first))
    for before, after in zip(*(tables_of(m, "Students") for m in (first, again)), strict=True):
        assert before["Scaled score"] == after["Scaled score"]
    with pytest.raises(InputError, match="more than one of them"):
        anchored(reading_of(year()), as_upload(first))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (typing(B3=4), "newer xlpsych.*format 4"),
        (typing(B3="one"), "Row 3 .* damaged"),
        (typing(A3=None), "holds no anchors"),
        (typing(E6=20), "Row 6 .* damaged"),
        (typing(C8=0.5), "Row 8 .* damaged"),
        (typing(C8="hard", H8=None), "Row 8 .* damaged"),
        (typing(F12="[0]", H12=None), "Row 12 .* damaged"),
        (typing(A9=None), "Row 9 .* damaged"),
        (typing(B9="Q1"), "Row 9 .* damaged"),
        (lambda sheet: sheet.delete_rows(8, 6), "list no item"),
        (lambda sheet: setattr(sheet, "title", "Old"), "holds no anchors"),
    ],
)
def test_newer_or_damaged_anchors_are_refused_with_the_place(change, words):
    with pytest.raises(InputError, match=words):
        read_anchors(edited(change))


def test_items_may_be_renamed_deleted_or_changed_on_purpose():
    def change(sheet):
        typing(B8="First", C9=0.25, H9=None)(sheet)
        sheet.delete_rows(10)

    items = read_anchors(edited(change))[0].items
    assert list(items) == ["First", "Q2", "Q4", "Q5", "Q6"] and items["Q2"].difficulty == 0.25


def test_anchors_for_another_test_or_another_scaling_are_refused():
    with pytest.raises(InputError, match="No item here has the name"):
        anchored(reading_of(year()[:, :3], items=list("xyz")), VERSION_1)
    with pytest.raises(InputError, match="follow the earlier report"):
        anchored(reading_of([[1, 0, 1]]), VERSION_1, Settings(scaled_mean=50, scaled_sd=10))
    with pytest.raises(InputError, match="holds no anchors"):
        read_anchors(Upload("scores.csv", b"id,Q1\nS01,1\n"))


@pytest.mark.parametrize(("model", "language"), [("rsm", "ja"), ("pcm", "en")])
def test_anchors_survive_being_saved_again_by_calc(calc, tmp_path, model, language):
    path = tmp_path / "report.xlsx"
    with use_language(language):
        made = make_report(reading_of(year(model, persons=60)), Settings(classes=3))
        path.write_bytes(as_upload(made).data)
    with calc.open(path) as book:
        copies = [book.save(tmp_path / name) for name in ("again.xlsx", "again.ods")]
    assert [read_anchors(copy) for copy in copies] == [read_anchors(path)] * 2


@pytest.mark.parametrize(("model", "language"), [("rasch", "ja"), ("rsm", "ja"), ("pcm", "en")])
def test_anchors_survive_being_laid_out_as_excel_saves_them(model, language):
    with use_language(language):
        report = as_upload(make_report(reading_of(year(model, persons=60)), Settings(classes=3)))
    assert read_anchors(Upload("a.xlsx", saved_by_excel(report.data))) == read_anchors(report)


@pytest.mark.parametrize("path", sorted(VERSION_1.parent.rglob("*.xlsx")), ids=lambda p: p.stem)
def test_so_does_every_stored_format(path):
    anchors = read_severities if path.parent.name == "raters" else read_anchors
    assert anchors(Upload(path.name, saved_by_excel(path.read_bytes()))) == anchors(path)


def test_exact_cuts_are_checked_and_lapse_when_the_cuts_are_changed_on_purpose():
    made = make_report(reading_of(year("rasch", persons=60)), Settings(score_cuts=(3,)))
    (bank,) = made.banks

    def stored(**cells):
        book = openpyxl.load_workbook(BytesIO(as_upload(made).data))
        row = next(row for row in book["Anchors"].rows if row[0].value == "scale")
        for letter, text in cells.items():
            book["Anchors"][f"{letter}{row[0].row}"] = text
        book.save(file := BytesIO())
        return read_anchors(Upload("a.xlsx", file.getvalue()))[0]

    assert stored().exact_cuts == pytest.approx(bank.exact_cuts) and len(bank.exact_cuts) == 1
    changed = stored(F="[400]", H=None)
    assert (changed.cuts, changed.exact_cuts) == ((400,), ())
    with pytest.raises(InputError, match="row"):
        stored(G="[400] #00000000")
