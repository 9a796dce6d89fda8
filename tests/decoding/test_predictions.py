import numpy as np
import pytest

from spacy_truecase.decoding.predictions import predict
from spacy_truecase.decoding.windows import predict_in_windows
from spacy_truecase.text.passages import Reading

from ..helpers import passage

pytestmark = pytest.mark.slow  # they train a small model first


@pytest.mark.parametrize("length", [1, 160, 161, 5000])
def test_windows_give_each_word_one_result(tiny, length):
    words = [f"w{i}" for i in range(length)]
    passages = [Reading(passage(" ".join(words)), range(length)), Reading(passage("yes"), range(1))]
    long, short = predict_in_windows(tiny.get_pipe("punct_restorer").model, passages)
    assert [form.lower() for form in long.forms] == words
    assert {len(part) for part in long} == {length}
    assert {len(part) for part in short} == {1}


def test_a_bias_moves_choices_but_not_probabilities(tiny, monkeypatch):
    model, X = tiny.get_pipe("punct_restorer").model, [passage("they took a tram")]
    (plain,) = predict(model, X)
    monkeypatch.setattr(model, "bias", {"?": 99.0, "capital": 99.0})
    (biased,) = predict(model, X)
    assert {model.scheme.labels[i].mark for i in biased.path_scores.argmax(axis=1)} == {"?"}
    assert not any(form.islower() for form in biased.forms)
    np.testing.assert_array_equal(biased.mark_probs, plain.mark_probs)
