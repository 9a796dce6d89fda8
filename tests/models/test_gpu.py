"""The code for a GPU, on a stand-in for CuPy. Torch's own tensors stay on the CPU here."""

import numpy as np
import pytest
import spacy
import torch
from thinc.api import fix_random_seed

from spacy_truecase import restore_many
from spacy_truecase.training.optimizer import create_muon_v1

from ..cupy_stand_in import DeviceArray, DeviceOps, on_device
from ..helpers import TINY, clean_examples, pipeline

pytestmark = pytest.mark.slow
TEXT = "Did NASA call today? Yes, they rang Anna."


def test_the_stand_in_is_strict():
    array = DeviceOps.xp.ones(2)
    mixes = [np.asarray, np.ones(2).__add__, lambda x: DeviceOps.xp.stack([x, np.ones(2)])]
    for mix in mixes:
        with pytest.raises(TypeError):
            mix(array)


@pytest.mark.parametrize("kind", ["Joint", "Characters", "Adapter"])
def test_it_trains_and_runs_on_the_device_and_loads_on_a_cpu(kind, request, tmp_path):
    model = {**TINY} if kind == "Joint" else {}
    model["@architectures"] = f"spacy-truecase.{kind}.v1"
    if kind == "Adapter":
        model["name"] = str(request.getfixturevalue("tiny_encoder"))
    elif kind == "Characters":
        model |= {"width": 32, "depth": 1}
    fix_random_seed(0)
    with on_device():
        nlp = pipeline("truecaser", model=model)
        examples = clean_examples(nlp, TEXT) * 4
        optimizer = nlp.initialize(lambda: examples, sgd=create_muon_v1(learn_rate=0.01))
        losses = [nlp.update(examples, sgd=optimizer)["truecaser"] for _ in range(15)]
        own = nlp.get_pipe("truecaser").model
        params = [own.get_param(name) for name in own.param_names]
        DeviceArray.downloads = 0
        doc = nlp(TEXT.lower())
        assert 0 < DeviceArray.downloads < sum(param.size for param in params) / 10
        nlp.to_disk(tmp_path)
        assert spacy.load(tmp_path)(TEXT.lower())._.restored_text == doc._.restored_text
    assert all(isinstance(param, DeviceArray) for param in params)
    assert losses[-1] < losses[0] * 0.7
    probs = [[t._.case_prob for t in own] for own in (doc, spacy.load(tmp_path)(TEXT.lower()))]
    np.testing.assert_allclose(*probs, atol=1e-4)


def test_the_calls_of_a_step_do_not_grow_with_its_text():
    counts = []
    with on_device():
        nlp = pipeline("truecaser", model={"@architectures": "spacy-truecase.Characters.v1"})
        optimizer = nlp.initialize(lambda: clean_examples(nlp, TEXT))
        for text in (TEXT, TEXT, " ".join([TEXT] * 5)):
            DeviceArray.calls = 0
            nlp.update(clean_examples(nlp, text), sgd=False)
            counts.append(DeviceArray.calls)
        nlp.get_pipe("truecaser").finish_update(optimizer)
    assert counts[1] == counts[2] < 60


def test_scoring_records_no_gradient_and_trains_no_layer(monkeypatch):
    seen, lstm = [], torch.lstm

    def spy(x, state, weights, biased, depth, dropout, training, *rest):
        seen.append(training or x.requires_grad or any(own.requires_grad for own in weights))
        return lstm(x, state, weights, biased, depth, dropout, training, *rest)

    monkeypatch.setattr(torch, "lstm", spy)
    with on_device():
        pipeline("truecaser", model="en_char")(TEXT)
    assert seen == [False] * 4


@pytest.mark.parametrize("name", ["en", "en_char", "en_trf"])
def test_with_a_cpu_build_of_torch_it_scores_on_the_host(name):
    with on_device(torch_has_gpu=False):
        nlp = pipeline("truecaser", model=name)
        assert nlp("we flew to france")._.restored_text == "We flew to France"
        with pytest.raises(ValueError, match="CUDA build"):
            nlp.update(clean_examples(nlp, TEXT))


def test_no_worker_is_forked_from_a_gpu(script):
    with on_device(), pytest.raises(ValueError, match="Leave `n_process` at 1"):
        restore_many(["a"], n_process=2)
