import pickle
from unittest import mock

import pycrfsuite
import pytest
import spacy
from hypothesis import given, settings
from spacy.cli.train import train
from spacy.tokens import Doc

from papers.experiments import remembering_tags
from spacy_truecase.data.corpus import create_texts_v1
from spacy_truecase.models.crfsuite import model as crfsuite
from spacy_truecase.models.crfsuite import tagging
from spacy_truecase.models.crfsuite.features import Template
from spacy_truecase.models.crfsuite.voting import Voting, majority

from ..helpers import ROOT, SAMPLE, annotations, assert_only_edits, pipeline, texts, train_model

pytestmark = pytest.mark.slow
MODEL = {"@architectures": crfsuite.NAME, "c2": 0.01}
TEXT = "Did NASA call Mr. Okafor today? Yes, they rang Jean-Paul's iPhone twice."
BARE = "did nasa call mr okafor today yes they rang jean-paul's iphone twice"


@pytest.fixture(scope="module")
def fitted():
    return train_model(TEXT, MODEL, steps=0)


def test_fine_labels_restore_real_text(fitted):
    doc = fitted(BARE)
    assert doc._.restored_text == TEXT
    assert all(0.5 < token._.punct_prob <= 1 and 0.5 < token._.case_prob <= 1 for token in doc)


def test_the_papers_four_labels():
    nlp = train_model(TEXT, {**MODEL, "labels": "coarse"}, steps=0)
    crf, data = pycrfsuite.Tagger(), nlp.get_pipe("punct_restorer").model.crf
    with crf.open_inmemory(data):
        assert set(crf.labels()) == {"FF", "FT", "TF", "TT"}
    doc = nlp(BARE)
    expected = "Did Nasa call Mr Okafor today. Yes, they rang Jean-Paul's Iphone twice."
    assert doc._.restored_text == expected
    assert all(token._.punct_prob > 0.5 for token in doc)


@pytest.mark.parametrize("length", [1, 6, 17, 18, 19, 50])
def test_each_word_has_three_votes(length):
    windows = Voting().cover(length)
    assert max(w.stop - w.start for w in windows) == min(length, 18)
    results = [[(n, i) for i in range(length)[window]] for n, window in enumerate(windows)]
    for i, ballot in enumerate(Voting().gather(length, results)):
        assert ballot == [(i // 6 + n, i) for n in (1, 0, 2)]


def test_a_majority_beats_the_middle_window():
    assert [majority(ballot) for ballot in ("abb", "aba", "abc")] == ["b", "a", "a"]


def test_features():
    features = Template().features(list("abcde"), {"pos": list("VWXYZ")})
    assert set(features[2]) == {
        "bias",
        *(
            f"word[{i - 2}]={g}"
            for row in ("abcde", ["a b", "b c", "c d", "d e"])
            for i, g in enumerate(row)
        ),
        *(
            f"pos[{i - 2}]={gram}"
            for row in ("VWXYZ", ["V W", "W X", "X Y", "Y Z"], ["V W X", "W X Y", "X Y Z"])
            for i, gram in enumerate(row)
        ),
    }
    assert "word[-1]=< a" in features[0]


def test_chunks():
    words = ["the", "dog", "has", "not", "been", "fed", "today"]
    doc = Doc(
        spacy.blank("en").vocab,
        words,
        pos=["DET", "NOUN", "AUX", "PART", "AUX", "VERB", "ADV"],
        heads=[1, 5, 5, 5, 5, 5, 5],
        deps=["det", "nsubjpass", "aux", "neg", "auxpass", "ROOT", "advmod"],
    )
    assert tagging.chunk_tags(doc) == ["B-NP", "I-NP", "B-VP", "I-VP", "I-VP", "I-VP", "O"]


@pytest.mark.usefixtures("english")
def test_the_tagger_reads_only_bare_text(monkeypatch):
    seen, tag = [], tagging.tag_streams
    monkeypatch.setattr(tagging, "tag_streams", lambda n, s, v: seen.extend(s) or tag(n, s, v))
    nlp = train_model(TEXT, {**MODEL, "tagger": "en_core_web_sm"}, steps=0)
    assert nlp(BARE)._.restored_text == nlp(TEXT)._.restored_text == TEXT
    assert {"".join(words) for words in seen} == {BARE + " "}
    (tags,) = tag(
        "en_core_web_sm", [["we ", "don't ", "like ", "the ", "cold ", "in ", "1999 "]], Voting()
    )
    assert tags["pos"][:2] == ["PRP", "VBP"]
    assert tags["chunks"][:4] == ["B-NP", "B-VP", "I-VP", "B-NP"]
    assert tags["entities"][-1] == "DATE"


def test_a_tagger_that_cannot_serve(tmp_path):
    with pytest.raises(OSError, match="spacy download no_such_pipeline"):
        train_model(TEXT, {**MODEL, "tagger": "no_such_pipeline"}, steps=0)
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(ValueError, match="sets no TAG"):
        train_model(TEXT, {**MODEL, "tagger": str(tmp_path)}, steps=0)


def test_bad_settings_and_no_text():
    with pytest.raises(ValueError, match="`tags` must be a list"):
        pipeline("punct_restorer", model={**MODEL, "tags": ["lemmas"]})
    with pytest.raises(ValueError, match="has no weights yet"):
        pipeline("punct_restorer", model=MODEL)("a text")
    with pytest.raises(ValueError, match="has no words"):
        train_model("...", MODEL, steps=0)


def test_it_saves_and_a_damaged_file_is_an_error(fitted, tmp_path):
    fitted.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(fitted))):
        assert annotations(copy(BARE)) == annotations(fitted(BARE))
    file = tmp_path / "punct_restorer/model"
    data = file.read_bytes()
    inside = data.index(b"lCRF") + 20
    for damaged in (data[:inside], data[:inside] + b"\xff" * 8 + data[inside + 8 :], b""):
        file.write_bytes(damaged)
        with pytest.raises(ValueError, match="is damaged"):
            spacy.load(tmp_path)


@settings(max_examples=60)
@given(texts)
def test_only_case_and_marks_change(fitted, text):
    assert_only_edits(text, fitted(text)._.restored_text)


def test_max_words():
    whole = list(create_texts_v1(SAMPLE)())
    size = len(whole[0].split())
    assert list(create_texts_v1(SAMPLE, max_words=size)()) == whole[:1]
    assert list(create_texts_v1(SAMPLE, max_words=size + 1)()) == whole[:2]


@pytest.mark.usefixtures("english")
def test_the_config(tmp_path):
    paths = {"paths.train": str(SAMPLE), "paths.dev": str(SAMPLE)}
    train(ROOT / "configs/punct_crf.cfg", tmp_path, overrides=paths)
    assert spacy.load(tmp_path / "model-last").meta["performance"]["punct_f"] > 0.7


@pytest.mark.usefixtures("english")
def test_an_experiment_tags_each_text_once():
    old, new, name = ["we ", "met ", "ada "], ["in ", "rome "], "en_core_web_sm"
    expected = tagging.tag_streams(name, [new, old], Voting())
    watched = mock.patch.object(tagging, "tag_streams", wraps=tagging.tag_streams)
    with watched as tag, remembering_tags():
        tagging.tag_streams(name, [old], Voting())
        assert tagging.tag_streams(name, [new, old], Voting()) == expected
    assert [call.args[1] for call in tag.call_args_list] == [[old], [new]]
