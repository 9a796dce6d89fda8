import pytest

from ..scripted import said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("um so uh we should erm go", "so we should go"),
        ("Um, we could, er, leave.", "We could leave."),
        ("we left, um.", "we left."),
        ("Um. We left.", "We left."),
        ("so, you know, we left", "so we left"),
        ("it was you know, um, fine", "it was you know fine"),
        ("I think — um — we left", "I think — we left"),
        ("WE UM LEFT", "WE LEFT"),
        ("one\num\ntwo", "one\ntwo"),
        ("um", ""),
        ("We met Dr. Um and Professor Um.", None),
        ("we flew to bora bora", None),
        ("do you know where the er doctor is", None),
        ("uh huh he said uh uh", None),
        ("it is 5 um wide", None),
    ],
)
def test_fillers_with_one_reading_need_no_chain(write_unaided, text, expected):
    assert write_unaided(text, "fillers") == (text if expected is None else expected)


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("so i/stutter i think we er/filler left", "so i think we left"),
        ("it's/stutter been/stutter it's/stutter it's been hard", "it's been hard"),
        ("we went to the/stutter, uh/filler, the shop", "we went to the shop"),
        ("so you/filler know/filler we left", "so we left"),
        ("we need uh/filler uh/filler a table", "we need a table"),
        ("Um, we left.", "We left."),
        ("she had had a very very long day", None),
        ("the food was so/stutter|word so", None),
        ("if you know you know", None),
        ("ask doctor um about it", None),
        ("one/stutter one two", None),
    ],
)
def test_the_chain_tells_a_slip_from_what_is_meant(write, told, expected):
    assert write(told, "fillers") == (expected or said(told))


def test_a_doubtful_repeat_goes_only_if_its_speaker_hesitates(write):
    assert write("we saw the/stutter|word the shop", "fillers") == "we saw the the shop"
    assert write("um/filler we saw the/stutter|word the shop", "fillers") == "we saw the shop"
