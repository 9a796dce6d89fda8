import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("WE LEFT THE HOUSE.IT WAS LATE.", "We left the house.It was late."),
        ("is it far?we can walk", "Is it far?We can walk."),
        ("call df.head first", "Call df.head first."),
    ],
)
def test_the_model_judges_a_mark_with_no_space(script, text, expected):
    script("We left the house. It was late.\nIs it far? We can walk.")
    assert restore(text) == expected
