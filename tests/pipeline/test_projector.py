import warnings

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin, Span

from spacy_truecase.pipeline.annotations import copy_annotations
from spacy_truecase.pipeline.projector import project

from ..helpers import ROOT, pipeline, texts

TEXT = "well we met mr okafor in lisbon it was raining"


@pytest.fixture(scope="module")
def keeper():
    return pipeline("punct_restorer", model="en", rebuild=True, retokenize=False)


@pytest.mark.slow
def test_a_real_pipelines_work_comes_back(english):
    english.add_pipe("punct_restorer", first=True, config={"rebuild": True})
    english.add_pipe("span_ruler").add_patterns(
        [{"label": "X", "pattern": [{"ORTH": "Mr."}, {"ORTH": "Okafor"}]}]
    )
    rebuilt = english(TEXT)
    english.add_pipe("source_projector")
    doc = english(TEXT)
    assert (doc.text, [t.text for t in doc]) == (TEXT, TEXT.split())
    assert [(e.text, e.label_, e._.restored_text) for e in doc.ents] == [
        (e.text.lower(), e.label_, e.text) for e in rebuilt.ents
    ]
    assert {name: [s.text for s in group] for name, group in doc.spans.items()} == {
        "ruler": ["mr okafor"]
    }
    assert [s.text for s in doc.sents] == ["well we met mr okafor in lisbon", "it was raining"]
    words = [token for token in rebuilt if not token.is_punct]
    assert [(t.tag_, t.lemma_, t.dep_, str(t.morph), t.head._.source_offsets) for t in doc] == [
        (t.tag_, t.lemma_, t.dep_, str(t.morph), t.head._.source_offsets) for t in words
    ]
    assert (doc._.restored_text, len(doc.tensor)) == (rebuilt.text, len(doc))
    assert doc[:5]._.restored_text == "Well, we met Mr. Okafor"


def test_spans_widen_to_whole_tokens(rebuilder):
    doc = rebuilder(Doc(rebuilder.vocab, ["we", "love", "new york", "jean-paul"]))
    tokens = {token.text: token.i for token in doc}
    doc.ents = [
        Span(doc, tokens[text], tokens[text] + 1, text) for text in ("York", "Jean", "Paul", ".")
    ]
    projected = project(doc)
    assert [(e.text, e.label_) for e in projected.ents] == [
        ("new york", "York"),
        ("jean-paul", "Jean"),
    ]
    assert projected.text == "we love new york jean-paul "


@pytest.mark.slow
@settings(max_examples=60)
@given(
    words=st.lists(st.sampled_from([*TEXT.split(), "a-b", "do", "n't"]), min_size=1), data=st.data()
)
def test_any_parse_comes_back_as_a_tree(rebuilder, words, data):
    spaces = data.draw(st.lists(st.booleans(), min_size=len(words), max_size=len(words)))
    doc = rebuilder(Doc(rebuilder.vocab, words, spaces))
    order = data.draw(st.permutations(range(len(doc))))
    for rank, i in enumerate(order):
        doc[i].head = doc[order[data.draw(st.integers(0, max(rank - 1, 0)))]]
        doc[i].dep_ = "dep" if rank else "ROOT"
    projected = project(doc)
    assert [token.text for token in projected] == words
    for token in projected:
        for _ in words:
            token = token.head
        assert (token.head, token.dep_) == (token, "ROOT")


def test_crossing_arcs_make_no_cycle():
    old = Doc(spacy.blank("en").vocab, list("abcdefghi"))
    for i, head in [(3, 3), (1, 3), (6, 3), (2, 6), (4, 3), (5, 3), (8, 2), (7, 3), (0, 3)]:
        old[i].head, old[i].dep_ = old[head], "ROOT" if i == head else "dep"
    new = Doc(old.vocab, ["ab", "c", "def", "ghi"])
    copy_annotations(old, new, [range(i, i + 1) for i in (0, 0, 1, 2, 2, 2, 3, 3, 3)])
    assert [token.head.i for token in new] == [2, 3, 2, 2]


@pytest.mark.slow
@settings(max_examples=60)
@given(text=texts)
def test_tokens_are_kept_and_come_back(keeper, text):
    source = keeper.make_doc(text)
    expected = [(t.idx, t.idx + len(t)) for t in source]
    doc = keeper(source)
    assert (
        doc.text
        == doc._.restored_text
        == doc[:]._.restored_text + doc[-1:].text_with_ws[len(doc[-1:].text) :]
    )
    assert [pair for t in doc if (pair := t._.source_offsets)[0] < pair[1]] == expected
    projected = project(doc)
    assert (projected.text, [t._.source_offsets for t in projected]) == (text, expected)


def merged(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    return doc


def through_docbin(doc, **settings):
    data = DocBin(docs=[doc], **settings).to_bytes()
    return next(DocBin(**settings).from_bytes(data).get_docs(doc.vocab))


KEEP = [Doc.copy, merged, lambda doc: through_docbin(doc, store_user_data=True)]
LOSE = [
    through_docbin,
    lambda doc: Doc(doc.vocab).from_json(doc.to_json()),
    lambda doc: Doc.from_docs([doc, doc.copy()]),
    lambda doc: doc[1:].as_doc(),
    lambda doc: doc[1:].as_doc(copy_user_data=True),
]


@pytest.mark.slow
@settings(max_examples=40)
@given(text=texts, steps=st.lists(st.sampled_from(KEEP), max_size=2), loss=st.sampled_from(LOSE))
def test_offsets_are_right_or_refused(rebuilder, text, steps, loss):
    doc = rebuilder(f"yes we do {text}\n\nthank you")
    source = doc._.source_text
    for step in steps:
        doc = step(doc)
    assert source[slice(*doc[-3:-1]._.source_offsets)] == "thank you"
    with warnings.catch_warnings(action="ignore"):
        damaged = loss(doc)
    with pytest.raises(ValueError, match="source_projector"):
        _ = damaged[-1]._.source_offsets


def test_a_doc_that_lost_its_source_can_be_a_new_one(rebuilder, truecaser):
    doc = truecaser(through_docbin(rebuilder(TEXT)))
    assert doc._.source_text == doc.text


def test_a_tokenizer_that_changes_the_text():
    nlp = pipeline("punct_restorer", model="en", rebuild=True)
    nlp.tokenizer = lambda text: Doc(nlp.vocab, text.replace(".", "").split())
    with pytest.raises(ValueError, match="Set `retokenize` to false"):
        nlp(TEXT)
    nlp.get_pipe("punct_restorer").retokenize = False
    assert nlp("thank you").text == "Thank you. "


@pytest.mark.slow
def test_an_ner_trains_and_is_scored_behind_a_restorer(tmp_path):
    doc = spacy.blank("en")(TEXT)
    doc.ents = [Span(doc, 3, 5, "PERSON"), Span(doc, 6, 7, "GPE")]
    DocBin(docs=[doc]).to_disk(data := tmp_path / "a.spacy")
    overrides = {"paths.train": str(data), "paths.dev": str(data), "training.max_steps": 30}
    train(ROOT / "configs/ner.cfg", tmp_path, overrides=overrides | {"training.eval_frequency": 30})
    assert evaluate(str(tmp_path / "model-last"), data)["ents_f"] == 1
    nlp = spacy.load(tmp_path / "model-last")
    assert [ent._.restored_text for ent in nlp(TEXT).ents] == ["Mr. Okafor", "Lisbon"]
