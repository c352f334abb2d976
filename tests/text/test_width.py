import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlpsych.text import cut_to_width, text_width


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("question9", "question9"),
        ("a\n b", "a b"),
        ("Choose the best word", "Choose…"),
        ("次の英文", "次の英文"),
        ("次の英文の空所", "次の英文…"),
    ],
)
def test_a_japanese_letter_takes_about_the_room_of_two(text, shown):
    assert cut_to_width(text, 9) == shown


@given(st.text("aW é語ｱ"), st.integers(2, 40))
def test_what_is_kept_is_the_beginning_and_fits(text, room):
    shown = cut_to_width(text, room)
    assert text_width(shown) <= room
    assert " ".join(text.split()).startswith(shown.removesuffix("…"))
