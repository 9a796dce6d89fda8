import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    "text",
    [
        "Add 2 tsp. salt and 1 doz. eggs.",
        "It is 40 euros incl. breakfast.",
        "We sell nuts, bolts, etc., and ship them.",
    ],
)
def test_the_sentence_goes_on(script, text):
    assert restore(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we saw the dept. it was shut", "We saw the dept. It was shut."),
        ("add 2 tbsp. oil", "Add 2 tbsp. oil."),
        ("The door is open. you can go", "The door is open. You can go."),
    ],
)
def test_unless_the_model_ends_it(script, text, expected):
    script("We saw the dept. It was shut.")
    assert restore(text) == expected


def test_a_spanish_plural(script):
    assert restore("en ee.uu. viven", lang="es") == "En EE.UU. viven."


@pytest.mark.parametrize(("lang", "following"), [("en", "vamos"), ("pt", "Vamos")])
def test_english_short_forms_are_english_alone(script, lang, following):
    assert restore("Tenha um bom dia. vamos", lang=lang) == f"Tenha um bom dia. {following}."
