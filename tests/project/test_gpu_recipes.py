"""The recipes for a GPU, which run on the CPU where there is none."""

import sys
from random import Random

import numpy as np
import pytest
import torch
from spacy.training.initialize import init_nlp
from spacy.util import load_config

from recipes.bundle import read_model
from recipes.gpu import __main__ as recipes
from recipes.gpu.batches import Batcher
from recipes.gpu.network import Network
from recipes.seed_checkpoint import write_checkpoint
from spacy_truecase.data.corpus import create_corpus_v1
from spacy_truecase.data.examples import make_passages
from spacy_truecase.models.layers.params import get_params, set_params
from spacy_truecase.text.passages import Passage

from ..helpers import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the workers are forked"),
]
CONFIG = ROOT / "configs/adapter.cfg"


@pytest.fixture
def text(tmp_path):
    (tmp_path / "a.txt").write_text("We met Ada, and left.\n\n" * 40)
    return tmp_path / "a.txt"


@pytest.fixture
def model(text, tiny_encoder):
    paths = {"paths.train": str(text), "paths.dev": str(text), "paths.encoder": str(tiny_encoder)}
    return init_nlp(load_config(CONFIG, paths)).pipeline[0][1].model


def test_passages_in_one_row_get_the_scores_that_each_has_alone(model, text):
    rng = np.random.default_rng(0)
    set_params(model, {k: rng.normal(0, 0.2, v.shape) for k, v in get_params(model).items()})
    batcher = Batcher(model, create_corpus_v1(text), rows=2, width=128)
    shard = [(text, "We met Ada."), (text, "It rained all day, so we left."), (text, "Did it?")]
    (batch,) = batcher.make(shard, Random(0))
    assert batch.owners.max() == 3

    rng, corpus = Random(0), batcher.corpus
    drawn = (d for _, part in shard for d in corpus.cut(part, text, "en", batcher.scheme, rng))
    passages = list(make_passages(corpus.degrade(drawn, batcher.scheme, rng), model.case))
    rng.shuffle(passages)
    network = Network(model)
    alone = network.split(torch.from_numpy(model.score(passages).emissions))
    tolerance = 0.3 if torch.cuda.is_available() else 0.001  # a GPU scores in bfloat16
    for found, expected in zip(network.score(batch), alone, strict=True):
        assert torch.allclose(found.cpu(), expected.log_softmax(1), atol=tolerance)


@pytest.mark.parametrize("recipe", ["adapt", "distill"])
def test_each_checkpoint_learns_the_text(recipe, model, text, tmp_path, monkeypatch):
    paths = [tmp_path / "small", tmp_path / "large"][: 1 + (recipe == "distill")]
    for path in paths:
        write_checkpoint(path, model)
    stages = {name: stage._replace(steps=60, rate=0.01) for name, stage in recipes.STAGES.items()}
    monkeypatch.setattr(recipes, "STAGES", stages)
    monkeypatch.setattr(recipes, "LESSONS", 10)
    monkeypatch.setattr("recipes.gpu.training._OUTPUT_RATE", 0.01)
    options = ["--rows=4", "--width=64", "--workers=1", *(f"--large={p}" for p in paths[1:])]
    corpora = [f"--paths.train={text}", f"--paths.dev={text}"]
    monkeypatch.setattr(
        sys, "argv", ["gpu", recipe, str(CONFIG), str(paths[0]), *options, *corpora]
    )
    recipes.main()

    def marks(model):
        emissions = model.score([Passage.of("we met ada and left", model.case)]).emissions
        chain = emissions[:, len(model.shapes) :][:, : len(model.scheme.labels)]
        return [model.scheme.labels[label].mark for label in chain.argmax(axis=1)]

    assert marks(model) == [""] * 5
    for path in paths:
        assert marks(read_model(path)) == ["", "", ",", "", "."]
    assert bool(read_model(paths[0]).packed) == (recipe == "distill")
