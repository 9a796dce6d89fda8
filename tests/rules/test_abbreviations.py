import pytest
import spacy

from spacy_truecase.data.examples import language_scheme
from spacy_truecase.rules.lang import LANGUAGES

from ..scripted import restore_as_told


@pytest.mark.parametrize(
    ("lang", "text", "told", "expected"),
    [
        ("es", "la sra vega", "La Sra. Vega.", "La Sra. Vega."),
        ("es", "la sra vega", "La sra, Vega.", "La Sra. Vega."),
        ("es", "la sra. vega", "La sra vega. Ya", "La Sra. vega."),
        ("es", "sí sra", "Sí, sra.", "Sí, sra."),
        ("de", "obst z b äpfel", "Obst, Z. Bitte Äpfel.", "Obst, z. B. Äpfel."),
        ("de", "von z bis a", "Von Z bis A.", "Von Z bis A."),
        ("it", "la sra vega", "La SRA vega.", "La SRA vega."),
    ],
)
def test_a_sure_abbreviation(lang, text, told, expected):
    assert restore_as_told(lang, text, told) == expected


@pytest.mark.parametrize(
    "lang", [code for code, own in LANGUAGES.items() if own.sure_abbreviations]
)
def test_a_multilingual_model_has_a_dot_for_every_sure_abbreviation(lang):
    scheme = language_scheme(spacy.blank("xx"))
    words = " ".join(LANGUAGES[lang].sure_abbreviations).lower().replace(".", "").split()
    assert [word for word in words if not scheme.takes_dot(word)] == []
