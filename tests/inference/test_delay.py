"""No word of a stream waits longer than `max_delay`."""

import json
import os
import subprocess
import time

import pytest

from spacy_truecase import Stream

from ..helpers import COMMAND
from .test_live import timed

pytestmark = pytest.mark.usefixtures("script")


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


@pytest.mark.parametrize("rewrite", [(), "numbers"])
def test_by_the_words_own_times(script, rewrite):
    script("We flew to Paris. It was late.")
    said = "we flew to paris it was late with one hundred and twenty three thousand four of us"
    stream, text = Stream(max_delay=2, rewrite=rewrite), ""
    for word in timed(said):
        text += stream.feed([word])
        assert all(word["end"] - own.end <= 2 for own in stream.words)
        assert len(text.split()) >= 2 * (word["end"] - 2)
    text += stream.flush()
    assert text == said.replace("we flew to paris it", "We flew to Paris. It") + "."


@pytest.mark.parametrize(
    ("odds", "parts"), [(0.01, ["We flew", ". It was."]), (9, ["We flew.", " It was."])]
)
def test_by_the_clock_and_the_mark_may_come_later(script, clock, odds, parts):
    model, stream = script(doubt={"flew": {".": odds}}), Stream(max_delay=2)
    assert stream.feed(["we", "flew"]) == stream.poll() == ""
    clock[0] = 2
    first = stream.poll()
    model.doubt["flew"] = {".": 99}
    assert [first, stream.poll() + stream.feed(["it", "was"]) + stream.flush()] == parts


def test_slow_words_with_no_times(clock):
    stream, text = Stream(max_delay=2), ""
    for count in range(1, 9):
        clock[0] += 0.5
        text += stream.feed("on ") + stream.poll()
        assert len(text.split()) >= count - 4
    assert "." not in text


def test_a_caption_is_written_when_its_time_is_up(run):
    lines = "".join(json.dumps({"result": [word]}) + "\n" for word in timed("on and " * 8))
    cues = run("restore --stream --to srt", stdin=lines)[1].split("\n\n")
    assert max(len(cue.split("\n", 2)[2].split()) for cue in cues) <= 4
    assert sum(cue.lower().count("and") for cue in cues) == 8


def test_live_captions_hold_some_words_each_and_do_not_fall_behind(run):
    words = timed("we went on and on " * 12)
    lines = "".join(json.dumps({"result": [word]}) + "\n" for word in words)
    cues = run("restore --stream --to srt --model en", stdin=lines)[1].split("\n\n")
    assert len(cues) <= len(words) / 2
    assert float(cues[-1].split("\n")[1][6:12].replace(",", ".")) <= words[-1]["start"]


@pytest.mark.parametrize("value", [0, -1, "2", True, float("nan")])
def test_it_is_some_seconds(value):
    with pytest.raises(ValueError, match="`max_delay` must be some seconds"):
        Stream(max_delay=value)


@pytest.mark.slow
def test_the_command_answers_while_its_input_is_open_and_silent():
    flags = ["restore", "--stream", "--max-delay", "0.2", "--model", "en"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *flags], **pipes) as process:
        os.write(process.stdin.fileno(), b"we flew to paris\n")
        assert process.stdout.readline().startswith(b"We flew to Paris")
        process.stdin.close()
    assert process.returncode == 0
