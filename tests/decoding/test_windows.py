"""The model reads no more than it must, on no more threads than there are cores."""

import os

import loky
import pytest
import spacy

from spacy_truecase import restore, restore_many
from spacy_truecase.decoding import windows


def test_a_row_that_repeats_is_read_once(script):
    model = script()
    found = list(restore_many(["yes we did", "no we did not"] * 20))
    assert found == ["Yes we did.", "No we did not."] * 20
    assert len(model.passages) == 2


def test_a_doc_that_repeats_is_read_once(script):
    model, nlp = script(), spacy.blank("en")
    nlp.add_pipe("punct_restorer").model = model
    found = [doc._.restored_text for doc in nlp.pipe(["yes we did", "no we did not"] * 20)]
    assert found == ["Yes we did.", "No we did not."] * 20
    assert len(model.passages) == 2


def test_what_is_left_as_it_is_is_not_read(script):
    model, text = script(), "今天天气很好我们去公园" * 50
    with pytest.warns(UserWarning, match="left as it is"):
        assert restore(text) == text
    assert not model.passages


def test_threads_follow_the_quota_and_not_the_host(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(windows.multiprocessing, "parent_process", lambda: None)
    monkeypatch.setattr(os, "cpu_count", lambda: 32)
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    assert windows.default_threads() == 2
