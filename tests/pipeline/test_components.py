import warnings

import pytest
import spacy
from spacy.tokens import Doc, Token

import spacy_truecase

from ..helpers import TINY, annotations, pipeline

TEXT = "we stayed in lisbon it was wonderful"
RESTORED = "We stayed in Lisbon. It was wonderful."


def restore(nlp, text):
    return nlp(text)._.restored_text


def test_truecaser_annotates(truecaser):
    doc = truecaser("angela merkel flew to paris")
    assert doc.text == doc._.source_text == "angela merkel flew to paris"
    assert doc._.restored_text == "Angela Merkel flew to Paris"
    assert [token._.truecase for token in doc] == ["Angela", "Merkel", "flew", "to", "Paris"]
    assert all(0.9 < token._.case_prob <= 1 for token in doc)
    assert not any(token._.punct_after or token._.punct_before for token in doc)
    assert not doc.has_annotation("SENT_START")


def test_punct_restorer_annotates(restorer):
    doc = restorer(TEXT)
    assert (doc.text, doc._.restored_text) == (TEXT, RESTORED)
    assert [token._.punct_after for token in doc] == ["", "", "", ".", "", "", "."]
    assert 0.3 < doc[3]._.punct_prob < 1
    assert [sent.text for sent in doc.sents] == ["we stayed in lisbon", "it was wonderful"]


def test_a_mark_sits_on_the_last_token_of_its_word(restorer, rebuilder):
    for nlp in (restorer, rebuilder):
        assert [(t.text, t._.punct_after) for t in nlp("i really don't")][2:4] == [
            ("do", ""),
            ("n't", "."),
        ]


def test_sentence_starts_that_exist_are_kept(restorer):
    doc = Doc(restorer.vocab, TEXT.split(), sent_starts=[True, False, True, *[False] * 4])
    assert [sent.start for sent in restorer(doc).sents] == [0, 2]


def test_an_abbreviation_ends_no_sentence(restorer):
    doc = restorer("i spoke to dr jones about it")
    assert doc._.restored_text == "I spoke to Dr. Jones about it."
    assert len(list(doc.sents)) == 1


@pytest.mark.parametrize("text", ["", " ", " \n\t\r\n", "...", "🙂"])
def test_text_without_words_is_unchanged(truecaser, restorer, rebuilder, text):
    for nlp in (truecaser, restorer, rebuilder):
        doc = nlp(text)
        assert doc.text == doc._.restored_text == doc._.source_text == text
    assert spacy_truecase.restore(text, model="en") == text


@pytest.mark.parametrize(
    ("overwrite", "text", "expected"),
    [
        (False, "THE BOAT LEFT FRANCE", "THE BOAT LEFT FRANCE"),
        (False, "we Bought it in france", "We Bought it in France"),
        (True, "we Bought it in FRANCE", "We bought it in France"),
        ("auto", "we Bought it in france", "We Bought it in France"),
        (
            "auto",
            "THE BOAT LEFT FRANCE.\nit was VERY late",
            "The boat left France.\nIt was VERY late",
        ),
        ("auto", "THE BOAT LEFT THE\nHARBOUR", "The boat left the\nharbour"),
        ("auto", "HELLO!\nWE ARE HOME", "Hello!\nWe are home"),
        ("auto", "ZORBLAT", "ZORBLAT"),
        ("auto", "We Asked ZORBLAT For More Money", "We asked ZORBLAT for more money"),
        (True, "SEE HTTP://X.COM/Ab AND @JoJo", "See HTTP://X.COM/Ab and @JoJo"),
    ],
)
@pytest.mark.slow
def test_overwrite(overwrite, text, expected):
    assert restore(pipeline("truecaser", overwrite=overwrite), text) == expected


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (["spaCy"], "SPACY's fast", "spaCy's fast"),
        (["npm"], "npm is slow", "npm is slow"),
        (["Blue", "blue WHALE"], "a blue\n whale is blue", "A blue\n WHALE is Blue"),
        (["Cat"], "a category of cat", "A category of Cat"),
        (["Cat Flap"], "a cat, flap", "A cat, flap"),
        ([".NET"], "a net for .net", "A net for .NET"),
        (["Joe's CAR"], "in joe’s car", "In Joe’s CAR"),
        (["AB", "aB"], "an ab", "An aB"),
        (["Example"], "see example.com", "See example.com"),
    ],
)
def test_terms(terms, text, expected):
    assert spacy_truecase.restore(text, punct=False, terms=terms) == expected


def test_no_mark_goes_inside_a_term():
    assert "Lisbon IT was" in spacy_truecase.restore(TEXT, model="en", terms=["Lisbon IT"])


def test_restore_switches():
    assert spacy_truecase.restore(TEXT, model="en") == RESTORED
    assert spacy_truecase.restore(TEXT, model="en", case=False) == RESTORED.lower()
    assert (
        spacy_truecase.restore(TEXT, model="en", punct=False)
        == "We stayed in Lisbon it was wonderful"
    )
    assert spacy_truecase.restore(TEXT, model="en", case=False, punct=False) == TEXT
    with pytest.raises(TypeError, match="must be a str, not bytes"):
        spacy_truecase.restore(b"hello")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("recase", [True, False])
@pytest.mark.parametrize("rebuild", [(False, False), (True, False), (False, True), (True, True)])
@pytest.mark.slow
def test_both_components_agree(order, recase, rebuild):
    nlp = spacy.blank("en")
    configs = [
        ("truecaser", {"terms": ["STAYED", "wOnderful"], "overwrite": True}),
        ("punct_restorer", {"terms": ["iN", "wondeRful"], "recase": recase, "model": "en"}),
    ]
    for (factory, config), flag in zip(configs[::order], rebuild, strict=True):
        nlp.add_pipe(factory, config={**config, "rebuild": flag})
    doc = nlp(TEXT)
    last = "wondeRful" if order == 1 else "wOnderful"
    assert doc._.restored_text == f"We STAYED iN Lisbon. It was {last}."
    assert doc._.source_text == TEXT
    assert [TEXT[slice(*t._.source_offsets)] for t in doc if t.is_alpha] == TEXT.split()
    assert [sent[0].lower_ for sent in doc.sents] == ["we", "it"]


def test_a_doc_is_the_same_alone_and_in_any_batch(restorer):
    texts = [TEXT, "yes", "", " ".join([TEXT, "and then where did you go"] * 40), "no\n\nnot me"]
    alone = [annotations(restorer(text)) for text in texts]
    for batch_size in (2, 100):
        docs = list(restorer.pipe(texts[::-1], batch_size=batch_size))[::-1]
        for (*strings, tokens), expected in zip(map(annotations, docs), alone, strict=True):
            assert tuple(strings) == expected[:3]
            for token, other in zip(tokens, expected[3], strict=True):
                assert token[:-1] == pytest.approx(other[:-1], abs=1e-4)


def test_a_doc_no_component_saw_has_no_edits(restorer):
    part = restorer(TEXT)[1:4].as_doc(copy_user_data=True)
    for doc in (restorer.make_doc("in lisbon"), part):
        assert doc._.restored_text == doc._.source_text == doc.text
        assert doc[-1]._.truecase == "lisbon"
        assert doc[0]._.source_offsets == (0, len(doc[0]))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"overwrite": "always"}, 'must be true, false or "auto"'),
        ({"overwrite": 2}, "overwrite"),
        ({"rebuild": "maybe"}, "rebuild"),
        ({"recase": "maybe"}, "recase"),
        ({"terms": "spaCy"}, "terms"),
        ({"terms": [3]}, "terms"),
        ({"terms": [" "]}, "Remove it from `terms`"),
        ({"rebiuld": True}, "rebiuld"),
        ({"model": {"name": "xx"}}, r"Set `name` to one of \['en'"),
        ({"model": {**TINY, "width": 0}}, "`width` must be at least 1"),
        ({"model": {"@layers": "Linear.v1"}}, "Pretrained.v1"),
    ],
)
@pytest.mark.slow
def test_wrong_settings(config, message):
    with pytest.raises(ValueError, match=message):
        pipeline("punct_restorer", **config)


def test_an_untrained_model_says_so():
    with pytest.raises(ValueError, match=r"no weights yet\. Train it"):
        pipeline("truecaser", model=TINY)("hello")


def test_english_weights_warn_in_another_language():
    with pytest.warns(UserWarning, match="weights for the language 'en'"):
        pipeline("truecaser", lang="de", model="en")
    with warnings.catch_warnings(action="error"):
        pipeline("truecaser", lang="de", model=TINY)


def test_an_extension_of_other_code_is_not_replaced(truecaser):
    *_, getter, _ = Token.remove_extension("truecase")
    Token.set_extension("truecase", default="theirs")
    try:
        with pytest.raises(ValueError, match=r"Token\._\.truecase, which other code has set"):
            pipeline("truecaser", model=TINY)
    finally:
        Token.set_extension("truecase", getter=getter, force=True)


def test_the_error_handler_is_used():
    nlp, seen = pipeline("truecaser", model=TINY), []
    nlp.set_error_handler(lambda name, pipe, docs, error: seen.append(name))
    assert list(nlp.pipe(["hello"])) == []
    assert nlp("hello").text == "hello"
    assert seen == ["truecaser"] * 2
