"""Every output follows the edits, also where they remove or replace something."""

import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_truecase import Stream, restore, restore_transcript, restore_words
from spacy_truecase.pipeline.projector import project
from spacy_truecase.text import chunks

from ..helpers import pipeline, texts
from ..scripted import Hyphenating, Writing

SAID = "um the f b i paid two million dollars. For a well known uh lease"
WRITTEN = "The FBI paid $2 million for a well-known lease."
ALL = {"rewrite": "all", "repunctuate": True}
WORDS = """um uh, Um, the The. two million dollars twenty five a m f b i i well known you know,
comma new line paris."""
spoken = st.lists(st.sampled_from(WORDS.split()), max_size=30).map(" ".join)
EVERY = {"rewrite": ["all", "spoken_marks"], "repunctuate": True, "replace": {"the two": "Both"}}
quick = settings(max_examples=60, suppress_health_check=list(HealthCheck))


@pytest.fixture(autouse=True)
def model(script):
    return script(kind=Hyphenating)


def timed(text):
    return [
        {"word": word, "start": i / 4, "end": (i + 1) / 4} for i, word in enumerate(text.split())
    ]


def rebuilder(model, **config):
    nlp = pipeline("punct_restorer", model="en", rebuild=True, **config)
    nlp.get_pipe("punct_restorer").model = model
    return nlp


def test_words_and_their_times():
    assert restore(SAID, **ALL) == WRITTEN
    expected = "|The|FBI|||paid|$2 million|||for|a|well-known|||lease.".split("|")
    assert restore_words(SAID.split(), **ALL) == expected
    transcript = restore_transcript(timed(SAID), **ALL)
    assert transcript.text == WRITTEN
    assert (transcript.words[6].start, transcript.words[6].end) == (1.5, 2.25)
    assert "$2 million" in transcript.to_srt()


def test_the_model_reads_no_dropped_word(model):
    restore("we um left", rewrite="fillers")
    assert [passage.words for passage in model.passages] == [["we", "left"]]


def test_subtitles_tables_and_diffs(run, monkeypatch):
    cue = "{}\n00:00:0{},000 --> 00:00:0{},000\n{}\n"
    source = cue.format(1, 1, 2, "um\n<i>we paid two</i>\n") + cue.format(
        2, 2, 3, "million dollars. To Bo"
    )
    expected = cue.format(1, 1, 2, "<i>We paid $2 million</i>\n") + cue.format(2, 2, 3, "to Bo.")
    flags = "--rewrite fillers,numbers --repunctuate"
    assert run(f"restore {flags}", stdin=source)[1] == expected
    assert (
        run(f"restore --format csv {flags}", stdin="text\nten thousand\num\n")[1]
        == 'text\n"10,000"\n\n'
    )
    monkeypatch.setenv("NO_COLOR", "1")
    assert run(f"restore --diff {flags}", stdin="We. Paid ten.")[1] == "We[-.-] [paid] [-ten-][10]."


def test_a_result_takes_other_marks_in_all_copies_but_loses_no_word(run):
    def result(text):
        segment = {"start": 0, "end": 1, "text": text, "words": timed(text)}
        return json.dumps({"text": text, "segments": [segment]})

    assert run("restore --repunctuate", stdin=result("Yes. I, do."))[1] == result("Yes, I do.")
    assert "with --to" in run("restore --rewrite all", stdin=result("um yes"))[2]


@pytest.mark.parametrize("retokenize", [True, False])
def test_a_rebuilt_doc(model, retokenize):
    nlp = rebuilder(model, retokenize=retokenize, **ALL)
    saved = DocBin(docs=[nlp(SAID)], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(saved).get_docs(nlp.vocab)
    assert (doc.text, doc._.source_text) == (WRITTEN, SAID)
    spans = [
        doc.char_span(at := WRITTEN.index(x), at + len(x)) for x in ("FBI", "$2 million", "for")
    ]
    assert [SAID[slice(*span._.source_offsets)] for span in spans] == [
        "f b i",
        "two million dollars",
        "For",
    ]
    doc.ents = [doc.char_span(4, 7, "ORG")]
    original = project(doc)
    assert (original.text, original.ents[0].text, original.ents[0]._.restored_text) == (
        SAID,
        "f b i",
        "FBI",
    )


def test_a_second_component_reads_the_rewritten_text(model):
    nlp = rebuilder(model, **ALL)
    nlp.add_pipe("truecaser", config={"terms": ["LEASE"], "rebuild": True})
    assert nlp(SAID).text == WRITTEN.replace("lease", "LEASE")


@pytest.mark.slow
@quick
@given(st.one_of(spoken, texts))
def test_a_doc_always_leads_back(model, text):
    nlp = rebuilder(model, **EVERY)
    doc = nlp(text)
    assert doc.text == restore(text, lang="en", **EVERY)
    starts = [token._.source_offsets[0] for token in doc]
    assert starts == sorted(starts)
    assert project(doc).text == text


@pytest.mark.slow
@quick
@given(spoken, st.integers(1, 9))
def test_words_and_streams_hold_the_same_letters(text, lookahead):
    def letters(restored):
        return re.findall(r"\w", restored.lower())

    whole = letters(restore(text, **EVERY))
    assert letters(" ".join(restore_words(text.split(), **EVERY))) == whole
    at_once, singly = Stream(lookahead, **EVERY), Stream(lookahead, **EVERY)
    found = at_once.feed(text.split()) + at_once.flush()
    assert "".join(singly.feed([word]) for word in text.split()) + singly.flush() == found
    assert found.lower().count("paris") == text.count("paris")
    assert not re.search(r"[,.][,.]", found.replace(".m.,", "")) or "comma" in text


def test_a_stream_waits_for_the_end_of_a_number():
    stream = Stream(2, rewrite="numbers")
    number = "one hundred and twenty three thousand four hundred and fifty six"
    words = f"we paid {number} dollars to them for it all".split()
    assert (
        "".join(stream.feed([word]) for word in words) + stream.flush()
        == "We paid $123,456 to them for it all."
    )


def test_no_word_is_lost_where_a_long_text_is_cut(monkeypatch):
    monkeypatch.setattr(chunks, "SIZE", 101)
    monkeypatch.setattr(chunks, "CONTEXT", 50)
    restored = restore("We paid. Two hundred fifty um to Bo " * 40, rewrite="all", repunctuate=True)
    assert len(re.findall(r"paid (?:250|two hundred fifty)(?: um)? to Bo", restored)) == 40


def test_all_is_all_that_the_model_can_do(script):
    script()
    assert restore("um two hundred well known", rewrite="all") == "200 well known."
    with pytest.raises(ValueError, match="knows no hyphens"):
        restore("well known", rewrite="hyphens")


def test_only_the_words_around_a_doubt_are_read_twice(script):
    model = script("in twenty/starts ten/joins we", kind=Writing)
    text = "we left on a bus " * 20 + "in twenty ten " + "we left on a bus " * 20
    assert "in 2010 we" in restore(text + "at twenty percent", rewrite="all")
    assert [len(p.words) for p in model.passages if "twenty" in p.words] == [22]
