import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("good game #rome #oslo", "Good game. #rome #oslo"),
        ("@al @bo thank you", "@al @bo thank you."),
    ],
)
def test_tags_take_no_marks(script, text, expected):
    script("Good game. #rome")
    assert restore(text) == expected
