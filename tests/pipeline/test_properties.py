"""The product's first promise, over arbitrary Unicode."""

import pytest
import spacy
from hypothesis import example, given, settings
from spacy.tokens import Doc, DocBin

import spacy_truecase
from spacy_truecase.text.gaps import read_gap
from spacy_truecase.text.scripts import UNSPACED

from ..helpers import annotations, assert_only_edits, pipeline, same_letter, texts

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def both():
    nlp = pipeline("punct_restorer", model="en", rebuild=True, recase=False)
    nlp.add_pipe("truecaser", config={"rebuild": True, "overwrite": True, "terms": ["aDa iN"]})
    return nlp


@pytest.fixture(scope="module")
def reloaded(rebuilder, tmp_path_factory):
    path = tmp_path_factory.mktemp("pipeline")
    rebuilder.to_disk(path)
    return spacy.load(path)


@given(text=texts)
def test_the_truecaser_changes_only_case(truecaser, text):
    assert_only_edits(text, truecaser(text)._.restored_text, marks="")


@given(text=texts)
@example(text="0\x00")
def test_only_case_changes_and_marks_are_added(restorer, text):
    doc = restorer(text)
    restored = doc._.restored_text
    assert_only_edits(text, restored)
    assert doc.text == text
    assert spacy_truecase.restore(text, model="en") == restored
    parts = (t._.punct_before + t._.truecase + t._.punct_after + t.whitespace_ for t in doc)
    assert "".join(parts) == restored or UNSPACED.search(text)  # there a token may hold a mark
    assert all(0 <= t._.case_prob <= 1 and 0 <= t._.punct_prob <= 1 for t in doc)


@given(text=texts)
def test_marks_are_never_doubled(restorer, text):
    doc = restorer(text)
    for token in doc:
        if mark := token._.punct_after:
            end = token.idx + len(token)
            assert not text[end:].lstrip(" ").startswith(tuple(",?!;:"))
            assert not read_gap(text[end - 1]).has_mark or (text[end - 1] == "." and mark != ".")


@given(text=texts)
def test_offsets_lead_back_to_the_source(both, text):
    doc = both(text)
    assert (doc._.source_text, doc._.restored_text) == (text, doc.text)
    assert_only_edits(text, doc.text)
    position = 0
    for token in doc:
        start, end = token._.source_offsets
        assert start == position
        assert_only_edits(text[start:end], token.text)
        assert token._.truecase == token.text
        position = end + len(token.whitespace_)
        if end - start == len(token):
            assert all(map(same_letter, text[start:end], token.text))
    assert position == len(text)


@settings(max_examples=60)
@given(text=texts)
def test_saving_changes_no_result(rebuilder, reloaded, text):
    doc = rebuilder(text)
    expected = annotations(doc)
    assert annotations(reloaded(text)) == expected
    assert annotations(Doc(rebuilder.vocab).from_bytes(doc.to_bytes())) == expected
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (copy,) = DocBin(store_user_data=True).from_bytes(data).get_docs(reloaded.vocab)
    assert annotations(copy) == expected
