import pytest

from spacy_truecase import restore

from ..scripted import Hyphenating


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "hi bo comma are you in question mark new paragraph thanks",
            "hi bo, are you in?\n\nthanks",
        ),
        ("Hi Bo, comma, we won exclamation point", "Hi Bo, we won!"),
        ("see you next week period new line bo", "see you next week.\nbo"),
        ("the trial period ends", "the trial period ends"),
        ("a two week period", "a two week period"),
        ("a new line of business", "a new line of business"),
        ("it came to a full stop", "it came to a full stop"),
    ],
)
def test_spoken_marks(script, text, expected):
    script(kind=Hyphenating)
    assert restore(text, rewrite="spoken_marks", case=False, punct=False) == expected
