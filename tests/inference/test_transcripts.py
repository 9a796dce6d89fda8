import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_truecase import Stream, restore_transcript, restore_words
from spacy_truecase.text import chunks

from ..helpers import assert_only_edits, texts

pytestmark = pytest.mark.usefixtures("script")

TEXT = (
    "We met Anna in Rome. It rained, so we took a long ride on the number nine tram to the coast."
)


def speak(text, speaker=None, start=0.0):
    """Give each word a quarter of a second. A bar stands for a pause of a second and a half."""
    words = []
    for word in text.split():
        if word != "|":
            words.append({"word": word, "start": start, "end": start + 0.25, "speaker": speaker})
        start += 1.5 if word == "|" else 0.25
    return words


def cues(srt):
    found = re.findall(r"(\S+) --> (\S+)\n((?:.+\n)+)", srt)
    return [(start, end, text.splitlines()) for start, end, text in found]


def test_a_pause_moves_a_stop(script):
    script(doubt={word: {".": 0.3} for word in ("home", "that")})
    before, after = (
        restore_transcript(speak(f"we went home {text} we had dinner")).text
        for text in ("| | after that", "after that | |")
    )
    assert "home. After that" in before
    assert "after that. We" in after


def test_a_new_speaker_ends_a_sentence():
    first, second = "i think we should go", "to be honest i agree"
    transcript = restore_transcript(speak(first, "A") + speak(second, "B", start=1.25))
    assert [(s.text[-1], s.speaker, len(s.words)) for s in transcript.paragraphs] == [
        (".", "A", 5),
        (".", "B", 5),
    ]


@pytest.mark.slow
@settings(max_examples=30)
@given(st.lists(texts, max_size=5))
def test_with_no_times_it_is_restore_words(words):
    transcript = restore_transcript([{"word": word, "start": None} for word in words])
    assert [word.text for word in transcript.words] == restore_words(words)
    assert " ".join(s.text for s in transcript.sentences).split() == transcript.text.split()


times = st.one_of(st.none(), st.just(math.nan), st.floats(0, 20))


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(st.tuples(texts, times, times, st.sampled_from([None, "A", 1])), max_size=6))
def test_no_word_is_lost_and_no_captions_overlap(rows):
    words = [{"word": " " + w, "start": a, "end": b, "speaker": who} for w, a, b, who in rows]
    words.append({"word": " end", "start": 3, "end": 4})
    transcript = restore_transcript({"segments": [{"start": 0, "text": "", "words": words}]})
    for given_word, word in zip(words, transcript.words, strict=True):
        assert_only_edits(given_word["word"], word.text)
    captions = cues(transcript.to_srt())
    shown = " ".join(line for _, _, lines in captions for line in lines)
    assert shown.replace("\u2060", "").split() == transcript.text.replace("\u2060", "").split()
    moments = [time for start, end, _ in captions for time in (start, end)]
    assert moments == sorted(moments)


def test_the_seams_of_a_long_transcript_do_not_show(monkeypatch):
    words = speak("thank you very much | my name is anna | i work in london | " * 20)
    expected = restore_transcript(words).words
    monkeypatch.setattr(chunks, "SIZE", 433)
    monkeypatch.setattr(chunks, "CONTEXT", 250)
    assert restore_transcript(words).words == expected


def test_sentences_paragraphs_and_times(script):
    script("I saw Dr. Li.")
    transcript = restore_transcript(speak("I saw Dr. Li. He left. | | We stayed."))
    assert [s.text for s in transcript.sentences] == ["I saw Dr. Li.", "He left.", "We stayed."]
    assert [(p.start, p.end) for p in transcript.paragraphs] == [(0, 1.5), (4.5, 5)]
    assert transcript.times(6, 12) == (0.5, 1.0)
    with pytest.raises(ValueError, match="no range"):
        transcript.times(6, 99)
    with pytest.raises(ValueError, match="has no times"):
        restore_transcript(["thank", "you"]).to_srt()


def test_times_inside_a_segment_are_estimated():
    transcript = restore_transcript({"segments": [{"start": 10, "end": 21, "text": "Aaa bbb cc."}]})
    assert transcript.times(4, 7) == (14, 17)


def test_captions_are_cut_at_a_stop_then_a_comma_then_a_pause():
    words = speak(TEXT)
    for word in words[13:]:
        word["start"], word["end"] = word["start"] + 0.3, word["end"] + 0.3
    srt = restore_transcript(words, punct=False).to_srt(max_lines=1)
    assert [lines for _, _, lines in cues(srt)] == [
        ["We met Anna in Rome."],
        ["It rained,"],
        ["so we took a long ride"],
        ["on the number nine tram to the coast."],
    ]
    assert srt.startswith("1\n00:00:00,000 --> 00:00:01,250\n")


def test_each_limit_of_captions_holds():
    transcript = restore_transcript(speak(TEXT), punct=False)
    assert {len(lines) for *_, lines in cues(transcript.to_srt())} == {1, 2}
    narrow = cues(transcript.to_srt(max_line_length=12, max_lines=3))
    assert max(len(line) for *_, lines in narrow for line in lines) <= 12
    assert len(cues(transcript.to_srt(max_duration=0.5))) >= len(transcript.words) / 2
    with pytest.raises(ValueError, match="`max_lines` must be"):
        transcript.to_vtt(max_lines=0)


def test_text_stays_text_in_captions():
    transcript = restore_transcript(speak("A <b> &lt; --> b", "<Al>"), punct=False, case=False)
    assert transcript.to_vtt().endswith("\n<v &lt;Al&gt;>A &lt;b&gt; &amp;lt; --&gt; b\n")
    assert transcript.to_srt().endswith("\nA <\u2060b> &\u2060lt; --\u2060> b\n")


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ({"word": "b", "start": 0.2}, r"Word 1 \('b'\) starts at 0.2"),
        ({"word": "b", "start": 2, "end": 1.5}, "Word 1 .* ends at 1.5"),
        ({"word": "b", "start": "soon"}, "Word 1 .* 'soon' for its start"),
        ({"word": "b", "end": math.inf}, "inf for its end"),
        ({"start": 2}, "Word 1 has no text"),
    ],
)
def test_a_bad_word_is_named(word, message):
    with pytest.raises(ValueError, match=message):
        restore_transcript([{"word": "a", "start": 1, "end": 2}, word])


def test_a_stream_follows_pauses_and_previews(script):
    script(doubt={"that": {".": 0.3}})
    stream, words = Stream(), speak("we went home after that | we had dinner with some friends")
    given = "".join(stream.feed([word]) for word in words)
    preview = stream.preview
    assert given + preview + "." == restore_transcript(words).text
    assert (stream.flush(), stream.preview) == (preview + ".", "")


def test_a_stream_joins_pieces_as_restore_words_does():
    stream, pieces = Stream(2), [" i", " met", " jean", "-paul", " in", " rome"]
    parts = [stream.feed([piece]) for piece in pieces]
    assert "".join(parts) + stream.flush() == "".join(restore_words(pieces))


def test_the_command_streams(run):
    text = "we flew to\nparis\n\nthank you\n"
    assert run("restore --stream", stdin=text)[1] == "We flew to\nParis.\n\nThank you.\n"


def test_a_stream_ends_a_sentence_at_a_long_silence():
    words = speak("we flew to") + speak("the coast", start=60)
    stream = Stream()
    assert stream.feed(words) + stream.flush() == restore_transcript(words).text
    assert restore_transcript(words).text == "We flew to. The coast."


def test_a_long_speech_is_broken_into_paragraphs_at_its_pauses():
    sentence = "We took the slow train along the coast that day. "
    transcript = restore_transcript(speak((sentence * 9 + "| ") * 5), punct=False)
    assert [len(own.words) for own in transcript.paragraphs] == [90] * 5
    even = restore_transcript(speak(sentence * 200), punct=False).paragraphs
    assert max(len(own.words) for own in even) <= 200
    assert " ".join(own.text for own in even) == (sentence * 200).strip()


def shown(*segments, **limits):
    result = {"segments": [{"start": a, "end": b, "text": text} for a, b, text in segments]}
    found = cues(restore_transcript(result).to_srt(**limits))
    return [(start[6:], end[6:], " ".join(lines)) for start, end, lines in found]


def test_a_segment_that_fits_stays_one_caption():
    assert shown((0, 30, "We flew to Rome."), (30, 40, "We sat.")) == [
        ("00,000", "07,000", "We flew to Rome."),
        ("30,000", "37,000", "We sat."),
    ]


def test_a_caption_is_shown_for_long_enough():
    assert shown((0, 0.2, "Hi."), (9, 9.2, "Bye."))[0] == ("00,000", "00,834", "Hi.")
    assert shown((0, 0.2, "Hi."), (9, 9.2, "Bye."), min_duration=0)[0][1] == "00,200"
    fast = "This line has forty letters and spaces."
    assert shown((0, 1, fast), (9, 10, "Bye."))[0][1] == "01,950"
    crowded = shown((0, 0.3, "Oh, hi."), (0.3, 0.6, "Hi, there."), (0.6, 4, "Come in, then."))
    assert all(
        float(b.replace(",", ".")) - float(a.replace(",", ".")) > 0.83 for a, b, _ in crowded
    )


@pytest.mark.parametrize("key", ["start", "end"])
@pytest.mark.parametrize("lacking", range(5))
def test_one_missing_time_cuts_no_caption(script, key, lacking):
    said = "we met anna in lisbon".split()
    words = [{"word": word, "start": i / 2, "end": i / 2 + 0.5} for i, word in enumerate(said)]
    words[lacking][key] = None
    assert restore_transcript(words).to_srt().count("-->") == 1
