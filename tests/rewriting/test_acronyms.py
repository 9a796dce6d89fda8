import pytest

from spacy_truecase import restore

from ..scripted import Hyphenating


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the f b i in denver", "the FBI in denver"),
        ("he needs a c t scan", "he needs a CT scan"),
        ("we use a p i keys", "we use API keys"),
        ("the f b i's men", "the FBI's men"),
        ("in the u s i think", "in the US i think"),
        ("the a p i will change", "the API will change"),
        ("i got a b", "i got a b"),
        ("plan a or plan b i think", "plan a or plan b i think"),
        ("at nine a m", "at nine a m"),
    ],
)
def test_acronyms(script, text, expected):
    script(kind=Hyphenating)
    assert restore(text, rewrite="acronyms", case=False, punct=False) == expected
