import pytest

from spacy_truecase import restore

from ..scripted import Meddler


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d**n this f***ing car, it is s***.", "D**n this f***ing car, it is s***."),
    ],
)
def test_it_is_no_name(script, text, expected):
    assert restore(text, punct=False) == expected


def test_whatever_the_model_says(script):
    script(kind=Meddler)
    assert restore("so d**n bad", punct=False) == "So d**n Bad"
