"""Each language's conventions, with a multilingual model that says what it is told to."""

import pytest
import spacy
from hypothesis import given, settings

from spacy_truecase.data.examples import language_scheme
from spacy_truecase.data.excerpts import whole_excerpt
from spacy_truecase.text.chunks import Context
from spacy_truecase.text.copies import restore_copy
from spacy_truecase.text.marks import MarkScheme
from spacy_truecase.text.words import split_words

from ..helpers import assert_only_edits, pipeline, texts
from ..scripted import Told, restore_as_told


@pytest.mark.parametrize(
    ("lang", "text", "told", "expected"),
    [
        ("es", "y tú vienes", "Y tú, ¿vienes?", "Y tú, ¿vienes?"),
        ("es", "hola cómo estás", "Hola. Cómo estás?", "Hola. ¿Cómo estás?"),
        ("es", "qué bien", "¿Qué bien.", "Qué bien."),
        ("es", "qué bien", "¡Qué bien!", "Qué bien."),
        ("es", "vienes? sí", "Vienes? Sí.", "¿Vienes? Sí."),
        ("es", "qué bien!", "¡Qué bien!", "Qué bien!"),
        ("es", "¿vienes", "Vienes.", "¿Vienes?"),
        ("es", "¿vienes? dijo", "¿Vienes? Dijo.", "¿Vienes? Dijo."),
        ("pt", "você vem", "¿Você vem?", "Você vem?"),
        ("xx", "vienes kommst du", "¿Vienes? Kommst du?", "¿Vienes? Kommst du?"),
        ("fr", "tu viens oui", "Tu viens? Oui.", "Tu viens\u00a0? Oui."),
        ("fr", "tu viens ? oui", "Tu viens? Oui.", "Tu viens ? Oui."),
        ("fr", "l'europe et l’asie", "L'Europe et l’Asie.", "L'Europe et l’Asie."),
        ("it", "un'idea dell'unione", "Un'idea dell'Unione.", "Un'idea dell'Unione."),
        ("it", "con o'neil", "Con O'Neil.", "Con O'Neil."),
        ("de", "am 3 mai z b hier", "Am 3. Mai z. B. hier.", "Am 3. Mai z. B. hier."),
        ("de", "DIE STRAẞE IST WEIß", "Die Straße ist weiß.", "Die Straße ist weiß."),
        ("nl", "ijs uit ijsland", "Ijs uit IJsland.", "IJs uit IJsland."),
        ("tr", "iyi ki ırmak", "Iyi ki Irmak.", "İyi ki Irmak."),
        ("ru", "где ты тут", "Где ты? Тут.", "Где ты? Тут."),
        ("ka", "ის აქ", "ის აქ.", "ის აქ."),
        ("hi", "हाँ मैं ठीक हूँ", "a, b c d.", "हाँ, मैं ठीक हूँ।"),
        ("fr-CA", "tu viens oui", "Tu viens? Oui.", "Tu viens? Oui."),
        ("el", "Ο ΔΡΟΜΟΣ ΜΑΣ.", "Ο δρόμος μας.", "Ο δρομος μας."),
        ("el", "ΠΟΥ ΠΑΣ", "Που πας?", "Που πας;"),
        ("es", "¿vas a ver...\n...la casa?", "¿Vas a ver. La casa?", "¿Vas a ver...\n...la casa?"),
        ("zh", "好你来吗", "a, b c d?", "好，你来吗？"),
        ("zh", "好 我用linux和mac", "a, b c Linux. d Mac.", "好， 我用Linux。和Mac。"),
        ("zh", "他说「好」我走", "a b c. d e.", "他说「好」。我走。"),
        ("ja", "はい行くの", "a b, c d e?", "はい、行くの？"),
        ("xx", "はい行く", "a b, c d.", "はい、行く。"),
        ("xx", "好我去", "a, b c.", "好，我去。"),
        ("ar", "نعم هل أنت", "a, b c?", "نعم، هل أنت؟"),
    ],
)
def test_conventions(lang, text, told, expected):
    assert restore_as_told(lang, text, told) == expected


def test_an_exclamation_that_was_asked_for_gets_its_opener_or_its_space():
    assert restore_as_told("es", "qué bien", "Qué bien!", marks=",.?!") == "¡Qué bien!"
    assert restore_as_told("fr", "bien", "Bien!", marks=",.?!") == "Bien\u00a0!"


def test_a_question_may_open_before_its_end_is_seen():
    assert (
        restore_as_told("es", "dónde está", "¿Dónde está el", Context(cut_end=True))
        == "¿Dónde está"
    )


@pytest.mark.slow
def test_a_french_question_mark_keeps_its_space_in_a_rebuilt_doc():
    nlp = pipeline(lang="fr")
    model = {"@architectures": "spacy-truecase.Joint.v1"}
    component = nlp.add_pipe("punct_restorer", config={"model": model, "rebuild": True})
    component.model = Told("Tu viens? Oui.")
    doc = nlp("tu viens oui")
    assert [sentence.text for sentence in doc.sents] == ["Tu viens\u00a0?", "Oui."]
    assert (doc[1]._.punct_after, doc[-2]._.source_offsets) == ("\u00a0?", (9, 12))


@settings(max_examples=30)
@given(texts)
@pytest.mark.parametrize("lang", ["es", "fr", "nl"])
def test_only_case_and_marks_change(lang, text):
    assert_only_edits(text, restore_as_told(lang, text, "¿A l'Eau? ¡B, c! D."), ",.?¿\u00a0")


@pytest.mark.parametrize("text", ["किताब पढ़ी", "தமிழ் மொழி", "می\u200cروم خانه", "שָׁלוֹם לְךָ"])
def test_combining_marks_stay_inside_a_word(text):
    assert split_words(text + ".").forms(text) == text.split()


@pytest.mark.parametrize("stop", "։।。۔")
def test_another_scripts_stop_is_a_period_or_a_mark_of_its_own(stop):
    for own in (".", stop):
        excerpt, starts = whole_excerpt(f"अ ब{stop} कल आज؟ अब", MarkScheme([",", own, "?"]))
        assert [label.mark for label in excerpt.labels] == ["", own, "", "?", own]
        assert starts == [True, False, True, False, True, True]


@pytest.mark.slow
def test_a_multilingual_scheme_tells_dots_from_stops():
    text = "Am 3. Mai kam z. B. die Sra. Vega um 3. Dann ging sie."
    excerpt, _ = whole_excerpt(text, language_scheme(spacy.blank("xx")))
    assert [i for i, label in enumerate(excerpt.labels) if label.dot] == [1, 4, 5, 7]
    assert [i for i, label in enumerate(excerpt.labels) if label.is_stop] == [10, 13]


def test_a_copy_of_a_recognisers_words_gets_the_french_space_too():
    restored = restore_copy("tu viens oui", "Tu viens\u00a0? Oui.", [" tu viens", " oui"])
    assert restored == [" Tu viens\u00a0?", " Oui."]
