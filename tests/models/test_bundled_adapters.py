"""The adapters in the wheel, on their real encoders.

CI downloads the English one. Elsewhere a test runs only if its encoder is in the Hub's cache.
"""

import os

import pytest
from huggingface_hub import try_to_load_from_cache

from spacy_truecase import Stream, restore, restore_many, restore_transcript

pytestmark = pytest.mark.slow


def needs(encoder, *, in_ci):
    is_cached = try_to_load_from_cache(encoder, "model.safetensors")
    reason = f"run: hf download {encoder} config.json tokenizer.json model.safetensors"
    return pytest.mark.skipif(not (is_cached or (in_ci and os.environ.get("CI"))), reason=reason)


english = needs("FacebookAI/roberta-base", in_ci=True)
multilingual = needs("FacebookAI/xlm-roberta-base", in_ci=False)


@english
@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("where is the station i need a train", {}, "Where is the station? I need a train."),
        ("did mccain buy an iphone", {}, "Did McCain buy an iPhone?"),
        ("we use zentrodb", {"terms": ["ZentroDB"]}, "We use ZentroDB."),
        ("we saw Bush, not the bush", {"punct": False}, "We saw Bush, not the bush"),
        ("i dont know", {"apostrophes": True}, "I don't know."),
    ],
)
def test_english(text, options, expected):
    assert restore(text, model="en_trf", **options) == expected


@english
def test_english_in_every_way_in(run):
    text, expected = "where is the station i need a train", "Where is the station? I need a train."
    stream = Stream(model="en_trf")
    assert stream.feed(text) + stream.flush() == expected
    assert restore_transcript(text.split(), model="en_trf").text == expected
    assert list(restore_many(["yes " * 200, text], model="en_trf"))[1] == expected
    assert run("restore --model en_trf --n-process 2", stdin=text)[:2] == (0, expected)
    assert "100.0" in run("evaluate a.txt --model en_trf", {"a.txt": expected})[1]


@multilingual
@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("de", "Wo ist der Bahnhof? Ich glaube, dass die Straße dorthin führt."),
        ("es", "¿Dónde está la estación? Necesito un tren a Madrid."),
        ("es", "Tiene la palabra la Sra. García."),
        ("fr", "Est-ce que l'Italie est membre de l'ONU\u00a0?"),
        ("fr", "Où est la gare\u00a0? Je cherche un train."),
        ("fr", "Je donne la parole à M. Dupont."),
        ("it", "L'Italia fa parte dell'Unione europea."),
        ("nl", "IJsland is koud. Waar is het station?"),
        ("nl", "'s Avonds is het koud."),
        ("pt", "Preciso de um comboio para Lisboa."),
        ("ru", "Где находится вокзал? Мне нужен поезд в Москву."),
    ],
)
def test_other_languages(lang, expected):
    bare = expected.lower().translate(dict.fromkeys(map(ord, ",.?¿\u00a0")))
    assert restore(bare, lang=lang) == expected
