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
        ("more r and d and m and a", "more R&D and M&A"),
        ("a t and t's q and a", "AT&T's Q&A"),
        ("we stayed at a b and b", "we stayed at a B&B"),
        ("she went to the a and e", "she went to the A&E"),
        ("vitamins a and e", "vitamins a and e"),
        ("the x and y axes", "the x and y axes"),
        ("vitamin d and a walk", "vitamin d and a walk"),
        ("the u s and p r c", "the US and PRC"),
        ("our r and d c office", "our r and DC office"),
        ("at nine a m and a coffee", "at nine a m and a coffee"),
        ("i got a b", "i got a b"),
        ("plan a or plan b i think", "plan a or plan b i think"),
        ("at nine a m", "at nine a m"),
    ],
)
def test_acronyms(script, text, expected):
    script(kind=Hyphenating)
    assert restore(text, rewrite="acronyms", case=False, punct=False) == expected
