import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from spacy.cli.train import train

from spacy_truecase.models.characters import model as characters
from spacy_truecase.models.characters import network_torch
from spacy_truecase.models.layers.params import get_params
from spacy_truecase.training.batcher import create_batcher_v1

from ..helpers import (
    ROOT,
    annotations,
    assert_gradients,
    assert_only_edits,
    clean_examples,
    learn,
    pipeline,
    texts,
    train_model,
    training_passages,
)

pytestmark = pytest.mark.slow
SMALL = {"@architectures": characters.NAME, "embed_width": 16, "filters": 16, "width": 24}
TEXT = "Ada's iPhone rang at NASA.\nWas it McCoy, or José?"
VARIANTS = [{}, {"crf": False}, {"cnn": False, "crf": False}, {"window": 4}]


@pytest.fixture(scope="module")
def learned():
    return train_model(TEXT, {**SMALL, "depth": 1}, factory="truecaser", steps=90)


@pytest.fixture(scope="module")
def bundled():
    return pipeline("truecaser", model={"name": "en_char"})


def lesson(**switches):
    model = {**SMALL, "recurrent_dropout": 0.0, **switches}
    nlp = train_model(TEXT, model, factory="truecaser", steps=1)
    return nlp.get_pipe("truecaser").model, training_passages(nlp, TEXT)


def test_it_overfits_and_reloads(learned, tmp_path):
    learned.to_disk(tmp_path)
    for line in TEXT.split("\n"):
        doc = learned(line.lower())
        assert doc._.restored_text == line
        assert annotations(spacy.load(tmp_path)(line.lower())) == annotations(doc)


def test_tokenised_and_decomposed_text_reads_the_same(learned):
    assert learned("ada 's iphone rang at nasa .")._.restored_text == "Ada 's iPhone rang at NASA ."
    assert learned("was it mccoy, or jose\u0301?")._.restored_text == "Was it McCoy, or Jose\u0301?"


def test_a_bias_moves_capitals(learned, monkeypatch):
    monkeypatch.setattr(learned.get_pipe("truecaser").model, "bias", {"capital": -100.0})
    assert learned("was it mccoy, or josé?")._.restored_text == "Was it mccoy, or josé?"


@pytest.mark.parametrize("switches", VARIANTS, ids=str)
def test_scoring_agrees_with_torch_and_ignores_batch_mates(switches):
    model, X = lesson(**switches)
    params, batch = get_params(model), model.alphabet.read(X)
    assert ("crf" in params, "conv_W" in params) == tuple(
        switches.get(k, True) for k in ("crf", "cnn")
    )
    found = model.score(X).emissions
    np.testing.assert_allclose(found, network_torch.forward(params, batch)[0], atol=1e-5)
    alone = [model.score([passage]).emissions for passage in X]
    np.testing.assert_allclose(found, np.concatenate(alone), atol=1e-5)


@pytest.mark.parametrize("switches", VARIANTS[:3], ids=str)
def test_every_gradient_against_finite_differences(switches):
    model, X = lesson(**switches)
    for name, value in get_params(model).items():
        model.set_param(name, value.astype("float64"))
        model.set_grad(name, np.zeros(value.shape))
    learn(model, X)
    gradients = {name: model.get_grad(name).copy() for name in model.param_names}
    assert_gradients(model, gradients, X)


def test_recurrent_dropout_drops_recurrent_weights():
    model, X = lesson()
    batch = model.alphabet.read(X)
    scores, backprop = network_torch.forward(get_params(model), batch, recurrent_dropout=0.25)
    gradients = backprop(np.ones_like(scores))
    assert (gradients["lstm1_U"] == 0).mean() == pytest.approx(0.25, abs=0.03)
    assert gradients["lstm1_W"].all()


def test_the_bundled_weights(bundled):
    text = "The river flows through France and Germany."
    assert bundled(text.lower())._.restored_text == text
    assert bundled("see https://a.b/c in paris")._.restored_text == "See https://a.b/c in Paris"
    spoken = "Yeah, I think so. We talked about it on Monday, and I'm not sure."
    assert bundled(spoken.lower())._.restored_text == spoken
    sizes = {"embed_width": 64, "filters": 32, "window": 5, "width": 150, "depth": 2}
    assert sizes.items() <= bundled.get_pipe("truecaser").model.settings.items()


@settings(max_examples=60)
@given(texts)
def test_only_case_changes(bundled, text):
    doc = bundled(text)
    assert_only_edits(text, doc._.restored_text, marks="")
    assert all(0 <= token._.case_prob <= 1 for token in doc)


def test_it_cannot_punctuate():
    with pytest.raises(ValueError, match="restores case and no marks"):
        pipeline("punct_restorer", model={"name": "en_char"})
    with pytest.raises(ValueError, match="has no weights yet"):
        pipeline("truecaser", model=SMALL)("a text")


def test_batches_by_count(learned):
    examples = clean_examples(learned, "\n".join("a" * n for n in (5, 1, 6, 2, 9)))
    batches = create_batcher_v1(count=2)(examples)
    assert sorted([len(eg.text) for eg in batch] for batch in batches) == [[1, 2], [5, 6], [9]]


def test_batches_by_characters(learned):
    texts = ["a b c"] * 8 + ["extraordinarily long"] * 2
    batches = create_batcher_v1(size=20, characters=True)(clean_examples(learned, "\n".join(texts)))
    assert sorted([len(eg.text) for eg in batch] for batch in batches) == [[5] * 4] * 2 + [[20]] * 2


@pytest.mark.parametrize("output", [None, "elsewhere"])
def test_the_config_runs_as_typed_and_keeps_its_result(tmp_path, monkeypatch, capsys, output):
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    monkeypatch.chdir(tmp_path)
    train(ROOT / "configs/truecase.cfg", output, overrides={"training.max_steps": 1})
    assert ("saved in training/truecase" in capsys.readouterr().out) == (output is None)
    assert (tmp_path / "training").exists() == (output is None)
    for name in ("model-best", "model-last"):
        nlp = spacy.load(tmp_path / (output or "training/truecase") / name)
        assert nlp("a text")._.restored_text.lower() == "a text"
