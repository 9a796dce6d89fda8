import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ANNA LEE: thank you\nBO: i am here", "ANNA LEE: Thank you.\nBO: I am here."),
        ("speaker 1: thank you\nspeaker 2: see you", "speaker 1: Thank you.\nspeaker 2: See you."),
        ("anna: thank you\n[00:12] bo: i am here", "anna: Thank you.\n[00:12] bo: I am here."),
        ("JO: WE ARE IN ROME", "JO: We are in Rome."),
        ("we need the\nfollowing: a pen.", "We need the\nfollowing: a pen."),
        ("( APPLAUSE )", "( APPLAUSE )"),
        ("*sighs*\nthank you", "*sighs*\nThank you."),
    ],
)
def test_a_label_or_a_cue_is_left_alone(script, text, expected):
    assert restore(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "(Old man) WE ARE CLOSED.\n(Ann)\nIT IS LATE.",
            "(Old man) We are closed.\n(Ann)\nIt is late.",
        ),
        ("we saw it\n(in rome) last year.", "We saw it\n(in Rome) last year."),
    ],
)
def test_a_label_in_brackets(script, text, expected):
    assert restore(text, punct=False) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("note: we left", "Note: we left."),
        ("problem: we left", "Problem: we left."),
        ("anna: we left", "anna: We left."),
        ("agent: so\ncaller: we left", "agent: So.\ncaller: We left."),
    ],
)
def test_a_lead_in_is_no_speaker(script, text, expected):
    assert restore(text) == expected
