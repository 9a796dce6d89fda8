"""The adapters in the wheel, on their real encoders.

A test of `xx_trf` or `en_trf_large` runs only if its encoder is in the Hub's cache.
"""

import numpy as np
import pytest
import spacy

from spacy_truecase import Stream, restore, restore_many, restore_transcript
from spacy_truecase.models import downloads
from spacy_truecase.models.adapter import model as adapter
from spacy_truecase.models.pretrained import load_bundled

from ..helpers import annotations, clean_examples, passage, pipeline

pytestmark = pytest.mark.slow


@pytest.fixture
def downloaded(monkeypatch):
    """Skip where the model would download: it knows which revision to look for in the cache."""
    monkeypatch.setattr(
        downloads, "_download", lambda *_: pytest.skip("run: spacy-truecase download MODEL")
    )


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("where is the station i need a train", {}, "Where is the station? I need a train."),
        ("we use zentrodb", {"terms": ["ZentroDB"]}, "We use ZentroDB."),
        pytest.param(
            "we saw Bush, not the bush",
            {"punct": False},
            "We saw Bush, not the bush",
            marks=pytest.mark.xfail(reason="the model's doubt lets the typed name outvote it"),
        ),
        ("i dont know", {"apostrophes": True}, "I don't know."),
    ],
)
def test_english(text, options, expected):
    assert restore(text, model="en_trf", **options) == expected


def test_english_in_every_way_in(run):
    text, expected = "where is the station i need a train", "Where is the station? I need a train."
    stream = Stream(model="en_trf")
    assert stream.feed(text) + stream.flush() == expected
    assert restore_transcript(text.split(), model="en_trf").text == expected
    assert list(restore_many(["yes " * 200, text], model="en_trf"))[1] == expected
    assert run("restore --model en_trf --n-process 2", stdin=text)[:2] == (0, expected)
    assert "100.0" in run("evaluate a.txt --model en_trf", {"a.txt": expected})[1]


@pytest.mark.usefixtures("downloaded")
@pytest.mark.parametrize("model", ["en_trf", "en_trf_large"])
def test_all_that_an_english_adapter_has(model):
    text = "um i dont know a well known singer at the f b i do you"
    right = [f"I don't know a well-known singer at the FBI{end} you?" for end in (". Do", ", do")]
    assert restore(text, model=model, apostrophes=True, rewrite="all") in right
    assert set("!:") < set(
        pipeline("punct_restorer", model=model, marks=",.!:").pipeline[0][1].labels
    )


def test_the_two_passes_agree_and_int8_stays_close():
    model, batch = load_bundled("en_trf"), [passage("where is the station i need a train")]
    model.ensemble, quick = None, model.int8
    rounded = model.score(batch).emissions
    model.int8, model.settings["int8"], model._scorer = False, False, None
    exact = model.score(batch).emissions
    np.testing.assert_allclose(exact, model.score_for_update(batch, 0.0)[0].emissions, atol=2e-3)
    assert quick
    assert 0 < abs(rounded - exact).mean() < 0.3


def test_models_share_a_graph_until_one_is_trained():
    first, second, batch = load_bundled("en_trf"), load_bundled("en_trf"), [passage("yes we did")]
    before = first.score(batch).emissions
    assert first._open_scorer() == second._open_scorer()
    second.set_param("output_b", second.get_param("output_b") + 1)
    assert abs(second.score(batch).emissions - before).mean() > 0.3
    np.testing.assert_array_equal(first.score(batch).emissions, before)


def test_a_saved_default_outlives_the_wheel_and_learns(tmp_path, monkeypatch):
    nlp, text = pipeline("punct_restorer"), "where is the station i need a train"
    expected = annotations(nlp(text))
    nlp.to_disk(tmp_path)
    assert len(nlp.to_bytes()) > 50_000_000
    monkeypatch.setattr(adapter, "WEIGHTS", tmp_path / "gone")
    loaded = spacy.load(tmp_path)
    assert annotations(loaded(text)) == expected
    assert loaded.update(clean_examples(loaded, "Yes, we did."), sgd=False)["punct_restorer"] > 0


def test_it_needs_no_encoder_and_ignores_one():
    nlp = pipeline("punct_restorer", model={"name": "en_trf", "encoder": "roberta"})
    assert nlp("thank you")._.restored_text == "Thank you."


@pytest.mark.usefixtures("downloaded")
@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("de", "Wo ist der Bahnhof? Ich glaube, dass die Straße dorthin führt."),
        ("es", "¿Dónde está la estación? Necesito un tren a Madrid."),
        ("hi", "आप कहाँ रहते हैं? मैं राजधानी में रहता हूँ।"),
        ("ar", "أين تسكن؟ أنا أسكن في العاصمة."),
        ("sw", "Unaishi wapi? Ninaishi katika mji mkuu."),
        ("ru", "Где находится вокзал? Мне нужен поезд в Москву."),
    ],
)
def test_other_languages(lang, expected):
    bare = expected.lower().translate(dict.fromkeys(map(ord, ",.?¿\u00a0؟।")))
    assert restore(bare, lang=lang) == expected
