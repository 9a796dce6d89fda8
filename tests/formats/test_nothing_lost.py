"""No result, table or stream loses or garbles what it was given. Every file is model-written."""

import csv
import io
import json
import re
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_truecase import restore, restore_many, restore_transcript
from spacy_truecase.cli import main
from spacy_truecase.options import Options
from spacy_truecase.pipeline.component import RestorerPipe

from ..helpers import pipeline
from ..scripted import Hyphenating, Scripted, Writing
from .test_recognisers import BARE, RESTORED, SHAPES, aws, azure, speechmatics, timed, watson

pytestmark = pytest.mark.usefixtures("script")
quick = settings(max_examples=25, suppress_health_check=list(HealthCheck))


def lines(*messages):
    return "".join(json.dumps(message) + "\n" for message in messages)


def both_ways(run, messages):
    """Return the text of some messages, which a stream and a file must agree on."""
    whole, live = (run(f"restore --to txt {flag}", stdin=messages) for flag in ("", "--stream"))
    assert whole == live
    assert whole[::2] == (0, "")
    return whole[1]


def test_aws_with_speakers_apart_from_its_items(run):
    result = aws("Yes I do")
    items = result["results"]["items"]
    labels = [
        {"start_time": x["start_time"], "speaker_label": x.pop("speaker_label")} for x in items
    ]
    for at, mark in ((3, "."), (1, ",")):
        items.insert(at, {"type": "punctuation", "alternatives": [{"content": mark}]})
    result["results"] |= {"speaker_labels": {"segments": [{"items": labels}]}, "audio_segments": []}
    result["results"]["transcripts"] = [{"transcript": "Yes, I do."}]
    assert restore_transcript(result).text == "Yes, I do."
    assert run("restore", stdin=json.dumps(result))[1] == json.dumps(result)


def google(*entries):
    return {"results": [{"alternatives": [{"transcript": text}]} | own for text, own in entries]}


def test_googles_interim_words_come_once(run):
    interim, final = {"stability": 0.1}, {"isFinal": True}
    shared = google(("we flew", final), (" to", interim)), google((" to paris", final))
    ends = {"resultEndOffset": "1s"}
    unrated = google(("we", ends)), google(("we flew", ends)), google((BARE, ends | final))
    assert both_ways(run, lines(*shared)) == both_ways(run, lines(*unrated)) == RESTORED + "\n"


def added(text, start=0, **fields):
    results = speechmatics(text)["results"]
    for item in results:
        item["alternatives"][0]["speaker"] = "UU"
        item |= {key: item[key] + start for key in ("start_time", "end_time")}
        if not item["alternatives"][0]["content"].isalnum():
            side = "next" if item["alternatives"][0]["content"] == "¿" else "previous"
            item |= {"type": "punctuation", "attaches_to": side, "is_eos": side == "previous"}
    return {"message": "AddTranscript", "results": results, **fields}


def test_speechmatics_live(run):
    turns = added("we flew", channel="agent"), added("thank you", 1, channel="caller")
    assert both_ways(run, lines(*turns)) == "agent: We flew.\n\ncaller: Thank you.\n"
    translation = {"message": "AddTranslation", "results": [{"content": "volamos"}]}
    messages = lines(added("We flew"), translation, added(". Yes .", 1))
    assert (
        both_ways(run, messages) == run("restore --stream", stdin=messages)[1] == "We flew. Yes.\n"
    )
    assert run("restore", stdin=messages)[1] == messages


def test_speechmatics_marks_and_entities(run):
    assert restore_transcript(added("Hola . ¿ Vienes ?"), lang="es").text == "Hola. ¿Vienes?"
    source = json.dumps(added("We flew . To Paris ."))
    items = json.loads(run("restore --repunctuate", stdin=source)[1])["results"]
    marks = [(x["alternatives"][0]["content"], x["is_eos"]) for x in items if "is_eos" in x]
    assert marks == [("", False), (".", True)]
    result = added("so x")
    result["results"][1] |= {"written_form": added("in rome")["results"]}
    result["results"][1]["alternatives"][0]["content"] = "in rome"
    entity = json.loads(run("restore", stdin=json.dumps(result))[1])["results"][1]
    assert [x["alternatives"][0]["content"] for x in entity["written_form"]] == ["in", "Rome."]


def test_watsons_job_and_its_notices(run):
    job, done = ({"id": "1", "results": [watson(text)]} for text in (BARE, RESTORED))
    assert run("restore", stdin=json.dumps(job))[1] == json.dumps(done)
    state = {"state": "listening"}
    for flags in ("--to txt", "--stream"):
        found = run(f"restore {flags}", stdin=lines(state, watson(BARE), state))
        assert found == (0, RESTORED + "\n", "")


def test_azures_times_are_of_the_words_that_were_said(run):
    result = azure("Pay $25. Thank you.")
    said = zip("pay twenty five dollars thank you".split(), (0, 1, 2, 3, 8, 9), strict=True)
    words = [{"word": w, "offsetInTicks": s * 1e7, "durationInTicks": 1e7} for w, s in said]
    result["recognizedPhrases"][0] |= {"durationInTicks": 1e8}
    result["recognizedPhrases"][0]["nBest"][0]["words"] = words
    found = [(word.text, word.start, word.end) for word in restore_transcript(result).words]
    assert found == [("Pay", 0, 1), ("$25.", 1, 4), ("Thank", 8, 9), ("you.", 9, 10)]
    assert run("restore", stdin=json.dumps(result))[1] == json.dumps(result)


def test_mistrals_speakers():
    said = enumerate([("we flew", "a"), (" thank you", "b")])
    segments = [{"text": t, "start": i, "end": i + 1, "speaker_id": s} for i, (t, s) in said]
    assert [p.speaker for p in restore_transcript({"segments": segments}).paragraphs] == ["a", "b"]


def test_a_speakers_header_stays():
    assert restore("Speaker 1  0:00\nwe flew\n\nbo lee  1:02:07  \nat 3:30") == (
        "Speaker 1  0:00\nWe flew.\n\nbo lee  1:02:07  \nAt 3:30."
    )


def test_a_sentence_runs_on_under_anothers_cue(run):
    cues = "WEBVTT\n\n00:01.000 --> 00:04.000\n<v A>{}\n\n00:02.000 --> 00:05.000\n<v B>{}\n"
    cues += "\n00:04.000 --> 00:06.000\n<v A>{}\n"
    source = cues.format("we flew", "sorry can you speak up", "to paris")
    expected = cues.format("We flew", "Sorry can you speak up.", "to Paris.")
    assert run("restore", stdin=source)[1] == expected


def test_an_unknown_word_stays(run):
    assert restore_transcript(timed("we flew to <unk>")).text == "We flew to <unk>."
    ctm = "c 1 0.0 0.3 to\nc 1 0.3 0.3 <unk>\nc 1 0.6 0.3 paris\n"
    assert run("restore --to vtt", stdin=ctm)[1].endswith("To &lt;unk&gt; Paris.\n")


CUE = "00:00:01.000 --> 00:00:02.000\n"


@pytest.mark.parametrize(
    ("name", "frame", "expected"),
    [
        ("vtt", f"WEBVTT\n\n{CUE}<i>{{}}</i>\n", 'R&amp;D &amp; "A" &lt;b&gt; {x} Y.'),
        ("srt", f"1\n{CUE}{{}}\n", 'R&D &amp; "A" <\u2060b> {x} Y.'),
        ("csv", "id,text\n1,{}\n2,\n", '"R&D &amp; ""A"" <b> {x}\nY."'),
        ("tsv", "id\ttext\n1\t{}\n2\t\n", 'R&D &amp; "A" <b> {x} Y.'),
        ("kaldi", "utt1 {}\n", 'R&D &amp; "A" <b> {x} Y.'),
        ("txt --lines", "{}\n", 'R&D &amp; "A" <b> {x} Y.'),
        (
            "ass",
            "[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,D,,0,0,0,,{}\n",
            'R&D &amp; "A" <\u2060b> ｛x｝ Y.',
        ),
    ],
)
def test_what_an_edit_inserts_is_text_of_the_format(script, run, name, frame, expected):
    script("r/starts and/joins d/joins odd new/command line/command y", kind=Writing)
    files = {"a": frame.format("r and d &amp; odd new line y"), "b": 'odd\t"""A"" <b> {x}"'}
    flags = "--rewrite acronyms,spoken_marks --replace b --terms t"
    assert run(f"restore a --format {name} {flags}", files | {"t": "Y"})[1] == frame.format(
        expected
    )


@pytest.mark.parametrize("head", ["phrase\tspelling\n", "Fixes\t\n\nFrom\tTo\n", "Fixes\t\n\n"])
def test_the_header_of_a_table_of_phrases_is_no_phrase(run, head):
    table = {"t": f"{head}gear four\tGear4\n"}
    assert run("restore --replace t", table, "that phrase from fixes gear four")[1] == (
        "That phrase from fixes Gear4."
    )


def test_and_it_says_which_column_is_which(run):
    table = {"t": "note,spelling,phrase\nnew,Gear4,gear four\n"}
    assert run("restore --replace t", table, "a gear four")[1] == "A Gear4."


@pytest.mark.parametrize("rows", [1, 20_000])
def test_an_open_quote_in_it_is_named(run, rows):
    csv.field_size_limit(131_072)  # as in a new process
    status, _, errors = run("restore --replace t", {"t": 'a,"B\n' + "gear four,Gear4\n" * rows})
    assert (status, errors.count("\n")) == (1, 1)
    assert "t: line 1 is not a valid row" in errors


def test_a_streams_texts_stay_apart_and_may_be_unfinished(run):
    source = "we flew\n\nthank you\n"
    assert run("restore --stream --to txt", stdin=source)[1] == "We flew.\n\nThank you.\n"
    assert run("restore --stream --no-final", stdin="we flew to\n")[1] == "We flew to\n"


def test_a_stream_writes_what_it_holds_before_it_stops(monkeypatch, capsysbinary):
    class Interrupted(io.BytesIO):
        def read1(self, size):
            if data := super().read1(size):
                return data
            raise KeyboardInterrupt

    for source, status in (
        (Interrupted(b"we flew\nto paris"), 130),
        (io.BytesIO(b"we flew\nto paris\xff"), 1),
    ):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
        assert main(["restore", "--stream"]) == status
        assert capsysbinary.readouterr().out == b"We flew\nto Paris."


@pytest.mark.parametrize("first", ["it costs twenty", "it costs twenty to", "it costs ten point"])
def test_a_number_that_may_go_on_stays_in_words(script, first):
    script(kind=Hyphenating)
    typed = restore(first, rewrite="numbers", final=False)
    assert typed == first.capitalize()
    assert restore(" five dollars", rewrite="numbers", before=typed) == " five dollars."


def test_a_long_segment_with_no_spaces_has_many_words():
    segment = {"text": "我们明天三点见面" * 20, "start": 0, "end": 60}
    assert restore_transcript({"segments": [segment]}, lang="zh").text.endswith("面。")


PROSE = {
    "en": "we met 3 times in paris at b2 ",
    "ja": "明日は 3 時に 会いましょう a=1 ",
    "zh": "我们 3 点 见面 v2 ",
    "ru": "мы были 3 раза в москве ",
    "ko": "내일 3시에 만나요 ",
    "hi": "हम 3 बजे मिलेंगे ",
}


@quick
@pytest.mark.parametrize("lang", PROSE)
@given(data=st.data())
def test_every_way_in_gives_the_same_prose(script, run, lang, data):
    words = PROSE[lang].split()
    rest = data.draw(st.lists(st.sampled_from(words), min_size=1, max_size=12))
    text = ("" if lang in ("ja", "zh") else " ").join([words[0], *rest])
    expected = restore(text, lang=lang)
    assert expected[-1] in ".。।"
    assert list(restore_many([text], lang=lang)) == [expected]
    table = run(f"restore --format csv --lang {lang}", stdin=f"text\n{text}\n")[1]
    assert list(csv.reader(io.StringIO(table)))[1] == [expected]
    nlp = pipeline(lang="xx")
    nlp.lang = lang
    model = Scripted(lang="en" if lang == "en" else "xx")
    settings = {"rebuild": False, "retokenize": True, "scorer": None}
    component = RestorerPipe(nlp, model, "a", options=Options(lang=lang), **settings)
    assert component(nlp(text))._.restored_text == expected


SAID = "we flew Paris, yes yes. 25 um do? i".split()


@pytest.mark.slow
@settings(quick, max_examples=8)
@pytest.mark.parametrize("shape", SHAPES)
@given(words=st.lists(st.sampled_from(SAID), min_size=4, max_size=9))
def test_each_word_of_a_result_comes_out_once_and_no_mark_twice(run, shape, words):
    source, expected = json.dumps(SHAPES[shape](" ".join(words))), " ".join(words)
    written_back = run("restore a.json", {"a.json": source})[1]
    captions = re.sub(r"(?m)^(\d+\n)?.* --> .*", "", run("restore a.json --to srt")[1])
    texts = [restore_transcript(own).text for own in (source, written_back)]
    for text in (*texts, captions):
        assert re.findall(r"\w+", text.lower()) == re.findall(r"\w+", expected.lower())
        assert not re.search(r"[,.?]\s*[,.?]", text)
