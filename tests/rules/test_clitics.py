import pytest

from ..scripted import restore_as_told


@pytest.mark.parametrize(
    ("lang", "text", "told", "expected"),
    [
        ("nl", "ja 's avonds wel", "Ja. S, avonds wel.", "Ja. 's Avonds wel."),
        ("nl", "in 's-hertogenbosch", "In S-Hertogenbosch.", "In 's-Hertogenbosch."),
    ],
)
def test_the_capital_goes_to_the_next_word(lang, text, told, expected):
    assert restore_as_told(lang, text, told) == expected
