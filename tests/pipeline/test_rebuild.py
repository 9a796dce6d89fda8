import pytest
import spacy
from spacy.tokens import Doc, Span, Token

from ..helpers import pipeline


@pytest.mark.slow
def test_truecaser_after_a_real_pipeline(english):
    english.add_pipe("truecaser")
    doc = english("angela merkel flew to paris")
    assert doc._.restored_text == "Angela Merkel flew to Paris"
    assert doc.text == "angela merkel flew to paris"


@pytest.mark.slow
def test_a_real_pipeline_reads_rebuilt_text(english):
    english.add_pipe("punct_restorer", first=True, config={"rebuild": True})
    text = "we met ada lovelace in london was she there"
    doc = english(text)
    assert doc.text == "We met Ada Lovelace in London. Was she there?"
    assert [(ent.text, ent._.source_offsets) for ent in doc.ents] == [
        ("Ada Lovelace", (7, 19)),
        ("London", (23, 29)),
    ]
    assert doc[2].tag_ == "NNP"


@pytest.mark.parametrize("place", [{}, {"after": "tok2vec"}])
@pytest.mark.slow
def test_rebuilding_too_late_is_an_error(english, place):
    english.add_pipe("truecaser", config={"rebuild": True}, **place)
    with pytest.raises(ValueError, match=r"already annotated .* first=True"):
        english("we met in london")
    with pytest.raises(ValueError, match="first=True"):
        list(english.pipe(["we met in london"]))
    assert english("").text == ""


@pytest.mark.parametrize("earlier", ["sentencizer", "entity_ruler", "span_ruler"])
@pytest.mark.slow
def test_rebuilding_would_lose_the_work_of_rules(earlier):
    nlp = spacy.blank("en")
    component = nlp.add_pipe(earlier)
    if earlier != "sentencizer":
        component.add_patterns([{"label": "GPE", "pattern": "london"}])
    nlp.add_pipe("truecaser", config={"rebuild": True})
    with pytest.raises(ValueError, match="first=True"):
        nlp("we met in london")


def test_the_restored_text_is_tokenised_afresh(rebuilder):
    doc = rebuilder("i spoke to mr smith about it")
    assert [(t.text, t._.source_offsets, t._.punct_after) for t in doc][3:] == [
        ("Mr.", (11, 13), "."),
        ("Smith", (14, 19), ""),
        ("about", (20, 25), ""),
        ("it", (26, 28), "."),
        (".", (28, 28), ""),
    ]
    assert doc[3:5]._.source_offsets == (11, 19)


def test_what_is_not_about_tokens_is_carried_over(rebuilder):
    for owner in (Doc, Span, Token):
        owner.set_extension("note", default=None, force=True)
    doc = rebuilder.make_doc("we stayed in lisbon it was wonderful")
    doc.cats, doc.user_data["id"] = {"travel": 1.0}, 7
    doc._.note, doc[5]._.note, doc[4:7]._.note, doc[0:4]._.note = "doc", "was", "second", "first"
    ((new, context),) = rebuilder.pipe([(doc, "context")], as_tuples=True)
    assert new.text == "We stayed in Lisbon. It was wonderful."
    assert (context, new.cats, new.user_data["id"]) == ("context", {"travel": 1.0}, 7)
    assert (new._.note, new[5:8]._.note, new[0:4]._.note) == ("doc", "second", "first")
    assert [(token.text, token._.note) for token in new if token._.note] == [("was", "was")]


def test_a_sourced_component_builds_on_the_docs_vocab(rebuilder):
    nlp = spacy.blank("en")
    nlp.add_pipe("punct_restorer", source=rebuilder)
    doc = nlp("i really don't")
    assert doc.vocab is nlp.vocab
    assert [token.norm_ for token in doc] == ["i", "really", "do", "not", "."]


def test_a_tokenizer_set_later_is_used():
    nlp = pipeline("punct_restorer", model="en", rebuild=True)
    nlp.tokenizer = lambda text: Doc(nlp.vocab, text.split(), [True, False])
    assert [token.text for token in nlp("thank you")] == ["Thank", "you."]
