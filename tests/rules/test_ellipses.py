import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I HAD HOPED...\n...THAT IT WAS ROME.", "I had hoped...\n...that it was Rome."),
        ("Do you want tea... or water?", "Do you want tea... or water?"),
    ],
)
def test_a_sentence_goes_on(script, text, expected):
    assert restore(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SHE OPENED THE… DOOR AND... LEFT.", "She opened the… door and... left."),
    ],
)
def test_after_an_open_ended_word(script, text, expected):
    assert restore(text, punct=False) == expected
