import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("he lives in bangor, me 04401.", "He lives in Bangor, ME 04401."),
        ("pay 10000 or 20000 dollars.", "Pay 10000 or 20000 dollars."),
    ],
)
def test_a_states_code(script, text, expected):
    script(names="Bangor")
    assert restore(text, punct=False) == expected


@pytest.mark.parametrize("text", ["Give Anna me 12345 apples"])
def test_a_common_word_needs_its_comma(script, text):
    assert restore(text, punct=False) == text
