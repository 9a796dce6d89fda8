"""A language that is stated is obeyed, and one that is plain is not spoilt."""

import json

import pytest

from spacy_truecase import Stream, restore, restore_many, restore_transcript, restore_words
from spacy_truecase.rules.lang.detection import detect_language

pytestmark = pytest.mark.usefixtures("script")

FRENCH = "j'ai l'habitude de prendre le train pour aller voir mes parents"
SPANISH = "mañana vamos a comer con los abuelos en el pueblo de la sierra"
TURKISH = "ışıkları kapatıp istasyona doğru yürümeye başladık çünkü hava kararıyordu"


@pytest.mark.parametrize("text", [FRENCH, SPANISH, TURKISH, SPANISH.upper()])
def test_another_language_comes_back_as_it_was(text):
    with pytest.warns(UserWarning, match="not in English.*`lang`"):
        assert restore(text) == text
        assert restore(f"thank you for that\n\n{text}") == f"Thank you for that.\n\n{text}"
    assert restore(text, lang="en").endswith(".")


@pytest.mark.parametrize("text", ["pizza al pesto", "bon voyage", "we ate the paella de la casa"])
def test_a_short_or_mixed_text_counts_as_english(text):
    assert restore(text) == text.capitalize() + "."


def test_auto_tells_each_text_and_keeps_their_order(script):
    script("Voir mes parents?\nDe la sierra?")
    texts = [FRENCH, "thank you", None, SPANISH, TURKISH, "今天天气很好"]
    assert list(restore_many(texts, lang="auto")) == [
        FRENCH.capitalize() + "\u00a0?",
        "Thank you.",
        None,
        f"¿{SPANISH.capitalize()}?",
        f"I{TURKISH[1:]}.",
        "今天天气很好。",
    ]


SEGMENTS = [{"start": 0, "end": 1, "text": "tu viens"}]
ITEMS = [{"type": "pronunciation", "alternatives": [{"content": w}]} for w in ("tu", "viens")]


@pytest.mark.parametrize(
    "result",
    [
        {"language": "fr", "segments": SEGMENTS},
        {"language": "french", "segments": SEGMENTS},
        {"results": {"language_code": "fr-FR", "transcripts": [], "items": ITEMS}},
        {"result": {"language": "fr"}, "transcription": [{"offsets": {}, "text": "tu viens"}]},
    ],
)
def test_a_results_language_is_obeyed_unless_another_is_given(script, run, result):
    script("Tu viens?")
    assert restore_transcript(result).text == "Tu viens\u00a0?"
    assert run("restore --lang es --to txt", stdin=json.dumps(result))[1] == "¿Tu viens?\n"


def test_the_language_of_webvtt_is_obeyed(script, run):
    script("Tu viens?")
    head = "WEBVTT\nLanguage: es\n\n00:01.000 --> 00:02.000\n"
    assert run("restore", stdin=head + "tu viens\n")[1] == head + "¿Tu viens?\n"


def test_japanese_gets_no_spaces_in_any_way_in(script, run):
    script("はい、行きます。今日は雨です。")
    words, expected = (
        ["はい", "行き", "ます", "今日", "は", "雨", "です"],
        "はい、行きます。今日は雨です。",
    )
    assert restore("".join(words), lang="ja") == expected
    assert "|".join(restore_words(words, lang="ja")) == "はい、|行き|ます。|今日|は|雨|です。"
    stream = Stream(2, lang="ja")
    assert "".join(stream.feed([word]) for word in words) + stream.flush() == expected
    timed = [{"word": word, "start": i / 2, "end": i / 2 + 0.5} for i, word in enumerate(words)]
    transcript = restore_transcript(timed, lang="ja")
    assert [own.text for own in transcript.sentences] == ["はい、行きます。", "今日は雨です。"]
    assert run("restore --lang ja --to txt", stdin=json.dumps(timed))[1] == expected + "\n"
    lines = transcript.to_srt(max_line_length=16, max_lines=2).splitlines()
    assert lines[2:] == ["はい、行きます。", "今日は雨です。"]


@pytest.mark.parametrize("name", ["jürgen müller", "josé maría de la cruz", "Иван Петров"])
def test_a_foreign_name_calls_for_no_other_model(name):
    assert detect_language(name) == "en"
