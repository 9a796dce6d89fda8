"""Dictation, live streams and meetings."""

import json
import re

import pytest

from spacy_truecase import Stream, restore, restore_transcript, restore_words

pytestmark = pytest.mark.usefixtures("script")


def timed(text, speaker="A", start=0):
    return [
        {"word": word, "start": start + i / 2, "end": start + (i + 1) / 2, "speaker": speaker}
        for i, word in enumerate(text.split())
    ]


def test_the_mark_between_two_utterances(script, run):
    script("We flew to Paris. It was late.")
    before = "We flew to Paris"
    assert restore(" it was late", before=before) == ". It was late."
    assert restore("it was late", before=before) == ". It was late."
    assert restore("it was late", before=before + " ") == "it was late."
    assert restore_words(["it", "was"], before=before) == [". It", "was."]
    stream = Stream(before=before)
    assert stream.feed(["it", "was", "late"]) + stream.flush() == ". It was late."


def test_earlier_text_shows_nothing_of_the_next_utterance(script):
    script(doubt={"yes": {",": 5}})
    assert restore(" yes we do", before="So, we met Anna, Bo and you. " * 9) == " Yes, we do."


def test_a_flush_may_let_the_sentence_go_on(script):
    script("We flew to Paris. It was late.")
    stream, parts = Stream(), []
    for text in ("we flew", "to paris", "it was late"):
        stream.feed(text.split())
        parts.append(stream.flush(final=False))
    assert [*parts, stream.flush()] == ["We flew", " to Paris", ". It was late", "."]


def test_a_stream_gives_back_times_and_speakers():
    stream, words, found = (
        Stream(lookahead=2),
        timed("we flew to paris") + timed("thank you", "B", 3),
        [],
    )
    for word in words:
        text = stream.feed([word])
        assert [own.text for own in stream.words] == text.split()
        found += stream.words
    stream.flush()
    assert found + stream.words == restore_transcript(words).words


@pytest.mark.parametrize("to", ["txt", "srt", "vtt"])
def test_live_captions_that_may_wait_are_those_of_the_whole(run, to):
    turns = [timed("we flew to paris"), timed("thank you", "B", 5), timed("yes i do", "A", 9)]
    lines = "".join(json.dumps({"result": turn}) + "\n" for turn in turns)
    assert run(f"restore --stream --lookahead 2 --max-delay inf --to {to}", stdin=lines) == run(
        f"restore --to {to}", stdin=lines
    )


def vtt(*cues):
    return "WEBVTT\n" + "".join(f"\n00:0{a}.000 --> 00:0{b}.000\n{text}\n" for a, b, text in cues)


def test_a_label_on_every_cue_is_a_speaker(run):
    source = vtt((1, 2, "Ann Lee: we flew to"), (2, 3, "Ann Lee: paris"), (3, 4, "bo: thank you"))
    expected = vtt(
        (1, 2, "Ann Lee: We flew to"), (2, 3, "Ann Lee: Paris."), (3, 4, "bo: Thank you.")
    )
    assert run("restore", stdin=source)[1] == expected
    assert (
        run("restore --to txt", stdin=source)[1] == "Ann Lee: We flew to Paris.\n\nbo: Thank you.\n"
    )


def test_a_listener_ends_no_sentence(run):
    source = vtt((1, 4, "<v A>we flew"), (2, 3, "<v B>yeah"), (4, 5, "<v A>to paris"))
    assert run("restore", stdin=source)[1] == vtt(
        (1, 4, "<v A>We flew"), (2, 3, "<v B>Yeah."), (4, 5, "<v A>to Paris.")
    )


def test_a_listener_makes_a_stop_likelier(script):
    script(doubt={"flew": {".": 0.5}})
    said = enumerate(zip("we flew yeah they drove".split(), "AABAA", strict=True))
    words = [{"word": w, "start": i / 3, "end": (i + 1) / 3, "speaker": s} for i, (w, s) in said]
    assert restore_transcript(words).text == "We flew. Yeah. They drove."
    assert restore_transcript(words[:2] + words[3:]).text == "We flew they drove."


def test_simultaneous_cues_are_each_shown_long_enough(run):
    captions = run(
        "restore --to srt",
        stdin=vtt((1, 5, "<v A>we flew"), (1, 4, "<v B>did you"), (1, 4, "<v C>i did")),
    )[1]
    times = [int(s + ms) for s, ms in re.findall(r":(\d\d),(\d+)", captions)]
    assert min(end - start for start, end in zip(times[::2], times[1::2], strict=True)) > 800


def test_srts_references_are_read(run):
    source = "1\n00:00:01,000 --> 00:00:02,000\nyou &amp; me\n"
    assert run("restore --to vtt", stdin=source)[1].endswith("You &amp; me.\n")


def test_a_line_ends_on_no_article_and_no_word_is_left_alone():
    text = "we looked at the state of the market and at the size of the order for the year " * 6
    captions = restore_transcript(timed(text)).to_srt(max_duration=20)
    lines = [line.split() for line in captions.splitlines() if re.search("[a-z]", line)]
    assert not {"the", "of", "at", "and", "for"} & {line[-1] for line in lines}
    assert min(map(len, lines)) > 1
