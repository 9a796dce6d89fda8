import pytest

from spacy_truecase import restore

from ..scripted import Meddler


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IT WAS 45 ML/MIN AT NOON", "It was 45 mL/min at noon"),
        ("take 20 ml", "Take 20 ml"),
        ("only 5000 mah or 3000mah", "Only 5000 mAh or 3000mAh"),
        ("at 100 mbps", "At 100 Mbps"),
        ("the mah of it", "The mah of it"),
    ],
)
def test_a_unit_has_one_case(script, text, expected):
    assert restore(text, punct=False) == expected


def test_milli_is_not_made_mega(script):
    script(kind=Meddler)
    assert "30 mv" in restore("we use 30 mv here")


def test_after_a_year_the_model_decides(script):
    script(names="DB")
    assert restore("in 2015 db left, at 90 db", punct=False) == "In 2015 DB left, at 90 dB"
