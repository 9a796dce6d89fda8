import gc
import shutil
from unittest import mock

import numpy as np
import pytest
import spacy
import srsly
import torch
from hypothesis import given, settings
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_truecase.models.layers.layout import Layout
from spacy_truecase.models.storage import model_from_bytes, model_to_bytes
from spacy_truecase.models.transformer import model as transformer
from spacy_truecase.text.case import LOWER, UPPER, case_map
from spacy_truecase.text.passages import Original, Passage

from ..helpers import (
    ROOT,
    SAMPLE,
    annotations,
    assert_only_edits,
    clean_examples,
    learn,
    passage,
    texts,
    train_model,
)

pytestmark = pytest.mark.slow
TEXT = "Did NASA call today? Yes, they rang Anna's iPhone."
BARE = "did nasa call today yes they rang anna's iphone"


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return {"@architectures": transformer.NAME, "name": str(tiny_encoder)}


@pytest.fixture(scope="module")
def tuned(encoder):
    return train_model(TEXT, encoder, steps=80)


def test_it_overfits_and_reloads_without_the_encoders_folder(tuned, tmp_path):
    assert tuned(BARE)._.restored_text == TEXT
    tuned.to_disk(tmp_path)
    copy = spacy.load(tmp_path, config={"components.punct_restorer.model.name": "gone"})
    assert annotations(copy(BARE)) == annotations(tuned(BARE))


def test_as_a_truecaser(encoder):
    nlp = train_model(TEXT, encoder, factory="truecaser", steps=60)
    assert nlp(TEXT.lower())._.restored_text == TEXT


def test_the_encoder_gets_the_true_gradient(encoder):
    model = train_model(TEXT, encoder, steps=3).get_pipe("punct_restorer").model
    X = [
        passage("a bc d")._replace(original=Original(["A", "bc", "d"], [" ", ", ", " ", ". "])),
        passage("e")._replace(original=Original(["e"], [" ", "? "])),
    ]
    module = transformer.find_transformer(model).transformer
    learn(model, X)
    assert module.get_input_embeddings().weight.grad is None
    weight = module.encoder.layer[0].output.dense.weight
    gradient = weight.grad.clone()
    step, losses = 0.01 * gradient / gradient.norm(), []
    for move in (step, -2 * step):
        weight.data += move
        losses.append(learn(model, X))
    assert (losses[0] - losses[1]) / 2 == pytest.approx(float((gradient * step).sum()), rel=0.05)


def test_updates_leave_no_tensors_behind(encoder):
    nlp = train_model(TEXT, encoder, steps=0)
    optimizer, counts = nlp.create_optimizer(), []
    for _ in range(3):
        nlp.update(clean_examples(nlp, TEXT), sgd=optimizer)
        gc.collect()
        counts.append(sum(type(item) is torch.Tensor for item in gc.get_objects()))
    assert counts[2] == counts[1]


def test_what_the_encoder_reads():
    passage = Passage(["us", "made", "it 's"], ["\n\n", "-", ",  \n", " "], [UPPER, LOWER, LOWER])
    tokens, spaces, is_word = Layout().spell(passage, case_map("en"))
    doc = Doc(Vocab(), tokens, spaces)
    assert doc.text == "|| US-made, | it's "
    assert [doc[i].text for i in np.flatnonzero(is_word)] == ["US", "made", "it's"]


def test_a_window_of_more_pieces_than_the_encoder_takes(tuned):
    doc = tuned.make_doc(" ".join(["today"] * 190))
    (states,) = tuned.get_pipe("punct_restorer").model.layers[0].predict([doc])
    assert states.any(axis=1).tolist() == [True] * 190


def test_no_pickle_is_loaded(tuned, encoder, tmp_path):
    model = tuned.get_pipe("punct_restorer").model
    node = transformer.find_transformer(model)
    shutil.copytree(encoder["name"], tmp_path, dirs_exist_ok=True)
    (tmp_path / "model.safetensors").unlink()
    torch.save(node.transformer.state_dict(), tmp_path / "pytorch_model.bin")
    with pytest.raises(OSError, match="in safetensors"):
        train_model(TEXT, {**encoder, "name": str(tmp_path)}, steps=0)

    (shim,) = node.layers[0].shims
    message = srsly.msgpack_loads(shim.to_bytes())
    message["state"] = (tmp_path / "pytorch_model.bin").read_bytes()
    with mock.patch.object(shim, "to_bytes", lambda: srsly.msgpack_dumps(message)):
        data = model_to_bytes(model)
    with pytest.raises(ValueError, match="holds a pickle"):
        model_from_bytes(data, origin="The file")


@settings(max_examples=40)
@given(texts)
def test_only_case_and_marks_change(tuned, text):
    assert_only_edits(text, tuned(text)._.restored_text)


def test_a_missing_encoder(encoder, tmp_path):
    with pytest.raises(OSError, match="Cannot load the encoder"):
        train_model(TEXT, {**encoder, "name": str(tmp_path)}, steps=0)


def test_the_config_trains_and_resumes(encoder, tmp_path):
    overrides = {
        "paths.train": str(SAMPLE),
        "paths.dev": str(SAMPLE),
        "paths.encoder": encoder["name"],
        "paths.checkpoint": str(tmp_path / "run.checkpoint"),
        "training.before_update.every": 2,
        "components.punct_restorer.model.bfloat16": True,
    }
    for steps in (2, 3):
        overrides["training.max_steps"] = steps
        train(ROOT / "configs/transformer.cfg", tmp_path, overrides=overrides)
    nlp = spacy.load(tmp_path / "model-last")
    assert nlp.config["training"]["optimizer"]["learn_rate"]["done"] == 2
    assert nlp.get_pipe("punct_restorer").model.get_param("output_W").any()
