"""Every change can be listed, explained and refused."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_truecase import changes, restore, restore_transcript
from spacy_truecase.text import chunks

from ..helpers import pipeline, texts
from ..scripted import Hyphenating, Writing
from .test_live import timed

WORDS = """um uh, Um, The. two million dollars twenty to five percent a m f b i i well known you
know, comma new line paris. dont johns WE LEFT 90 mah sku-1 ¿ ?"""
spoken = st.lists(st.sampled_from(WORDS.split()), max_size=25).map(" ".join)
OPTIONS = {
    "case": st.booleans(),
    "overwrite": st.sampled_from([True, False, "auto"]),
    "repunctuate": st.booleans(),
    "rewrite": st.just(["all", "spoken_marks"]),
    "replace": st.just({"well known": "Inc.", "you know": ""}),
    "terms": st.just(["PARIS"]),
    "style": st.sampled_from(["name", "headline"]),
    "min_prob": st.sampled_from([0.5, 0.9, 1]),
    "protect": st.just([r"sku-\d", "two"]),
    "before": st.sampled_from(["We left", "We left. "]),
    "final": st.booleans(),
}
quick = settings(max_examples=80, suppress_health_check=list(HealthCheck))


def apply(text, found):
    parts, done = [], 0
    for change in found:
        assert done <= change.start
        assert text[change.start : change.end] == change.old != change.new
        parts += (text[done : change.start], change.new)
        done = change.end
    return "".join(parts) + text[done:]


@quick
@given(st.one_of(spoken, texts), st.fixed_dictionaries({}, optional=OPTIONS), st.booleans())
def test_the_changes_make_the_restored_text(script, monkeypatch, text, options, is_cut):
    script(kind=Hyphenating, doubt={"left": {".": 2}, "five": {",": 3}, "a": {"?": 20}})
    monkeypatch.setattr(chunks, "SIZE", 50 if is_cut else 32_000)
    monkeypatch.setattr(chunks, "CONTEXT", 20)
    found = changes(text, **options)
    assert apply(text, found) == restore(text, **options)
    assert all(options.get("min_prob", 0) <= change.prob <= 1 for change in found)


@pytest.mark.slow
@quick
@given(spoken, st.sampled_from([{"model": "en", "apostrophes": True}, {"model": "en_char"}]))
def test_also_with_apostrophes_and_by_letters(text, options):
    assert apply(text, changes(text, **options)) == restore(text, **options)


@quick
@given(spoken, st.booleans())
def test_and_so_do_a_transcripts(script, monkeypatch, text, is_cut):
    script(kind=Hyphenating)
    monkeypatch.setattr(chunks, "SIZE", 50 if is_cut else 32_000)
    monkeypatch.setattr(chunks, "CONTEXT", 20)
    found = restore_transcript(timed(text), rewrite="all", repunctuate=True)
    assert apply(found.source_text, found.changes).split() == found.text.split()


def described(found):
    return [(change.old, change.new, change.kind, change.cause) for change in found]


def test_each_has_its_kind_and_its_cause(script):
    script("um/filler in twenty/starts ten/joins we", kind=Writing)
    text = "um in twenty ten we had 90 mah, gonna be well known"
    options = {"rewrite": "all", "replace": {"gonna": "to"}, "repunctuate": True}
    assert described(changes(text, **options)) == [
        ("um ", "", "fillers", "model"),
        ("in", "In", "case", "model"),
        ("twenty ten", "2010", "numbers", "model"),
        ("mah", "mAh", "case", "units"),
        (",", "", "mark", "repunctuate"),
        ("gonna", "to", "replace", "replace"),
        (" ", "-", "hyphens", "model"),
        ("", ".", "mark", "model"),
    ]


def test_a_rule_that_tips_a_mark_is_its_cause(script):
    words = timed("we flew") + timed("thank you", "B", 3)
    script(doubt={"flew": {".": 0.5}})
    marks = [change for change in restore_transcript(words).changes if change.kind == "mark"]
    assert [change.cause for change in marks] == ["pauses", "model"]


@pytest.mark.parametrize(
    ("least", "expected"), [(0.7, "We left. It rained."), (0.9, "We left it rained.")]
)
def test_a_stop_that_is_refused_takes_its_capital(script, least, expected):
    script(doubt={"left": {".": 4}, "rained": {".": 99}})
    assert restore("we left it rained", min_prob=least) == expected


def test_a_typed_mark_stays_unless_its_removal_is_sure(script):
    script(doubt={"left": {".": 0.03}})
    assert restore("We left. It rained.", repunctuate=True) == "We left it rained."
    assert restore("We left. It rained.", repunctuate=True, min_prob=0.9) == "We left. It rained."


def test_a_range_is_kept_or_refused_whole(script):
    script("one/starts to twenty percent", kind=Writing).odds = 90
    options = {"rewrite": "numbers", "case": False, "punct": False}
    assert restore("one to twenty percent", **options, min_prob=0.8) == "1% to 20%"
    assert restore("one to twenty percent", **options, min_prob=0.95) == "one to twenty percent"


@pytest.mark.parametrize("value", [-0.1, 90, True, "0.9", float("nan")])
def test_min_prob_is_a_probability(value):
    with pytest.raises(ValueError, match="`min_prob` must be a number from 0 to 1"):
        restore("a", min_prob=value)


@pytest.mark.parametrize("rebuild", [True, False])
def test_a_doc_keeps_them(rebuild):
    options = {"model": "en", "rewrite": "all", "apostrophes": True, "terms": ["OSLO"]}
    nlp, text = pipeline("punct_restorer", rebuild=rebuild, **options), "um i dont owe oslo ten"
    saved = DocBin(docs=[nlp(text)], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(saved).get_docs(nlp.vocab)
    assert doc._.changes == changes(text, **options)
    assert {change.kind for change in doc._.changes} >= {"fillers", "apostrophe", "numbers"}


def test_explain(script, run):
    rows = run("restore a.csv --explain", {"a.csv": "id,text\n1,ok\n2,only 90 mah\n"})[1].split(
        "\n"
    )
    assert rows[0].split("\t") == ["line", "kind", "old", "new", "prob", "cause", "context"]
    assert rows[4].split("\t") == ["3", "case", "mah", "mAh", "0.992", "units", "Only 90 [mAh]."]
    assert (
        run("restore --explain", stdin="So.\n\nin \x1b]0;")[1].split("\n")[1].startswith("3\tcase")
    )


def test_json_has_everything_and_is_read_again(script, run):
    words = timed("um we paid ten dollars", 0) + timed("thank you", 1, 3)
    flags = "--to json --rewrite all --speakers 0=Host,1=Lee,Bo"
    written = run(f"restore {flags}", stdin=json.dumps(words))[1]
    found = json.loads(written)
    assert found["text"] == "We paid $10. Thank you."
    assert found["words"][2] == {"text": "$10.", "start": 1.5, "end": 2.5, "speaker": "Host"} | {
        "prob": min(change["prob"] for change in found["changes"][2:4])
    }
    assert [(s["text"], s["speaker"]) for s in found["sentences"]] == [
        ("We paid $10.", "Host"),
        ("Thank you.", "Lee,Bo"),
    ]
    assert found["paragraphs"] == found["sentences"]
    assert (found["changes"][2]["old"], found["changes"][2]["end_time"]) == ("ten dollars", 2.5)
    assert run("restore --to txt", stdin=written)[1] == "Host: We paid $10.\n\nLee,Bo: Thank you.\n"
    assert run("restore", stdin=written)[1] == written


def test_speakers_that_the_result_lacks(script, run):
    with pytest.raises(ValueError, match=r"names \[0\], but the speakers here are \['A'\]"):
        restore_transcript(timed("so"), speakers={0: "Host"})
    assert "with --to" in run("restore --speakers 0=Host")[2]
