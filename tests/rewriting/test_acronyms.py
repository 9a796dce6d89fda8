import pytest

from ..scripted import said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the f b i in denver", "the FBI in denver"),
        ("the b b c's men", "the BBC's men"),
        ("we use a p i keys", "we use API keys"),
        ("more r and d", "more R&D"),
        ("a t and t's shares", "AT&T's shares"),
        ("the u s and p r c", "the US and PRC"),
        ("our r and d c office", "our r and DC office"),
        ("vitamins a and e", "vitamins a and e"),
        ("the x and y axes", "the x and y axes"),
        ("at nine a m and a coffee", "at nine a m and a coffee"),
        ("i got a b", "i got a b"),
        ("he needs a c t scan", "he needs a c t scan"),
        ("plan a or plan b i think", "plan a or plan b i think"),
        ("a t-shirt", "a t-shirt"),
    ],
)
def test_letters_with_one_reading_need_no_chain(write_unaided, text, expected):
    assert write_unaided(text, "acronyms") == expected


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("he needs a c/starts t/joins scan", "he needs a CT scan"),
        ("in the u/starts s/joins i think", "in the US i think"),
        ("the f/starts b/joins i's/joins men", "the FBI's men"),
        ("the f/starts b/joins i paid", "the FBI paid"),
        ("my type is a/starts b/joins", "my type is AB"),
        ("more m/starts and/joins a/joins", "more M&A"),
        ("we stayed at a b/starts and/joins b/joins", "we stayed at a B&B"),
        ("the p/starts m/joins spoke", "the PM spoke"),
        ("at nine p/starts m/joins", None),
        ("i got a b", None),
        ("was i a fool", None),
        ("options b c or d", None),
        ("vitamin d and a walk", None),
    ],
)
def test_the_chain_tells_letters_from_words(write, told, expected):
    assert write(told, "acronyms") == (expected or said(told))
