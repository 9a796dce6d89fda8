"""What earlier releases saved. These files are never regenerated."""

import numpy as np
import pytest
import spacy
import srsly
from spacy.tokens import DocBin

from spacy_truecase.models.joint.features import FeatureSet
from spacy_truecase.models.storage import model_from_bytes
from spacy_truecase.pipeline.projector import project
from spacy_truecase.training.checkpoints import create_resume_v1

from ..helpers import DATA, annotations, pipeline

pytestmark = pytest.mark.slow
SOURCE = "anna met mr okafor in lisbon it was raining so they took a tram"
RESTORED = "Anna met Mr. Okafor in Lisbon. It was raining, so they took a TRAM."


JOINT = DATA / "format-1/pipeline/punct_restorer/model"
formats = pytest.mark.parametrize("version", [f"format-{n}" for n in range(1, 6)])


@formats
def test_a_pipeline(version):
    doc = spacy.load(DATA / version / "pipeline")(SOURCE)
    (saved,) = DocBin().from_disk(DATA / "format-1/docs.spacy").get_docs(doc.vocab)
    assert doc.text == RESTORED
    probs = [[(t._.case_prob, t._.punct_prob) for t in own] for own in (doc, saved)]
    np.testing.assert_allclose(*probs, atol=1e-4)


def test_a_format_1_checkpoint(tmp_path):
    path, nlp = tmp_path / "checkpoint", pipeline("punct_restorer", terms=["TRAM"])
    srsly.write_msgpack(path, {"steps": 7, "models": {"punct_restorer": JOINT.read_bytes()}})
    assert create_resume_v1(path)(nlp)(SOURCE)._.restored_text == RESTORED


def test_a_file_does_not_lean_on_the_present_features(monkeypatch):
    expected = annotations(spacy.load(DATA / "format-1/pipeline")(SOURCE))
    monkeypatch.setattr(FeatureSet.__new__, "__defaults__", (None,) * len(FeatureSet._fields))
    assert annotations(spacy.load(DATA / "format-1/pipeline")(SOURCE)) == expected


def test_a_file_gives_the_order_of_its_labels_and_columns():
    nlp = pipeline("punct_restorer", terms=["TRAM"])
    component = nlp.get_pipe("punct_restorer")
    component.model = model_from_bytes(JOINT.read_bytes(), origin="")
    saved = component.model.to_dict()
    params, words = saved["params"], saved["tables"]["lexicon"]["words"]
    saved["shapes"].reverse()
    saved["scheme"]["labels"][1:] = saved["scheme"]["labels"][:0:-1]
    marks = [0, *range(len(saved["scheme"]["labels"]) - 1, 0, -1)]
    order = [3, 2, 1, 0, *(4 + i for i in marks)]
    params |= {name: params[name][..., order] for name in ("output_W", "output_b")}
    params["case_crf"] = params["case_crf"][::-1, ::-1]
    params["mark_crf"] = params["mark_crf"][np.ix_(marks, marks)]
    words |= {"rows": words["rows"][:, ::-1], "columns": words["columns"][::-1]}
    component.model.from_dict(saved)
    assert nlp(SOURCE)._.restored_text == RESTORED


@pytest.mark.parametrize(
    ("folder", "factory", "text"),
    [
        ("characters", "truecaser", "did nasa call mr. okafor? yes, on an iphone."),
        ("crfsuite", "punct_restorer", "did nasa call mr okafor yes on an iphone"),
        ("transformer", "punct_restorer", "did nasa call mr okafor yes on an iphone"),
    ],
)
@formats
def test_a_model_of_each_other_architecture(version, folder, factory, text):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory).from_disk(DATA / version / folder)
    assert nlp(text)._.restored_text == "Did NASA call Mr. Okafor? Yes, on an iPhone."


@pytest.mark.parametrize(
    "folder",
    ["format-2/adapter", *(f"format-{n}/{k}" for n in (3, 4, 5) for k in ("adapter", "packed"))],
)
def test_an_adapter_with_its_encoder(folder):
    nlp = spacy.blank("en")
    nlp.add_pipe("punct_restorer").from_disk(DATA / folder)
    text = "did nasa call mr okafor yes on an iphone"
    assert nlp(text)._.restored_text == "Did NASA call Mr. Okafor? Yes, on an iPhone."


def test_a_saved_doc_projects_if_its_format_has_the_first_tokens(truecaser):
    old, new = (
        next(DocBin().from_disk(DATA / version / "docs.spacy").get_docs(truecaser.vocab))
        for version in ("format-1", "format-2")
    )
    assert [token.text for token in project(new)] == SOURCE.split()
    with pytest.raises(ValueError, match=r"rebuilt by spacy-truecase 0\.1\.0"):
        project(old)


@formats
def test_a_docbin(truecaser, version):
    (doc,) = DocBin().from_disk(DATA / version / "docs.spacy").get_docs(truecaser.vocab)
    assert (doc._.source_text, doc._.restored_text) == (SOURCE, RESTORED)
    assert [token._.source_offsets for token in doc[5:8]] == [(22, 28), (28, 28), (29, 31)]
    assert (doc[5]._.truecase, doc[5]._.punct_after) == ("Lisbon", ".")
    assert 0.5 < doc[5]._.case_prob < 1
    assert 0.5 < doc[5]._.punct_prob < 1
    assert [sent.start for sent in doc.sents] == [0, 7]
    assert truecaser(doc)._.restored_text == RESTORED


def test_a_vocabulary():
    assert "ZentroDB" in spacy.load(DATA / "format-4/pipeline")("anna met zentrodb").text


def test_a_rewritten_doc(truecaser):
    (doc,) = DocBin().from_disk(DATA / "format-4/rewritten.spacy").get_docs(truecaser.vocab)
    assert doc.text == doc._.restored_text == "Anna met 25 People in Lisbon."
    assert [token._.source_offsets for token in doc[2:5]] == [(12, 23), (24, 30), (32, 34)]
    assert project(doc).text == "um anna met twenty five people. In lisbon"


def changed_by(doc):
    text = doc._.source_text
    for change in reversed(doc._.changes):
        text = text[: change.start] + change.new + text[change.end :]
    return text


@pytest.mark.parametrize(
    "path", ["format-1/docs", "format-4/docs", "format-4/rewritten", "format-5/rewritten"]
)
def test_a_saved_doc_lists_its_changes(truecaser, path):
    (doc,) = DocBin().from_disk(DATA / f"{path}.spacy").get_docs(truecaser.vocab)
    assert changed_by(doc) == doc._.restored_text


def test_a_saved_doc_keeps_the_kind_and_the_cause(truecaser):
    (doc,) = DocBin().from_disk(DATA / "format-5/rewritten.spacy").get_docs(truecaser.vocab)
    assert doc._.changes[2] == (12, 23, "twenty five", "25", "numbers", "rewrite", 1.0)


@pytest.mark.parametrize(
    ("version", "expected"),
    [("format-4", "Did NASA call 25 period yes."), ("format-5", "Did NASA call 25. Yes.")],
)
def test_an_adapter_rewrites_with_the_written_chain_or_without(version, expected):
    nlp = pipeline("punct_restorer", rewrite=["spoken_marks", "numbers"])
    nlp.get_pipe("punct_restorer").from_disk(DATA / version / "packed")
    assert nlp("did nasa call twenty five period yes")._.restored_text == expected


RELEASED = DATA / "format-2/released"  # by the release itself, with biases and an ensemble
ASKED = "did nasa call mr okafor yes on an iphone"
ANSWERED = "Did NASA call Mr. Okafor? Yes, on an iPhone."


def test_a_released_adapter_gives_what_it_gave():
    doc = spacy.load(RELEASED / "adapter")(ASKED)
    (saved,) = DocBin().from_disk(RELEASED / "adapter.spacy").get_docs(doc.vocab)
    assert doc._.restored_text == saved._.restored_text == ANSWERED
    probs = [[(t._.case_prob, t._.punct_prob) for t in own] for own in (doc, saved)]
    np.testing.assert_allclose(*probs, atol=1e-3)


@pytest.mark.parametrize("name", ["joint", "adapter"])
def test_a_released_checkpoint(name, monkeypatch):
    monkeypatch.setenv("SPACY_TRUECASE_ENCODER", str(RELEASED / "adapter/punct_restorer/encoder"))
    nlp = create_resume_v1(RELEASED / f"{name}.checkpoint")(pipeline("punct_restorer"))
    assert nlp(ASKED)._.restored_text == ANSWERED


def test_a_released_doc_with_apostrophes(truecaser):
    (doc,) = DocBin().from_disk(RELEASED / "apostrophes.spacy").get_docs(truecaser.vocab)
    assert doc.text == doc._.restored_text == "I don't know where John's car is."
    assert project(doc).text == "i dont know where johns car is"
