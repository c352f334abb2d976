"""The result on screen: its tables, an item's card, and every flag with its action."""

import json

import numpy as np
import pytest

from tests.hosts.web.visiting import SCORES, Tab, table
from tests.support import simulate
from xlpsych.hosts.web import listings

MANY = simulate(300, 30, seed=2).astype(int)
MISKEYED = 8  # more than the workbook's summary has room for


def made(rows):
    tab = Tab().add("test.csv", rows)
    assert tab.make()
    return tab


def listed(tab):
    rows = tab.html.split('id="listing"')[1].split("</table>")[0].count("<tr class")
    cells = tab.text('id="listing"', "</table>").split("|")[:-1]
    width = len(cells) // (rows + 1)
    return [[cell.strip() for cell in cells[at : at + width]] for at in range(0, len(cells), width)]


def after(tab):
    assert tab.finish()
    return tab.text('id="changes"', "</ul>")


def test_students_are_sorted_searched_and_paged(monkeypatch):
    monkeypatch.setattr(listings, "ROWS", 25)
    tab = made(table(SCORES, "生徒")).do("table", value="Students")
    heading, *rows = listed(tab)
    totals, score = SCORES.sum(axis=1).tolist(), heading.index("Score")
    assert [(row[0], int(row[score])) for row in rows] == [
        (f"生徒{n:02}", total) for n, total in enumerate(totals[:25], 1)
    ]
    for expected in sorted(totals), sorted(totals, reverse=True), totals:
        first = listed(tab.do("sort", value="Score"))[1:]
        rest = listed(tab.do("turn", value="25"))[1:]
        assert [int(row[score]) for row in first + rest] == expected
    assert [row[0] for row in listed(tab.do("search", value="生徒 ２９"))[1:]] == ["生徒29"]
    assert "No row" in tab.do("search", value="nobody").text('id="table-count"', "<")


def test_ids_sort_by_their_numbers():
    tab = made([table()[0], *([f"S{30 - n}", *row] for n, row in enumerate(SCORES.tolist()))])
    assert [
        row[0] for row in listed(tab.do("table", value="Students").do("sort", value="ID"))[1:]
    ] == [f"S{n}" for n in range(1, 31)]


def test_a_changed_grade_goes_by_its_name():
    tab = Tab().add("test.csv", table(SCORES))
    totals = SCORES.sum(axis=1)
    cut = int(np.median(totals))
    for name, value in ("placement", "score_cuts"), ("score_cuts", cut), ("level_names", "F, P"):
        tab.do("set", name=name, value=str(value))
    assert tab.make()
    passing = ((totals == cut - 1) & (SCORES[:, 2] == 0)).sum()
    changes = after(tab.do("fix", fix="credit", items='["Q3"]'))
    assert passing and changes.count("(F → P)") == passing


def test_every_miskey_is_listed_and_its_action_shows_what_changed():
    wrong = np.random.default_rng(1).choice(list("BCD"), MANY.shape)
    heading, *rows = table(answers := np.where(MANY == 1, "A", wrong))
    items = np.argsort(-MANY.mean(axis=0))[5 : 5 + MISKEYED]
    key = np.where(np.isin(np.arange(30), items), "B", "A")
    tab = made([heading, ["Key", *key], *rows])
    assert tab.html.count(">Make A the key<") == MISKEYED
    first = min(items)
    changes = after(tab.click("Make A the key"))
    assert f"No longer flagged: Q{first + 1}" in changes
    assert f"{np.isin(answers[:, first], ['A', 'B']).sum()} scores changed" in changes
    assert [row[first] for row in tab.scores] == MANY[:, first].tolist()
    assert f"Now flagged: Q{first + 1}" in after(tab.do("undo"))
    for label, expected in (
        ("Accept A too", np.isin(answers[:, first], ["A", "B"])),
        (
            "Credit everyone",
            np.ones(300),
        ),
    ):
        assert [row[first] for row in tab.click(label).scores] == expected.tolist()
        after(tab.do("undo"))
    assert f"No longer in the test: Q{first + 1}" in after(tab.click("Leave it out"))

    tab.do("item", item=f"Q{max(items) + 1}")
    card = tab.text('id="item-dialog"', "</dialog>")
    assert f"A||{MANY[:, max(items)].sum()}|" in card
    assert "<polyline" in tab.html.split('id="item-dialog"')[1]


@pytest.mark.parametrize("is_long", [False, True])
def test_a_long_statement_is_reversed_from_its_flag(is_long):
    ratings = 1 + MANY[:, :28].reshape(300, 7, 4).sum(axis=2)
    typed = ratings.copy()
    typed[:, 4] = 6 - typed[:, 4]
    names = [
        f'In class, I often feel that "part {n}" of the lesson is worth my time' for n in range(7)
    ]
    _, *rows = table(typed)
    if is_long:
        rows = [[row[0], *pair] for row in rows for pair in zip(names, row[1:], strict=True)]
    tab = made([["id", "item", "rating"] if is_long else ["id", *names], *rows])
    assert "No longer flagged" in after(tab.click("Reverse it"))
    assert tab.scores == ratings.tolist()
    assert after(tab.do("fix", fix="leave_out", items=json.dumps(names[:1])))
    assert tab.scores == ratings[:, 1:].tolist()


def test_an_anchor_that_is_still_held_is_measured_anew_from_its_flag():
    first, later = MANY[:, :8], MANY[:, :8].copy()
    later[::2, :4] = 1  # so that half the anchors disagree with the others
    earlier = made(table(first)).finish()
    tab = Tab().add("now.csv", table(later)).add("r.xlsx", earlier).set(same_test="yes")
    assert tab.make()
    assert tab.click("Measure it anew").finish()
    on_screen = listed(tab.do("table", value="Items"))
    (name,) = tab.session.unanchored
    typed = Tab().add("now.csv", table(later)).add("r.xlsx", earlier)
    typed.set(same_test="yes", unanchor=name).make()
    assert listed(typed.do("table", value="Items")) == on_screen


def test_the_slips_have_every_student_and_follow_a_change():
    tab = made(table()).do("row", number="2", choice="aside")
    tab.finish()
    slips = tab.post("/slips").text
    assert [f"S{n:02}" in slips for n in range(1, 31)] == [False] + [True] * 29
