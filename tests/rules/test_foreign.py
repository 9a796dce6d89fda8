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


def test_english_after_many_foreign_lines_is_restored(script):
    german = "wo ist der bahnhof ich brauche einen zug nach hause und dann nach oben bitte\n" * 25
    restored = restore(
        german + "we flew to paris and then we took the train to see my sister\n" * 9
    )
    assert restored.startswith(german[:1500])
    assert restored.count("Paris") >= 6
