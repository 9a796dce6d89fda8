import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("THe end is near", "The end is near"),
        ("wHAT is it", "What is it"),
        ("We use IDs, mRNA and GStreamer", "We use IDs, mRNA and GStreamer"),
    ],
)
def test_a_slip_is_mended(script, text, expected):
    assert restore(text, punct=False) == expected


def test_unless_typed_capitals_must_stay(script):
    assert restore("THe end", punct=False, overwrite=False) == "THe end"
