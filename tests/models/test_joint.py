import os
import subprocess
import sys
from collections import Counter
from copy import deepcopy

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file

from spacy_truecase.models.joint import model as joint
from spacy_truecase.models.joint import network, network_torch
from spacy_truecase.models.joint.features import CountDropout, FeatureSet, Featurizer
from spacy_truecase.models.joint.lexicon import UNCOUNTED, count_texts, hash_word
from spacy_truecase.models.joint.pieces import Pieces, learn_pieces, load_embeddings
from spacy_truecase.models.layers import lstm
from spacy_truecase.models.layers.graph import add_layout, run_sequences
from spacy_truecase.models.layers.graph_cache import open_graph
from spacy_truecase.models.layers.padding import pad
from spacy_truecase.models.pretrained import build_pretrained_v1
from spacy_truecase.models.storage import model_from_bytes, model_to_bytes
from spacy_truecase.text.case import TITLE, case_map

from ..helpers import SAMPLE, assert_gradients, learn, passage, train_tiny, training_passages

EN = case_map("en")


def inputs(model, texts=("anna met mr okafor in lisbon", "yes", "did nasa call unheardofword")):
    batch = model.featurizer([passage(text) for text in texts])
    return {name: model.get_param(name) for name in model.param_names}, batch, pad(batch.lengths)


# The error of int8 grows with a score, and those of impossible labels reach -60.
@pytest.mark.parametrize(("int8", "atol", "rtol"), [(False, 2e-4, 1e-7), (True, 0.3, 0.01)])
def test_scoring_agrees_with_torch(restorer, int8, atol, rtol):
    params, batch, padding = inputs(restorer.get_pipe("punct_restorer").model)
    expected, _ = network_torch.forward(params, batch, padding)
    session = open_graph(lambda graph: network.add_network(graph, params, int8=int8))
    found = network.forward(session, params.get, batch, int8=int8)
    np.testing.assert_allclose(found, expected, atol=atol, rtol=rtol)


def test_int8_scores_are_the_same_in_any_batch_and_after_saving(restorer):
    model = restorer.get_pipe("punct_restorer").model
    passages = list(map(passage, SAMPLE.read_text(encoding="utf8").lower().split(". ")))
    together = model.score(passages).emissions
    assert model.int8
    for copy in (model, deepcopy(model), model_from_bytes(model_to_bytes(model), origin="")):
        alone = [copy.score([own]).emissions for own in passages]
        np.testing.assert_array_equal(np.concatenate(alone), together)


def test_scores_follow_a_change_of_weights():
    model, passages = build_pretrained_v1(), [passage("we flew to paris")]
    before = model.score(passages).emissions
    model.set_param("output_b", model.get_param("output_b") + 1)
    np.testing.assert_allclose(model.score(passages).emissions, before + 1, atol=1e-5)


@pytest.mark.slow
def test_the_runtime_keeps_no_telemetry(tmp_path):
    env = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_"))}
    code = "import os, spacy_truecase as s; s.restore('hi', model='en'); print(os.environ[%r])"
    command = [sys.executable, "-c", code % "ORT_DISABLE_TELEMETRY"]
    assert subprocess.check_output(command, env=env | {"HOME": str(tmp_path)}).strip() == b"1"
    assert not list(tmp_path.iterdir())  # it would save an identifier there


@pytest.mark.parametrize("count", [1, 12])
@pytest.mark.slow
def test_the_bilstm_is_torchs_on_each_unpadded_passage(tiny, count):
    texts = ["word " * (1 + 5 * i % 7) for i in range(1, count + 1)]
    params, batch, _ = inputs(tiny.get_pipe("punct_restorer").model, texts)
    W, U, b = (params[f"lstm0_{part}"] for part in "WUb")
    reference = torch.nn.LSTM(32, 32, bidirectional=True)
    state = {}
    for i, suffix in enumerate(["l0", "l0_reverse"]):
        values = {"weight_ih": W[i].T, "weight_hh": U[i].T, "bias_ih": b[i], "bias_hh": 0 * b[i]}
        state |= {f"{name}_{suffix}": torch.tensor(value) for name, value in values.items()}
    reference.load_state_dict(state)
    x = torch.randn(len(batch.types), 32)
    expected = torch.cat([reference(part)[0] for part in x.split(batch.lengths.tolist())])
    layers = open_graph(lambda g: add_layout(g) or lstm.bilstm(g, params, g.input("x")))
    found = run_sequences(layers, {"x": x.numpy()}, batch.lengths.tolist())
    np.testing.assert_allclose(found, expected.detach().numpy(), atol=1e-5)


@pytest.mark.slow
def test_every_gradient_against_finite_differences(monkeypatch):
    monkeypatch.setattr(joint, "_COUNT_DROPOUT", 0.0)
    text = SAMPLE.read_text(encoding="utf8")
    nlp = train_tiny(text, steps=2, depth=2, leading_marks=["¿"])
    model = nlp.get_pipe("punct_restorer").model
    passages = training_passages(nlp, text)
    for name in model.param_names:
        model.set_param(name, model.get_param(name).astype("float64"))
    learn(model, passages)
    gradients = {name: model.get_grad(name).copy() for name in model.grad_names}
    ((rows, d_rows),) = model.row_updates.pending
    gradients["pieces"] = np.zeros_like(model.get_param("pieces"))
    gradients["pieces"][rows] = d_rows
    assert_gradients(model, gradients, passages)


def test_counts_are_documents_away_from_sentence_starts():
    documents = ["Bill paid. Bill saw Bill and Bill.", "The bill for Bill's iPhone, eBay. EBay"]
    lexicon, spellings, frequencies = count_texts([*documents, "on eBay"], EN)
    assert lexicon.words.get(np.array([hash_word("bill")], "uint32")).tolist() == [[1, 2, 0, 0]]
    assert spellings == {"iphone": "iPhone", "ebay": "eBay"}
    assert frequencies["bill"] == 5


def test_an_example_sees_the_counts_of_the_other_documents():
    def features(n_documents, forget=None):
        lexicon, *_ = count_texts(["So in Port Elm"] * n_documents, EN)
        return Featurizer(FeatureSet(), Pieces(["[UNK]"]), lexicon)(
            [passage("port elm")], forget
        ).features

    own = CountDropout(np.array([TITLE, TITLE]), np.array([UNCOUNTED, 3]), 0.0)
    for n in (1, 2, 3):
        assert not np.array_equal(features(n), features(n - 1))
        np.testing.assert_array_equal(features(n, own), features(n - 1))


def test_pieces():
    pieces = Pieces(["[UNK]", "walk", "##ing", "cafe", "'", "s"])
    assert pieces.split("walking", 6) == [1, 2]
    assert pieces.split("café's", 6) == [3, 4, 5]
    assert pieces.split("z", 6) == [0]
    learned = learn_pieces(Counter(the=9, walking=1, talking=1), 100)
    assert {"the", "##ing"} <= set(learned.pieces)


def test_pretrained_embeddings_keep_their_geometry(tmp_path):
    (tmp_path / "vocab.txt").write_text("[PAD]\n[UNK]\ncat\ncats\n##ed\nкот\n", encoding="utf8")
    table = np.random.default_rng(0).normal(size=(6, 8)).astype("float32")
    table[3] = table[2]
    save_file({"embeddings.word_embeddings.weight": table}, tmp_path / "model.safetensors")
    pieces, reduced = load_embeddings(str(tmp_path), ["LATIN"], 3)
    assert pieces.pieces == ["[UNK]", "cat", "cats", "##ed"]
    assert reduced.shape == (4, 3)
    np.testing.assert_allclose(reduced[1], reduced[2], atol=1e-6)
    with pytest.raises(ValueError, match="at least 9 dimensions"):
        load_embeddings(str(tmp_path), ["LATIN"], 9)


def test_telemetry_is_switched_off_even_if_the_host_imported_the_runtime_first(monkeypatch):
    calls = []
    monkeypatch.setattr("onnxruntime.disable_telemetry_events", lambda: calls.append(1))
    open_graph(lambda graph: graph.op("Relu", graph.input("x")))
    assert calls
