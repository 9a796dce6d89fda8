import numpy as np
import pytest
from spacy_truecase.decoding.restorer import Restorer

from spacy_truecase.decoding.options import Options
from spacy_truecase.models.contract import Scores
from spacy_truecase.text.edits import Edits
from spacy_truecase.text.marks import Label
from spacy_truecase.text.stretches import Context


@pytest.fixture
def edit(tiny, monkeypatch):
    """The model gives a comma after "home" odds of two to one against a stop."""
    model = tiny.get_pipe("punct_restorer").model
    first = model.chains["case"]
    comma, stop = (first + model.scheme.labels.index(Label(False, mark)) for mark in ",.")

    def score(passages):
        home = np.array([word == "home" for passage in passages for word in passage.words])
        emissions = np.zeros((len(home), sum(model.chains.values())), "float32")
        emissions[:, 0], emissions[~home, first] = 20, 20
        emissions[home, comma], emissions[home, stop] = 20 + np.log(2), 20
        return Scores(emissions)

    monkeypatch.setattr(model, "score", score)

    def edit(text, bias=1.0, context=None):
        monkeypatch.setattr(model, "bias", {"message": bias})
        return Restorer("en", Options())(model, [Edits.blank(text)], [context or Context()])[0]

    return edit


@pytest.mark.parametrize(("size", "mark"), [(6, "."), (20, "."), (25, "."), (28, ","), (200, ",")])
def test_the_bias_fades_with_length(edit, size, mark):
    assert edit("we went home" + " on" * (size - 3)).after[2] == mark


def test_it_moves_the_choice_and_not_the_probability(edit):
    plain, swayed = (edit("we went home it rained", bias) for bias in (0.0, 1.0))
    assert plain.restored_text().startswith("We went home, it")
    assert swayed.restored_text().startswith("We went home. It")
    assert (plain.mark_probs[2], swayed.mark_probs[2]) == pytest.approx((2 / 3, 1 / 3), abs=1e-4)


def test_each_paragraph_is_a_message(edit):
    after = edit("we went home it rained\n\nwe went home" + " on" * 50).after
    assert (after[2], after[7]) == (".", ",")


@pytest.mark.parametrize("context", [Context(cut_start=True), Context(cut_end=True)])
def test_a_part_of_a_longer_text_is_no_message(edit, context):
    assert edit("we went home it rained", context=context).after[2] == ","


def test_a_writer_who_types_stops_gets_no_help(edit):
    assert edit("we went home it rained. so sad").after[2] == ","
    assert edit("we went home it rained.").after[2] == "."
