import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we saw москва and 東京 🙂", "We saw москва and 東京 🙂"),
        ("ΟΔΟΣ ΑΘΗΝΑΣ", "ΟΔΟΣ ΑΘΗΝΑΣ"),
    ],
)
def test_another_script(script, text, expected):
    assert restore(text, punct=False) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("привет как дела", "привет как дела"),
    ],
)
def test_it_takes_no_marks(script, text, expected):
    assert restore(text) == expected
