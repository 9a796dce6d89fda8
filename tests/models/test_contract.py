"""An architecture from outside the package needs nothing but the contract."""

import numpy as np
import pytest
import spacy
from spacy.util import registry
from thinc.api import Linear, zero_init

from spacy_truecase.models.contract import RestorerModel, Scores, TrainableModel
from spacy_truecase.text.marks import MarkScheme

from ..helpers import (
    annotations,
    clean_examples,
    get_loss,
    pipeline,
    train_model,
    training_passages,
)

TEXT = "Ada rang NASA, twice. Did McCoy answer?"
BARE = "ada rang nasa twice did mccoy answer"


class Toy(TrainableModel):
    """It scores each word by itself, with a thinc layer over a table of the words it has met."""

    words = ()

    def build(self, text):
        self.words = sorted({w.strip(",.?") for t in text.texts for w in t.lower().split()})
        self.layers[0].initialize(self.read([]), np.zeros((0, sum(self.chains.values())), "f"))

    def read(self, passages):
        rows = [[word == own for own in self.words] for p in passages for word in p.words]
        return self.settings["gain"] * np.array(rows, "float32").reshape(-1, len(self.words))

    def score(self, passages):
        return Scores(self.layers[0].predict(self.read(passages)))

    def score_for_update(self, passages, dropout):
        emissions, backprop = self.layers[0].begin_update(self.read(passages))
        return Scores(emissions), lambda gradient: backprop(gradient.emissions)

    def get_tables(self):
        return {"words": self.words}

    def set_tables(self, tables):
        self.words = tables["words"]


@registry.architectures("tests.Toy.v1")
def build_toy(gain: float):
    layers = [Linear(init_W=zero_init)]
    return Toy("tests.Toy.v1", {"gain": gain}, MarkScheme([",", ".", "?"]), layers=layers)


@pytest.fixture(scope="module")
def toy():
    return train_model(TEXT, {"@architectures": "tests.Toy.v1", "gain": 20}, steps=30)


@pytest.mark.slow
def test_a_toy_trains_saves_and_loads(toy, tmp_path):
    assert toy(BARE)._.restored_text == TEXT
    toy.to_disk(tmp_path)
    assert annotations(spacy.load(tmp_path)(BARE)) == annotations(toy(BARE))
    other = pipeline("truecaser", terms=["aDa"])
    other.get_pipe("truecaser").from_disk(tmp_path / "punct_restorer")
    assert other(BARE)._.restored_text == "aDa rang NASA twice did McCoy answer"


@pytest.mark.slow
def test_an_architecture_that_is_not_registered_is_named(toy, monkeypatch):
    component = toy.get_pipe("punct_restorer")
    monkeypatch.setattr(component.model, "name", "tests.Gone.v1")
    with pytest.raises(ValueError, match=r"unknown architecture 'tests\.Gone\.v1'"):
        component.from_bytes(component.to_bytes())


@pytest.mark.slow
def test_the_backprop_is_real_outside_training_too(tiny):
    nlp = pipeline("punct_restorer", model="en")
    model = nlp.get_pipe("punct_restorer").from_bytes(tiny.pipeline[0][1].to_bytes()).model
    passages = training_passages(nlp, "We met in Rome.")
    scores, backprop = model(passages, is_train=False)
    assert backprop(get_loss(model, passages, scores)[1]) == []
    assert model.get_grad("lstm0_W").any()


@pytest.mark.slow
def test_crfsuite_says_by_its_type_that_it_takes_no_update():
    nlp = train_model(TEXT, {"@architectures": "spacy-truecase.CRFsuite.v1"}, steps=0)
    model, before = nlp.get_pipe("punct_restorer").model, nlp.to_bytes()
    assert isinstance(model, RestorerModel)
    assert not isinstance(model, TrainableModel)
    assert nlp.update(clean_examples(nlp, TEXT)) == {"punct_restorer": 0.0}
    assert nlp.to_bytes() == before
