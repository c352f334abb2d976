import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import simulate
from xlpsych.cells.sections import stems
from xlpsych.jobs.samples import csv_file
from xlpsych.readers import Options, Upload, read, read_prepost
from xlpsych.text import InputError

SCORES = simulate(24, 6, seed=3).astype(int)
QS = "id,Q1,Q2,Q3,Q4,Q5,Q6"
HALVES = ["Listening"] * 3 + ["Reading"] * 3


def file(*top, foot=(), scores=SCORES, name="test.csv", first=0):
    rows = [f"S{first + n:02},{','.join(map(str, row))}" for n, row in enumerate(scores.tolist())]
    return Upload(name, "\n".join([*top, *rows, *foot, ""]).encode())


def account(reading):
    return " ".join(map(str, reading.account))


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Section,Listening,Listening,Listening,Reading,Reading,Reading", HALVES),
        ("Topic:,Listening,,,Reading,,", HALVES),
        ("Subscale,Listening,listening ,LISTENING,Reading,Ｒeading,Reading", HALVES),
        ("観点,知識,思考,知識,思考,知識,思考", ["知識", "思考"] * 3),
        ("大問,1,1,1,2,2,2", ["大問1"] * 3 + ["大問2"] * 3),
        ("大問,1,,,2,,", ["大問1"] * 3 + ["大問2"] * 3),
        ("Part,1,1,2,2,2,3", ["Part 1"] * 2 + ["Part 2"] * 3 + ["Part 3"]),
        ("Section,A,A,,B,B,B", ["A", "A", "", "B", "B", "B"]),
    ],
)
@pytest.mark.parametrize("where", ["above", "below", "foot"])
def test_a_row_names_the_sections_and_is_no_student(row, expected, where):
    source = {"above": file(row, QS), "below": file(QS, row), "foot": file(QS, foot=[row])}[where]
    reading = read(source)
    assert reading.sections == expected and reading.item_names == QS.split(",")[1:]
    assert np.array_equal(reading.responses.values, SCORES)
    assert "Sections, from row" in account(reading)


def test_merged_cells_over_the_headings_need_no_label():
    assert read(file(",Listening,,,Reading,,", QS)).sections == HALVES
    reading = read(file("大問,1,,,2,,", "小問,(1),(2),(3),(1),(2),(3)"))
    assert reading.sections == ["大問1"] * 3 + ["大問2"] * 3
    assert np.array_equal(reading.responses.values, SCORES)


@pytest.mark.parametrize(
    "top",
    [
        [QS],
        ["Quiz 3,Mr Sato,,,2 May,,", QS],
        [",Pretest,,,Posttest,,", QS],
        [QS, "Topic,a1,b2,c3,d4,e5,f6"],
        ["Section,Q1,Q2,Q3,Q4,Q5,Q6"],
    ],
)
def test_other_rows_are_no_sections(top):
    assert read(file(*top)).sections is None


def test_a_merged_cell_reaches_past_a_column_that_is_left_out():
    source = file(QS, "Section,Listening,,,Reading,,")
    assert read(source, Options(ignore_columns=("Q1",))).sections == HALVES[1:]


def test_a_student_may_be_called_part():
    reading = read(file(QS, foot=["Part,1,1,0,0,1,1"]))
    assert reading.sections is None and reading.responses.persons[-1] == "Part"


def test_of_two_rows_the_first_is_used_and_the_other_offered():
    source = file(QS, "大問,1,1,1,2,2,2", "観点,知識,思考,知識,思考,知識,思考")
    assert "Row 3 divides" in account(read(source)) and "--skip-row 2" in account(read(source))
    assert read(source, Options(skip_rows=(2,))).sections == ["知識", "思考"] * 3


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("L1,L2,R1,R2", "L,L,R,R"),
        ("内発1,外発1,内発２,外発2", "内発,外発,内発,外発"),
        ("anx_1,anx_2r,Joy 1,joy 2*", "anx,anx,Joy,Joy"),
        ("L1. Who came?,L2. Why?,R3. Who left?,R4. When?", "L,L,R,R"),
        ("1-1,1-2,2-1,2-2,3-1", "1,1,2,2,3"),
        ("問1(1),問1(2),問2(1),問2(2)", "問1,問1,問2,問2"),
        ("L1,L2,R1,R2,Essay", "L,L,R,R,"),
        ("pre_L1,pre_L2,pre_R1,pre_R2,post_L1,post_L2,post_R1,post_R2", "L,L,R,R,L,L,R,R"),
        ("Q1,Q2,Q3,Q4", None),
        ("Q1,Q2,Q3,Q4,Essay", None),
        ("Q1a,Q1b,Q2a,Q2b", None),
        ("Q1,Q2,Item3,Item4", None),
        ("pre_1,pre_2,post_1,post_2,delayed_1,delayed_2", None),
        ("PreQ1,PreQ2,PostQ1,PostQ2", None),
        ("事前1,事前2,事後1,事後2", None),
        ("T1_1,T1_2,T2_1,T2_2", None),
        ("Q1_T1,Q2_T1,Q1_T2,Q2_T2", None),
        ("x1,x2,y1,y2", None),
        ("Q1,Q2,Q1 (2),Q2 (2),Q1 (3),Q2 (3)", None),
        ("4-8,4-15,5-6,5-13", None),
        ("What is 2+2?,What is 3+5?,Solve 2x=4,Solve 3x=9", None),
    ],
)
def test_stems(names, expected):
    assert stems(names.split(",")) == (expected and expected.split(","))


@given(st.lists(st.text(max_size=12), min_size=1, max_size=8))
def test_any_names_give_a_section_each_or_none(names):
    assert len(stems(names) or names) == len(names)


def test_stems_that_name_forms_are_no_sections():
    a = file("id,A1,A2,A3,C1,C2,C3", name="a.csv")
    b = file("id,B1,B2,B3,C1,C2,C3", name="b.csv", first=50)
    assert read(a).sections == list("AAACCC") and read([a, b]).sections is None
    cells = np.c_[SCORES, SCORES[:, :3]].astype(object)
    cells[:12, :3] = cells[12:, 6:] = ""
    assert read(file("id,A1,A2,A3,C1,C2,C3,B1,B2,B3", scores=cells)).sections is None


def test_forms_keep_their_sections():
    a = file("id,L1,L2,L3,R1,R2,R3", name="a.csv")
    b = file("id,L3,L4,L5,R3,R4,R5", name="b.csv", first=50)
    reading = read([a, b])
    assert reading.sections == [name[0] for name in reading.item_names]


@pytest.mark.parametrize(
    "key",
    [
        "item,key,section\nQ4,A,Reading\nQ5,A,Reading\nQ6,A,Reading\n"
        "Q1,A,Listening\nQ2,A,Listening\nQ3,A,Listening",
        "大問,問題,正答\nListening,1,A\n,2,A\n,3,A\nReading,4,A\n,5,A\n,6,A",
        f"{QS}\nkey,A,A,A,A,A,A\nTopic,Listening,,,Reading,,",
    ],
)
def test_the_key_names_the_sections(key):
    answers = file(QS, scores=np.where(SCORES, "A", "B"))
    reading = read(answers, Options(keys=(Upload("key.csv", key.encode()),)))
    assert reading.sections == HALVES and "from the key" in account(reading)
    assert np.array_equal(reading.responses.values, SCORES)


def test_the_user_s_sections_lie_over_the_file_s():
    def sections(top, *choices):
        return read(file(top), Options(sections=choices)).sections

    assert sections(QS, "Listening=Q1:Q3", "Reading＝Q4,Q5,Q6") == HALVES
    stemmed = "id,L1,L2,L3,R1,R2,R3"
    assert sections(stemmed, ("R", 4), ("", 7)) == ["L", "L", "R", "R", "R", ""]
    assert sections(stemmed, "none", "Core=L1,R1") == ["Core", "", "", "Core", "", ""]
    assert sections(stemmed, "none") is None


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        (["Listening"], "a name, an equals sign and the items"),
        (["=Q1"], "a name, an equals sign and the items"),
        (["A=Q1:Q3", "B=Q3:Q6"], "Q3 is given to both “A” and “B”"),
        (["A=Q1,Q77"], "q77"),
    ],
)
def test_a_bad_choice_is_refused(choices, said):
    with pytest.raises(InputError, match=f"(?i){said}"):
        read(file(QS), Options(sections=tuple(choices)))


def test_both_occasions_have_the_subscales():
    names = [f"{when}_{stem}{n}" for when in ("pre", "post") for stem in "LR" for n in (1, 2, 3)]
    pair = read_prepost(file(",".join(["id", *names]), scores=np.c_[SCORES, SCORES[::-1]]))
    assert pair.before.sections == pair.after.sections == list("LLLRRR")


@pytest.mark.parametrize("at", [0, 6])
def test_rows_of_points_and_sections_are_labelled_wherever_the_ids_stand(at):
    points = [1, 2, 3, 1, 2, 5]
    rows = {"ID": QS.split(",")[1:], "Points": points, "Section": HALVES}
    rows |= {f"S{n:02}": row for n, row in enumerate(SCORES.tolist())}
    reading = read(csv_file("test.csv", [[*r[:at], who, *r[at:]] for who, r in rows.items()]))
    assert reading.sections == HALVES
    assert reading.totals.tolist() == (SCORES @ points).tolist()
