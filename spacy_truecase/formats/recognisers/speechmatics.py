"""Read a transcript of Speechmatics, or its live messages."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ..times import make_timing
from .recording import Recording, each, get, has
from .utterances import Utterance, read_messages

_NOTICES = ("RecognitionStarted", "AudioAdded", "EndOfTranscript", "EndOfUtterance", "Info")


def is_speechmatics(result: Any) -> bool:
    is_empty = get(result, "results") == [] and (has(result, "job") or has(result, "message"))
    has_words = has(get(result, "results", 0, "alternatives", 0), "content")
    return has_words or is_empty or get(result, "message") in _NOTICES


def is_live(message: Any) -> bool:
    return has(message, "message") and is_speechmatics(message)


def read_speechmatics(messages: Sequence[Any]) -> list[Recording]:
    return read_messages(messages, _read, lambda m: get(m, "message") == "AddPartialTranscript")


def _read(message: Any) -> Iterator[Utterance]:
    items = [item for item in each(message, "results") if get(item, "type") != "speaker_change"]
    for channel, run in groupby(items, lambda item: get(item, "channel")):
        words, lang = [], None
        for item in run:
            best = get(item, "alternatives", 0)
            times = get(item, "start_time"), get(item, "end_time")
            speaker = None if get(best, "speaker") == "UU" else get(best, "speaker")  # unknown
            words.append((get(best, "content"), make_timing(*times, speaker, "A word")))
            lang = lang or get(best, "language")
        yield Utterance(
            None,
            words,
            channel=channel,
            lang=lang,
            copies=[[get(message, "metadata", "transcript")]],
        )
