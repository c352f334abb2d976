"""Every layout of the same ratings gives the same marks."""

import csv
import io
from itertools import product

import numpy as np
import openpyxl
import pytest

from tests.rater_data import simulated
from tests.report_data import tables_of
from tests.support import shared
from xlpsych.analysis.settings import Settings
from xlpsych.jobs.raters import make_raters
from xlpsych.jobs.samples import csv_file
from xlpsych.readers import Options, Upload, read
from xlpsych.readers.raters.files import read_ratings
from xlpsych.text import InputError

STUDENTS = [f"S{number:02}" for number in range(1, 13)]
RATERS, CRITERIA = ["Sato", "Ann Lee", "Kim"], ["Content", "Word choice", "Grammar"]
_POINTS = simulated(12, (-1, 0, 1), each=3, criteria=3).ratings.points.astype(int) + 1
MARK = dict(zip(product(STUDENTS, RATERS, CRITERIA), _POINTS.ravel().tolist(), strict=True))
PAIRS = [*product(STUDENTS, RATERS)]


def marks(student, rater):
    return [MARK[student, rater, criterion] for criterion in CRITERIA]


def table(*rows, name="ratings.csv"):
    return [csv_file(name, rows)]


def workbook(sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return [Upload("ratings.xlsx", file.getvalue())]


def by_script(heading=("Student", "Rater", *CRITERIA), mark=lambda x: x):
    return [list(heading), *([s, r, *map(mark, marks(s, r))] for s, r in PAIRS)]


def of_rater(rater):
    return [
        ["ID", *CRITERIA, "Total"],
        *([s, *marks(s, rater), sum(marks(s, rater))] for s in STUDENTS),
    ]


def side_by_side(*headings, order=None):
    order = order or [*product(RATERS, CRITERIA)]
    return table(*headings, *([s, *(MARK[s, r, c] for r, c in order)] for s in STUDENTS))


def facets(data, settings=""):
    lists = {"Examinees": STUDENTS, "Judges": RATERS, "Traits": CRITERIA}
    labels = "".join(
        f"{number},{name}\n" + "".join(f"{n}={label}\n" for n, label in enumerate(own, 1)) + "*\n"
        for number, (name, own) in enumerate(lists.items(), 1)
    )
    numbers = product(range(1, 13), range(1, 4))
    lines = "\n".join(data(*own, marks(*pair)) for own, pair in zip(numbers, PAIRS, strict=True))
    text = f"Title = Talks\nFacets = 3 ; three\n{settings}Models=\n?,?B,#,R5\n*\n"
    text += f"Labels=\n{labels}Data=\n{lines}\n"
    return [Upload("talks.txt", text.encode())]


BY_CRITERION = [(r, c) for c in CRITERIA for r in RATERS]
LAYOUTS = {
    "a row per script and rater": table(*by_script()),
    "in Japanese": table(*by_script(["学籍番号", "採点者", *CRITERIA])),
    "unknown headings": table(*by_script(["Who", "By", *CRITERIA])),
    "top marks in the headings": table(
        *by_script(["Name", "Judge", *(f"{c} (5)" for c in CRITERIA)])
    ),
    "labels with numbers": table(*by_script(mark=lambda x: f"{x} - Level")),
    "letters": table(*by_script(mark=lambda x: " EDCBA"[x])),
    "an unnamed total and comments": table(
        ["Rater", "ID", *CRITERIA, "Σ", "Comment"],
        *([r, s, *marks(s, r), sum(marks(s, r)), "fine"] for s, r in PAIRS),
    ),
    "merged IDs": table(
        ["Student", "Rater", *CRITERIA], *([s * (r == "Sato"), r, *marks(s, r)] for s, r in PAIRS)
    ),
    "a form without its timestamps": table(*by_script(["Presenter", "Your name", *CRITERIA])),
    "counts of words, and the raters' gender": table(
        ["ID", "Rater", "Gender", *CRITERIA, "Length"],
        *([s, r, "MF"[r == "Kim"], *marks(s, r), 150 + 7 * int(s[1:])] for s, r in PAIRS),
    ),
    "a row per rating": table(
        ["Student", "Rater", "Criterion", "Score"], *([*key, mark] for key, mark in MARK.items())
    ),
    "a file per rater": [csv_file(f"{r}.csv", of_rater(r)) for r in RATERS],
    "a sheet per rater": workbook(
        {
            "Notes": [["Mark by Friday"]],
            **{r: of_rater(r) for r in RATERS},
            "Average": of_rater("Kim"),
        }
    ),
    "a sheet per rater, students across": workbook(
        {
            r: [
                ["Criterion", *STUDENTS],
                *([c, *(MARK[s, r, c] for s in STUDENTS)] for c in CRITERIA),
            ]
            for r in RATERS
        }
    ),
    "a sheet per student": workbook(
        {s: [["Rater", *CRITERIA], *([r, *marks(s, r)] for r in RATERS)] for s in STUDENTS}
    ),
    "side by side": side_by_side(["ID", *(f"{r} {c}" for r, c in product(RATERS, CRITERIA))]),
    "side by side, by criterion": side_by_side(
        ["ID", *(f"{c} ({r})" for r, c in BY_CRITERION)], order=BY_CRITERION
    ),
    "side by side, under merged names": side_by_side(
        ["", *(r * (c == "Content") for r, c in product(RATERS, CRITERIA))], ["ID", *CRITERIA * 3]
    ),
    "markings with their raters' names": table(
        ["ID", *(h for n in "123" for h in (f"Rater {n}", *CRITERIA))],
        *(
            [s, *(x for r in np.roll(RATERS, n) for x in (r, *marks(s, r)))]
            for n, s in enumerate(STUDENTS)
        ),
    ),
    "raters across, criteria down": table(
        ["Student", "Criterion", *RATERS],
        *([s, c, *(MARK[s, r, c] for r in RATERS)] for s, c in product(STUDENTS, CRITERIA)),
    ),
    "raters down": table(
        ["No.", "Rater", *(f"{c}-{s}" for c, s in product(CRITERIA, STUDENTS))],
        *(
            [n, r, *(MARK[s, r, c] for c, s in product(CRITERIA, STUDENTS))]
            for n, r in enumerate(RATERS, 1)
        ),
    ),
    "Google Forms": table(
        [
            "Timestamp",
            "Your name",
            "Presenter",
            *(f"Rate the talk [{c}]" for c in CRITERIA),
            "Comments",
        ],
        *([f"2026/05/01 10:{n:02}:00", r, s, *marks(s, r), ""] for n, (s, r) in enumerate(PAIRS)),
    ),
    "Microsoft Forms": table(
        ["ID", "Start time", "Email", "Name", "Student ID", *CRITERIA],
        *(
            [n, f"5/1/26 10:{n:02}", f"{r[0]}{len(r)}@example.org", r, s, *marks(s, r)]
            for n, (s, r) in enumerate(PAIRS, 1)
        ),
    ),
    "a form with a grid per student": table(
        ["Timestamp", "Name", *(f"{s} [{c}]" for s, c in product(STUDENTS, CRITERIA))],
        *(
            [f"2026/05/01 10:0{n}:00", r, *(x for s in STUDENTS for x in marks(s, r))]
            for n, r in enumerate(RATERS)
        ),
    ),
    "Facets": facets(lambda s, r, own: "\n".join(f"{s},{r},{c},{x}" for c, x in enumerate(own, 1))),
    "Facets, with ranges": facets(lambda s, r, own: f"{s},{r},1-3a," + ",".join(map(str, own))),
    "Facets, reordered": facets(
        lambda s, r, own: f"{r} {s} " + " ".join(map(str, own)),
        "Entered in data = 2,1,3\nDvalues = 3, 1-3\n",
    ),
}


def marks_read(reading):
    rows = zip(reading.responses.persons, reading.raters, reading.responses.values, strict=True)
    return {
        (s, r, c): x for s, r, own in rows for c, x in zip(reading.item_names, own, strict=True)
    }


@pytest.mark.parametrize("sources", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_marks(sources):
    reading = read_ratings(sources)
    assert marks_read(reading) == MARK
    assert not reading.ratings.further


@pytest.mark.parametrize(
    "sources",
    [
        *(
            LAYOUTS[name]
            for name in LAYOUTS
            if "Facets" in name or "Forms" in name or "timestamps" in name
        ),
        *(
            LAYOUTS[name]
            for name in ("in Japanese", "a row per rating", "raters down", "merged IDs")
        ),
        LAYOUTS["markings with their raters' names"],
        side_by_side(["ID", *(f"Rater{n}_{c}" for n, c in product("123", CRITERIA))]),
        [csv_file(f"rater {n}.csv", of_rater(r)) for n, r in enumerate(RATERS)],
    ],
)
def test_a_test_report_on_ratings_leads_to_the_raters_report(sources):
    with pytest.raises(InputError, match="xlpsych raters"):
        read(sources)


def test_a_test_that_only_names_teachers_or_graders_stays_a_test():
    for heading in "Teacher", "Grader":
        rows = [[s, RATERS[n % 2], *marks(s, "Kim")] for n, s in enumerate(STUDENTS)]
        assert read(table(["ID", heading, "Q1", "Q2", "Q3"], *rows)).responses.values.shape == (
            12,
            3,
        )


@pytest.mark.parametrize(
    "names", [["Rater 1", "Rater 2", "Rater 3"], RATERS, ["評価者A", "評価者B", "評価者C"]]
)
def test_one_overall_mark_from_each_rater(names):
    rows = [[s, *(own := [MARK[s, r, "Content"] for r in RATERS]), sum(own) / 3] for s in STUDENTS]
    reading = read_ratings(table(["ID", *names, "Average"], *rows))
    assert reading.ratings.raters.labels == tuple(names)
    assert reading.responses.values.ravel().tolist() == [MARK[*pair, "Content"] for pair in PAIRS]


@pytest.mark.parametrize("heading", ["Task", "Occasion", "課題", "Which talk"])
def test_a_task_is_a_further_facet_and_a_class_is_not(heading):
    tasks = ["first", "second"] if heading == "Which talk" else [1, 2]
    rows = [[s, "AB"[s > "S06"], task, r, *marks(s, r)] for task in tasks for s, r in PAIRS]
    ratings = read_ratings(table(["ID", "Class", heading, "Rater", *CRITERIA], *rows)).ratings
    assert [(facet.name, len(facet)) for facet in ratings.further] == [(heading, 2)]
    assert (len(ratings.students), ratings.criteria) == (12, tuple(CRITERIA))


def test_a_sheet_for_each_task():
    sheets = {"Talk": by_script(), "Essay": by_script(mark=lambda x: max(1, x - 1))}
    assert read_ratings(workbook(sheets)).ratings.further[0].labels == ("Talk", "Essay")


def test_seat_numbers_start_again_in_each_class_and_names_match_in_any_case():
    rows = [
        ["AB"[n // 18], n // 3 % 6 + 1, r.upper() if n % 2 else r, *marks(s, r)]
        for n, (s, r) in enumerate(PAIRS)
    ]
    ratings = read_ratings(table(["組", "番号", "評価者", *CRITERIA], *rows)).ratings
    assert (len(ratings.students), len(ratings.raters)) == (12, 3)


@pytest.mark.parametrize("heading", ["Task", "Topic", "Essay"])
def test_a_criterion_may_have_the_name_of_a_facet(heading):
    reading = read_ratings(table(*by_script(["ID", "Rater", heading, "B", "C"])))
    assert (reading.item_names, len(reading.ratings.students)) == ([heading, "B", "C"], 12)


@pytest.mark.parametrize("names", [RATERS, "ABC"])
def test_a_first_and_a_second_marker_each_with_one_score(names):
    rows = [[s, names[n % 3], n % 5, names[(n + 1) % 3], n % 4] for n, s in enumerate(STUDENTS)]
    reading = read_ratings(table(["ID", "First marker", "Score", "Second marker", "Score"], *rows))
    assert reading.raters == [name for row in rows for name in row[1::2]]
    assert reading.responses.values.ravel().tolist() == [x for row in rows for x in row[2::2]]


def test_namesakes_in_two_classes_are_two_students_and_a_misspelt_rater_is_pointed_out():
    rows = [[s.replace("S12", "S01"), "AB"[s > "S06"], r, *marks(s, r)] for s, r in PAIRS]
    rows[4][2] = "Anne Lee"
    reading = read_ratings(table(["Name", "Class", "Rater", *CRITERIA], *rows))
    assert reading.ratings.students.labels[::11] == ("A-S01", "B-S01")
    assert any("only one script each: Anne Lee" in str(line) for line in reading.account)


def test_files_with_a_rater_column_keep_their_ids_though_two_students_share_a_name():
    def sheet(rater):
        rows = [[s, f"N{min(n, 10)}", rater, *marks(s, rater)] for n, s in enumerate(STUDENTS)]
        return csv_file(f"{len(rater)}.csv", [["ID", "Name", "Rater", *CRITERIA], *rows])

    assert marks_read(read_ratings([*map(sheet, RATERS)])) == MARK


def test_an_absent_student_is_listed_without_marks():
    ratings = read_ratings(table(*by_script(), ["S13", "", "absent", "", ""])).ratings
    assert ratings.count(ratings.students).tolist() == [9] * 12 + [0]
    assert len(ratings.raters) == 3


def changed(row, column, value, rows=None):
    rows = rows or by_script()
    rows[row - 1][column] = value
    return table(*rows)


@pytest.mark.parametrize(
    ("sources", "words"),
    [
        (
            changed(9, 3, 44),
            r"44 in row 9, column D \(Word choice\) of ratings.csv is off the scale",
        ),
        (
            changed(9, 2, 6, by_script(["ID", "Rater", "A /5", "B /5", "C /5"])),
            "6 in row 9, column C.* to 5",
        ),
        (changed(9, 4, "good?"), r'row 9, column E \(Grammar\) of ratings.csv holds "good\?"'),
        (changed(4, 1, "Sato"), '"Sato" rates "S01" twice: in row 2 of ratings.csv and in row 4'),
        (changed(6, 1, ""), "marks in row 6 of ratings.csv, but no rater"),
        (changed(6, 0, ""), "marks in row 6 of ratings.csv, but no student"),
        (table(*by_script()[:1], *by_script()[1::3]), 'only one rater, "Sato", from row 2'),
        (table(*of_rater("Kim")), "row 1 name no rater"),
        (facets(lambda s, r, own: f"R2,{s},{r},1,3"), "Line 32 of the Facets data"),
    ],
)
def test_bad_input_gets_its_cause_and_row(sources, words):
    with pytest.raises(InputError, match=words):
        read_ratings(sources)


@pytest.mark.parametrize(
    ("attempts", "mark"), [("first", MARK["S01", "Sato", "Content"]), ("last", 1)]
)
def test_a_form_sent_twice_keeps_the_chosen_marks(attempts, mark):
    reading = read_ratings(
        table(*by_script(), ["S01", "Sato", 1, 1, 1]), Options(attempts=attempts)
    )
    assert marks_read(reading)["S01", "Sato", "Content"] == mark


def test_layouts_of_real_sheets():
    with shared("layouts/expected.csv").open(encoding="utf-8") as file:
        cases = [row for row in csv.DictReader(file) if row["must"] == "ratings"]
    assert cases
    for case in cases:
        ratings = read_ratings([shared(f"layouts/{case['file']}")]).ratings
        found = len(ratings.students), len(ratings.criteria), np.nansum(ratings.points)
        assert found == tuple(int(case[name]) for name in ("students", "items", "sum_of_points"))


def test_a_rater_side_by_side_who_marked_only_one_criterion_is_kept():
    across = [*product(RATERS, CRITERIA)]
    given = {key: mark for key, mark in MARK.items() if key[1] != "Kim" or key[2] == "Grammar"}
    rows = ([s, *(given.get((s, r, c)) for r, c in across)] for s in STUDENTS)
    found = marks_read(read_ratings(table(["ID", *map(" ".join, across)], *rows)))
    assert {key: mark for key, mark in found.items() if mark == mark} == given


def test_an_easy_criterion_is_no_sum_of_two_others_that_now_and_then_add_up_to_it():
    rows = [[s, r, int(n % 6 > 0), 1, int(n != 1)] for n, (s, r) in enumerate(PAIRS)]
    assert read_ratings(table(["Student", "Rater", *CRITERIA], *rows)).item_names == CRITERIA


def test_levels_where_one_students_only_criterion_has_one_mark():
    rows = [[*row, None] for row in by_script()[1:]] + [["S99", "Kim", None, None, None, 3]]
    reading = read_ratings(table(["Student", "Rater", *CRITERIA, "Voice"], *rows))
    students = tables_of(make_raters(reading, Settings(classes=3)), "Students")[0]
    assert students["ID"][-1] == "S99" and set(students["Level"]) == {1, 2, 3}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Facets=3-\nModels=?,?,?,R5\nData=\n1,1,1,²\n1,2,1,2", "the same marks"),
        ("Facets=0\nData=\n1,1,1,2", "cannot follow Facets="),
        ("Facets=3\nModels=?,?,?,R5\n", "has no data"),
    ],
)
def test_a_mistyped_facets_file(text, words):
    with pytest.raises(InputError, match=words):
        read_ratings([Upload("talks.txt", text.encode())])


def test_a_lone_column_of_marks_is_not_taken_for_a_student():
    rows = [
        [student, rater, "Content", 6] for student, rater in zip(STUDENTS, RATERS, strict=False)
    ]
    with pytest.raises(InputError, match="No column names the students"):
        read_ratings(table(["Name", "Judge", "Criterion", "Score"], *rows))
