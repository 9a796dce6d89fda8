"""Each script's own marks, digits and letters. The sentences are model-written."""

import json

import pytest

from spacy_truecase import restore_transcript
from spacy_truecase.rules.lang.detection import detect_language
from spacy_truecase.text.words import split_words

from ..scripted import restore_as_told

ASKED = {
    "ar": "نعم، أين تسكن؟ أسكن في العاصمة.",
    "ur": "ہاں، کہاں ہو؟ میں گھر ہوں۔",
    "hi": "हाँ, कहाँ हो? मैं घर हूँ।",
}
TOLD = "a, b c? d e f."
scripts = pytest.mark.parametrize(("lang", "text"), ASKED.items())


def bare(text):
    return " ".join(split_words(text).forms(text))


@scripts
def test_marks_are_written_in_the_script_and_never_doubled(lang, text):
    assert restore_as_told(lang, bare(text), TOLD) == text
    assert restore_as_told(lang, text, TOLD) == text


@pytest.mark.parametrize("lang", ["ar", "hi"])
def test_with_no_language_the_script_shows_the_marks(lang):
    assert restore_as_told("xx", bare(ASKED[lang]), TOLD) == ASKED[lang]


@scripts
def test_repunctuate_moves_the_marks_of_the_script(lang, text):
    first, second, *rest = bare(text).split()
    wrong = " ".join([first + text[-1], second + text[len(first)], *rest])
    assert restore_as_told(lang, wrong, TOLD, repunctuate=True) == text


@scripts
def test_sentences_and_captions_end_at_the_stops_of_the_script(script, lang, text):
    script("")
    words = [{"word": word, "start": i, "end": i + 1} for i, word in enumerate(text.split())]
    transcript = restore_transcript(words, lang=lang)
    first, second = (sentence.text for sentence in transcript.sentences)
    assert (first.split(), second.split()) == (text.split()[:3], text.split()[3:])
    assert f"\n{first}\n\n" in transcript.to_srt(max_duration=4)


@scripts
def test_evaluate_counts_the_marks_of_the_script(script, run, lang, text):
    script(" ".join(map(str.__add__, bare(text).split(), [",", "", "?", "", "", "."])))
    scores = json.loads(run(f"evaluate a.txt --json --lang {lang}", {"a.txt": text})[1])
    assert [scores[mark]["count"] for mark in ",.?"] == [1, 1, 1]
    assert scores["marks"]["f"] == 1
    assert "case" not in scores


@pytest.mark.parametrize("word", ["۳٫۵", "١٬٢٠٠", "৩.৫", "o‘zbek", "tog‘lar", "র\u200d্যালি"])
def test_a_word_is_whole(word):
    assert split_words(f"a {word} b").forms(f"a {word} b") == ["a", word, "b"]


def test_georgian_gets_no_capitals():
    assert restore_as_told("ka", "მე აქ ვარ", "I NASA Paris.") == "მე აქ ვარ."


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("hi", "मैं राजधानी में रहता हूँ और हर दिन काम पर जाता हूँ"),
        ("mr", "मी राजधानीत राहतो आणि दररोज कामावर जातो पण आज मला सुट्टी आहे"),
        ("ne", "म राजधानीमा बस्छु र हरेक दिन काममा जान्छु तर आज मेरो बिदा छ"),
        ("ur", "میں دارالحکومت میں رہتا ہوں اور ہر روز کام پر جاتا ہوں"),
        ("ta", "நான் தலைநகரில் வசிக்கிறேன் தினமும் வேலைக்குச் செல்கிறேன்"),
    ],
)
def test_vowel_signs_help_to_tell_a_language(lang, text):
    assert detect_language(text) == lang
