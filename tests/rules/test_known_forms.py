import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("she has an msc", "She has an MSc"),
        ("it runs on vue.js", "It runs on Vue.js"),
        ("see main.js", "See main.js"),
        ("at rossi s.p.a. today", "At rossi S.p.A. today"),
    ],
)
def test_one_spelling(script, text, expected):
    assert restore(text, punct=False) == expected
