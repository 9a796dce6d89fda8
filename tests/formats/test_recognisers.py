"""Each tool's result is model-written here, in the shape that the tool gives it."""

import json
import re
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_truecase import Stream, restore_transcript

from ..helpers import DATA

pytestmark = pytest.mark.usefixtures("script")

BARE, RESTORED = "we flew to paris", "We flew to Paris."


def timed(text, key="word", space=""):
    return [
        {key: space + word, "start": 0.25 * i, "end": 0.25 * (i + 1)}
        for i, word in enumerate(text.split())
    ]


def whisper(text, words=True):
    items = timed(text, space=" ")
    segments = [
        {"id": i, "start": own[0]["start"], "end": own[-1]["end"], "tokens": [50364]}
        | {"text": "".join(word["word"] for word in own)}
        | ({"words": own} if words else {})
        for i, own in enumerate((items[:2], items[2:]))
    ]
    return {"text": " " + text, "segments": segments, "language": "en"}


def whisperx(text):
    words = [word | {"speaker": "SPEAKER_00"} for word in timed(text)]
    words[2] = {"word": words[2]["word"]}  # it cannot align everything
    return {
        "segments": [{"start": 0, "end": 1, "text": text, "words": words}],
        "word_segments": words,
    }


def whisper_cpp(text):
    def part(text, start, end):
        return {"offsets": {"from": int(1000 * start), "to": int(1000 * end)}, "text": text}

    tokens = [part("[_BEG_]", 0, 0), *(part(*word.values()) for word in timed(text, space=" "))]
    return {
        "result": {"language": "en"},
        "transcription": [part(" " + text, 0, 1) | {"tokens": tokens}],
    }


def chunks(text):
    items = [{"text": w["word"], "timestamp": [w["start"], w["end"]]} for w in timed(text)]
    return {"text": text, "chunks": items}


def aws(text):
    items = [
        {"type": "pronunciation", "alternatives": [{"confidence": "0.99", "content": w["word"]}]}
        | {"start_time": str(w["start"]), "end_time": str(w["end"]), "speaker_label": "spk_0"}
        for w in timed(text)
    ]
    parts = {"transcripts": [{"transcript": text}], "audio_segments": [{"transcript": text}]}
    return {"jobName": "in paris", "results": {**parts, "items": items}}


def deepgram(text):
    pairs = zip(timed(re.sub("[,.?]", "", text.lower())), text.split(), strict=True)
    words = [word | {"punctuated_word": written, "speaker": 0} for word, written in pairs]
    channel = {"alternatives": [{"transcript": text, "words": words}]}
    utterance = {"channel": 0, "transcript": text, "words": words}
    return {"metadata": {}, "results": {"channels": [channel], "utterances": [utterance]}}


def vosk(text):
    return {"result": timed(text), "text": text}


def pieces(text):
    """Cut the last word in two, as a tokenizer does."""
    *first, last = text.split()
    return [*(f" {word}" for word in first), f" {last[:2]}", last[2:]]


def in_milliseconds(text, start, end):
    return [
        {"text": w["word"], start: int(1000 * w["start"]), end: int(1000 * w["end"])}
        for w in timed(text)
    ]


def assemblyai(text):
    words = [word | {"speaker": "A"} for word in in_milliseconds(text, "start", "end")]
    utterance = {"speaker": "A", "start": 0, "end": 1000, "text": text, "words": words}
    head = {"status": "completed", "audio_duration": 1}
    return head | {"text": text, "words": words, "utterances": [utterance]}


def google(text):
    words = [
        {"word": w["word"], "startTime": f"{w['start']}s", "endTime": f"{w['end']}s"}
        for w in timed(text)
    ]
    return {"results": [{"alternatives": [{"transcript": text, "words": words}]}]}


def nemo(text):
    segment = {"segment": text, "start": 0, "end": 1}
    return {"text": text, "timestamp": {"word": timed(text), "segment": [segment]}}


def halves(text):
    return " ".join(text.split()[:2]), " ".join(text.split()[2:])


def deepgram_live(text):
    def message(words):
        guess = {"transcript": " ".join(word["word"] for word in words), "words": words}
        return {"type": "Results", "is_final": True, "channel": {"alternatives": [guess]}}

    return [message(timed(text)[:3]), {"type": "UtteranceEnd"}, message(timed(text)[3:])]


def speechmatics(text):
    def item(word):
        guess = {"content": word["word"], "speaker": "S1", "language": "en"}
        return {
            "type": "word",
            "start_time": word["start"],
            "end_time": word["end"],
            "alternatives": [guess],
        }

    return {"format": "2.9", "job": {}, "results": list(map(item, timed(text)))}


def watson(text):
    guess = {"transcript": text + " ", "timestamps": [list(word.values()) for word in timed(text)]}
    labels = [{"from": word["start"], "speaker": 0} for word in timed(text)]
    return {
        "result_index": 0,
        "results": [{"final": True, "alternatives": [guess]}],
        "speaker_labels": labels,
    }


def elevenlabs(text):
    words = [word | {"type": "word", "speaker_id": "s0"} for word in timed(text, "text")]
    spaced = [item for word in words for item in (word, word | {"text": " ", "type": "spacing"})]
    return {"language_code": "eng", "text": text, "words": spaced[:-1]}


def rev(text):
    words = [
        {"type": "text", "value": w["word"], "ts": w["start"], "end_ts": w["end"]}
        for w in timed(text)
    ]
    spaced = [item for word in words for item in (word, {"type": "punct", "value": " "})]
    return {"monologues": [{"speaker": 0, "elements": spaced[:-1]}]}


def azure(text):
    phrase = {
        "channel": 0,
        "offsetInTicks": 0,
        "durationInTicks": 1e7,
        "nBest": [{"lexical": BARE, "display": text}],
    }
    return {
        "combinedRecognizedPhrases": [{"channel": 0, "display": text}],
        "recognizedPhrases": [phrase],
    }


def google_diarized(text):
    """The last result has speech of its own, and all the words again with their speakers."""
    words = google(text)["results"][0]["alternatives"][0]["words"]
    guesses = words[:2], [word | {"speakerTag": 1} for word in words]
    pairs = zip(halves(text), guesses, strict=True)
    return {"results": [{"alternatives": [{"transcript": a, "words": b}]} for a, b in pairs]}


def aws_segments(text):
    result, items = aws(text), [{"content": word} for word in text.split()]
    result["results"]["segments"] = [{"alternatives": [{"transcript": text, "items": items}]}]
    channel = {"channel_label": "ch_0", "items": result["results"]["items"]}
    result["results"]["channel_labels"] = {"channels": [channel]}
    return result


SHAPES = {
    "speechmatics": speechmatics,
    "watson": watson,
    "elevenlabs": elevenlabs,
    "rev": rev,
    "azure": azure,
    "google diarized": google_diarized,
    "google batch": lambda text: {
        "results": {"gs://a/b": {"inlineResult": {"transcript": google(text)}}}
    },
    "aws segments": aws_segments,
    "vosk-transcriber": lambda text: {
        "monologues": [{"speaker": {"id": "unknown"}, "terms": timed(text, "text")}],
        "text": [text],
    },
    "youtube's command": lambda text: [SHAPES["snippets"](text)],
    "assemblyai live": lambda text: [
        {"type": "Begin"},
        {
            "type": "Turn",
            "turn_order": 0,
            "end_of_turn": True,
            "transcript": text,
            "words": in_milliseconds(text, "start", "end"),
        },
    ],
    "sherpa segments": lambda text: {
        "text": text,
        "timestamps": [],
        "tokens": [f" {w}" for w in text.split()],
        "segment_texts": list(halves(text)),
        "segment_timestamps": [0, 0.5],
        "segment_durations": [0.5, 0.5],
    },
    "assemblyai": assemblyai,
    "google": google,
    "nemo": nemo,
    "nemo manifest": lambda text: {"text": "in paris", "pred_text": text, "word": timed(text)},
    "deepgram live": deepgram_live,
    "openai": lambda text: {"text": text, "words": timed(text)},
    "snippets": lambda text: [
        {"text": half, "start": i / 2, "duration": 0.9 - 0.4 * i}
        for i, half in enumerate(halves(text))
    ],
    "json3": lambda text: {
        "events": [
            {"tStartMs": 500 * i, "dDurationMs": 500, "segs": [{"utf8": half}]}
            for i, half in enumerate(halves(text))
        ]
    },
    "whisper": whisper,
    "whisper segments": lambda text: whisper(text, words=False),
    "whisperx": whisperx,
    "whisper.cpp": whisper_cpp,
    "transformers": chunks,
    "transformers segments": lambda text: {
        "text": text,
        "chunks": [{"text": text, "timestamp": [0, 1]}],
    },
    "aws": aws,
    "deepgram": deepgram,
    "vosk": vosk,
    "vosk list": lambda text: [{"text": ""}, {"partial": "we"}, vosk(text)],
    "vosk alternatives": lambda text: {"alternatives": [vosk(text) | {"confidence": 9}] * 2},
    "words": lambda text: timed(text, "text"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_is_read(shape):
    transcript = restore_transcript(SHAPES[shape](BARE))
    assert transcript.text == RESTORED
    assert [word.text.strip() for word in transcript.words] == RESTORED.split()
    assert (transcript.words[0].start, transcript.words[-1].end) == (0, 1)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_is_written_back(run, shape, indent):
    source, expected = (json.dumps(SHAPES[shape](text), indent=indent) for text in (BARE, RESTORED))
    assert run("restore a.json", {"a.json": source}) == (0, expected, "")


@pytest.mark.parametrize(("name", "indent"), [("a.jsonl", None), ("a", 2)])
def test_vosks_results_share_their_context(run, name, indent):
    def write(text):
        words, parts = timed(text), []
        for own in ([], words[:3], [], words[3:]):
            result = {"result": own, "text": " ".join(word["word"] for word in own)}
            parts.append(json.dumps(result if own else {"text": ""}, indent=indent) + "\n")
        return parts

    assert run(f"restore {name}", {name: "".join(write(BARE))})[1] == "".join(write(RESTORED))
    assert restore_transcript(write(BARE)).text == RESTORED
    assert run("restore --stream", stdin="".join(write(BARE)))[1] == RESTORED + "\n"


def test_faster_whisper():
    @dataclass
    class Segment:
        start: float
        end: float
        text: str
        words: list | None

    words = [SimpleNamespace(**word) for word in timed("we flew", space=" ")]
    segments = iter([Segment(0, 0.5, " we flew", words), Segment(0.5, 1, " to paris", None)])
    info = SimpleNamespace(language_probability=1.0)
    assert restore_transcript((segments, info)).text == RESTORED


def test_whisper_cpp_tokens_with_no_times_of_their_own():
    result = whisper_cpp(BARE)
    for token in result["transcription"][0]["tokens"]:
        del token["offsets"]
    assert restore_transcript(result).times(0, len(RESTORED)) == (0, 1)


def test_a_stream_passes_over_deepgrams_interim_results(run):
    channel = deepgram(BARE)["results"]["channels"][0]
    lines = [json.dumps({"is_final": final, "channel": channel}) + "\n" for final in (False, True)]
    assert run("restore --stream", stdin="".join(lines))[1] == RESTORED + "\n"


def test_marks_that_aws_gave_are_kept():
    result = aws(BARE)
    result["results"]["items"].append({"type": "punctuation", "alternatives": [{"content": "!"}]})
    assert restore_transcript(result).text == "We flew to Paris!"


def test_an_unknown_shape_lists_the_known(run):
    with pytest.raises(ValueError, match=r"the keys \['said'\].*Whisper.*Deepgram"):
        restore_transcript({"said": []})
    contents = {"in/a.json": '{\n"said": []\n}', "in/b.txt": "hi"}
    assert "Whisper, faster-whisper" in run("restore in/a.json", contents)[2]
    assert run("restore in -o out")[0] == 0


def test_of_a_ctms_alternatives_the_first_is_restored(run):
    rows = [
        "0.0 0.2 {}",
        "* * <ALT_BEGIN>",
        "0.2 0.2 {}",
        "0.4 0.3 {}",
        "* * <ALT>",
        "0.2 0.5 tomb",
    ]
    template = "".join(f"a 1 {row}\n" for row in [*rows, "* * <ALT_END>", "0.7 0.2 {}"])
    restored = run("restore --format ctm", stdin=template.format("fly", "to", "rome", "now"))[1]
    assert restored == template.format("Fly", "to", "Rome", "now.")


def test_ctm_recordings_share_no_context(run):
    rows = [
        "a 1 0.0 0.2 {} 0.9",
        "b 1 0.0 0.2 {}",
        "a 1 0.2 0.2 {}",
        "b 1 0.2 0.1 <unk>",
        "b 1 0.3 0.2 {}",
    ]
    template = ";; about paris\n" + "\n".join(rows) + "\n"
    source = template.format("thank", "in", "you", "rome")
    assert run("restore", stdin=source)[1] == template.format("Thank", "In", "you.", "Rome.")
    assert "several recordings" in run("restore --to srt", stdin=source)[2]
    assert "line 2 runs backwards" in run("restore", stdin="a 1 2.0 0.1 hi\na 1 1.0 0.1 ho\n")[2]


def test_kaldis_text(run):
    contents = {"text": "spk1-utt1 WE FLEW TO PARIS\nspk1-utt2\n"}
    assert run("restore text", contents)[1] == f"spk1-utt1 {RESTORED}\nspk1-utt2\n"


@pytest.mark.parametrize("name", ["wav2vec2-base-960h", "whisper-tiny"])
def test_real_results_become_captions(script, run, name):
    """These are the results of the transformers pipeline, for a model-written text in a Piper
    voice.
    """
    script("To the hotel. Have you ever been to Portugal? We will.\nEveryone. Last\nOne. Last")
    path = DATA / "recognisers" / f"{name}.json"
    captions = run(f"restore {path} --to srt")[1]
    spoken = [line for line in captions.splitlines() if re.search("[a-z]", line)]
    said = json.loads(path.read_text())["text"]
    assert re.findall(r"\w+", " ".join(spoken).lower()) == re.findall(r"\w+", said.lower())
    assert max(map(len, spoken)) <= 42
    assert "Have you ever been to Portugal?" in " ".join(spoken)
    assert captions.count(".") >= 3


def chunks_of(parts, text):
    times = [[i / 50, (i + 1) / 50] for i in range(len(parts))]
    items = [{"text": a, "timestamp": b} for a, b in zip(parts, times, strict=True)]
    return {"text": text, "chunks": items}


PIECES = {
    "sherpa-onnx": lambda text: {
        "text": f" {text}",
        "tokens": pieces(text),
        "timestamps": [i / 4 for i in range(len(pieces(text)))],
    },
    "whisper.cpp": lambda text: {
        "transcription": [
            {"text": piece, "offsets": {"from": 200 * i, "to": 200 * i + 200}}
            for i, piece in enumerate(pieces(text))
        ]
    },
    "letters": lambda text: chunks_of(re.findall(r".\.?", text), text),
    "vosk speakers": lambda text: [{"spk": [0.1], "text": half} for half in halves(text)],
}


@pytest.mark.parametrize("shape", PIECES)
def test_pieces_are_not_words(run, shape):
    source, expected = (json.dumps(PIECES[shape](text)) for text in (BARE, RESTORED))
    assert run("restore a.json", {"a.json": source}) == (0, expected, "")
    assert run("restore a.json --to txt")[1] == RESTORED + "\n"


def test_letters_of_one_frame_each_are_no_wrong_unit():
    text = " ".join([BARE] * 5)
    assert restore_transcript(chunks_of(list(text), text)).text.startswith("We flew to Paris")


def test_a_results_text_says_which_marks_it_had():
    result = {"text": "Wow! Is it Jean-Paul?", "words": timed("Wow Is it Jean Paul")}
    assert restore_transcript(result).text == result["text"]


def test_a_text_that_is_cut_otherwise_than_its_words_is_restored_alike(script, run):
    script(names="Jean Paul")
    source = json.dumps({"text": "we met jean-paul", "result": timed("we met jean paul")})
    restored = json.loads(run("restore", stdin=source)[1])
    assert restored["text"] == "We met Jean-Paul."
    assert [word["word"] for word in restored["result"]] == ["We", "met", "Jean", "Paul."]


@pytest.mark.parametrize(
    "template",
    [
        '<transcript><text start="0" dur="3">{} flew &lt;i>to&lt;/i></text>'
        '<text start="0.5" dur="0.5">{}</text></transcript>',
        '<?xml version="1.0"?>\n<timedtext format="3"><body><p t="0" d="900"><s>{}</s>'
        '<s t="200"> flew</s><s t="400"> to</s></p><p t="600" d="400">{}</p></body></timedtext>',
    ],
)
def test_youtubes_xml(run, template):
    assert run("restore", stdin=template.format("we", "paris"))[1] == template.format(
        "We", "Paris."
    )
    captions = run("restore --to srt", stdin=template.format("we", "paris"))[1]
    assert "00:00:00,000 -->" in captions
    assert " ".join(re.findall(r"[A-Za-z.]+", captions)) == RESTORED


def test_other_xml_is_refused(run):
    status, output, errors = run("restore", stdin='<?xml version="1.0"?>\n<a>in paris</a>')
    assert (status, output, "XML of <a>" in errors) == (1, "", True)


def test_times_in_milliseconds_are_refused_by_every_way_in(run):
    words = in_milliseconds(BARE, "start", "end")
    for way in (restore_transcript, Stream().feed):
        with pytest.raises(ValueError, match="in milliseconds"):
            way(words)
    rows = "".join(json.dumps(word) + "\n" for word in words)
    ctm = "".join(f"a 1 {word['start']} 250 {word['text']}\n" for word in words)
    for flags, text in [("", json.dumps(words)), ("--continuous", rows), ("--format ctm", ctm)]:
        status, output, errors = run(f"restore {flags}", stdin=text)
        assert (status, output, "in milliseconds" in errors) == (1, "", True)


@pytest.mark.parametrize("time", ["1e308", "1" + "0" * 400, "Infinity"])
def test_an_absurd_time_is_named(run, time):
    errors = run("restore --to srt", stdin=f'[{{"word": "a", "start": 0, "end": {time}}}]')[2]
    assert "for its end" in errors


def test_a_deepgram_paragraph_needs_no_sentences():
    result = deepgram(BARE)
    result["results"]["channels"][0]["alternatives"][0]["paragraphs"] = {"paragraphs": [{}]}
    assert restore_transcript(result).text == RESTORED


def test_the_channels_of_a_call_take_turns(script, run):
    script("Are you open? Yes, I do.")
    rows = ["A 0.0 0.2 {}", "A 4.0 0.2 {}", "A 4.3 0.2 {}", "A 4.2 0.2 {}"]
    rows += ["B 2.0 0.2 {}", "B 2.2 0.2 {}", "B 2.4 0.2 {}"]
    template = "".join(f"call {row}\n" for row in rows)
    source = template.format(*"hello yes i do are you open".split())
    expected = template.format(*"Hello. Yes, I do. Are you open?".split())
    assert run("restore", stdin=source)[1] == expected
    dialogue = "A: Hello.\n\nB: Are you open?\n\nA: Yes, I do.\n"
    assert run("restore --to txt", stdin=source)[1] == dialogue


def test_nemos_ctm_names_its_speakers(run):
    rows = "a 1 0.0 0.3 hello NA lex speaker_0\na 1 0.3 0.3 hi NA lex speaker_1\n"
    assert run("restore --to txt", stdin=rows)[1] == "speaker_0: Hello.\n\nspeaker_1: Hi.\n"


def test_token_times_outside_their_segment_give_way():
    result = whisper_cpp(BARE)
    result["transcription"][0]["offsets"] = {"from": 5000, "to": 6000}
    assert restore_transcript(result).times(0, len(RESTORED)) == (5, 6)


def test_a_stream_reports_a_broken_line_and_goes_on(run):
    lines = [json.dumps(vosk("thank you")), '{"text": "cut', json.dumps(vosk("i do"))]
    status, output, errors = run("restore --stream --lines", stdin="\n".join(lines))
    assert (status, output, "line 2 is not JSON" in errors) == (1, "Thank you.\nI do.\n", True)


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_is_read_whatever_the_file_is_named(script, run, indent):
    rows = json.dumps([{"text": "thank you"}], indent=indent)
    status, out, _ = run("restore a.jsonl", {"a.jsonl": rows})
    assert (status, out) == (0, rows.replace("thank you", "Thank you."))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '// note\n{"text": "yes"}\n', "line 1 is not JSON"),
        ("a.json", '[{"text": "yes", "start": "0.5", "duration": "1"}]', "'0.5' for its start"),
    ],
)
def test_a_fault_is_named_before_the_file_is_called_no_transcript(
    script, run, name, content, cause
):
    status, _, errors = run(f"restore {name} --to txt", {name: content})
    assert status == 1
    assert cause in errors


def test_an_empty_result_is_an_empty_transcript(script, run):
    assert run("restore a.json --to txt", {"a.json": ""})[:2] == (0, "")


def test_assemblyai_keeps_its_unit_without_its_text(script):
    words = [{"text": "yes", "start": 500, "end": 900}]
    result = {"status": "completed", "audio_url": "", "words": words}
    assert restore_transcript(result).words[0].start == 0.5


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_a_damaged_result_is_read_whole_or_refused(shape, data):
    result = holder = json.loads(json.dumps(SHAPES[shape](BARE)))
    *path, key = data.draw(
        st.sampled_from([p for p in places(result) if p and isinstance(p[-1], str)])
    )
    for step in path:
        holder = holder[step]
    lost = json.dumps(holder.pop(key))
    holder |= data.draw(
        st.sampled_from([{}, *({key: own} for own in (None, 7, "x", [7], {"a": 7}, True))])
    )
    try:
        text = restore_transcript(result).text.lower()
    except ValueError:
        return
    assert [word for word in BARE.split() if word not in text and word not in lost] == []
    assert text or not all(word in json.dumps(result) for word in BARE.split()) or shape == "azure"


LIVE = {
    "sherpa": lambda text, final: {
        "text": text,
        "tokens": pieces(text),
        "timestamps": [],
        "segment": 0,
        "is_final": final,
    },
    "google": lambda text, final: {
        "results": [
            {"alternatives": [{"transcript": text}]}
            | ({"isFinal": True} if final else {"stability": 0.5})
        ]
    },
    "watson": lambda text, final: {
        "result_index": 0,
        "results": [{"final": final, "alternatives": [{"transcript": text}]}],
    },
    "assemblyai": lambda text, final: {
        "type": "Turn",
        "turn_order": 0,
        "end_of_turn": final,
        "transcript": text,
    },
    "vosk": lambda text, final: vosk(text) if final else {"partial": text},
}


@pytest.mark.parametrize("ends", [True, False])
@pytest.mark.parametrize("shape", LIVE)
def test_an_interim_result_counts_only_if_none_follows(run, shape, ends):
    messages = [LIVE[shape]("we flew", False), LIVE[shape](BARE, ends)]
    assert restore_transcript(messages).text == RESTORED
    lines = "".join(json.dumps(message) + "\n" for message in messages)
    for flags in ("--stream", "--to txt"):
        assert run(f"restore {flags}", stdin=lines)[1] == RESTORED + "\n"


def test_what_holds_no_transcript():
    assert restore_transcript({"totalBilledTime": "3s", "requestId": "1"}).text == ""
    with pytest.raises(ValueError, match="the file is no audio"):
        restore_transcript({"status": "error", "error": "the file is no audio", "text": None})
    with pytest.raises(ValueError, match="no known result"):
        restore_transcript({"results": [{"alternatives": [{"said": "we flew"}]}]})


def test_speakers_are_kept():
    turns = [
        whisper_cpp(text)["transcription"][0] | {"speaker_turn_next": True}
        for text in ("a b", "c d")
    ]
    for result, speakers in (
        (google_diarized(BARE), {1}),
        (elevenlabs(BARE), {"s0"}),
        (watson(BARE), {0}),
        ({"transcription": turns}, {1, 2}),
    ):
        assert {word.speaker for word in restore_transcript(result).words} == speakers


def test_a_decoders_signs_are_no_words(run):
    rows = (
        "c 1 0 0.3 we\nc 1 0.3 -0.01 flew\nc 1 0.3 12 <eps>\nc 1 12.3 0.2 <unk>\nc 1 12.5 0.3 yes\n"
    )
    assert run("restore --to txt", stdin=rows)[1] == "We flew.\n\n<unk> yes.\n"
    assert restore_transcript(vosk("we [unk] flew")).text == "We [unk] flew."


def test_the_text_overrules_the_language_of_the_audio(script):
    model = script()
    result = whisper("we flew to paris and then we took the train") | {"language": "ja"}
    assert restore_transcript(result).text.endswith("train.")
    assert model.passages
    model.passages.clear()
    german = whisper("wir sind mit dem zug in die stadt gefahren und haben dort gegessen")
    assert restore_transcript(german).text.startswith("Wir")
    assert not model.passages
