"""Read a result of AWS Transcribe."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from ..times import make_timing
from .recording import Copy, Recording, each, get
from .utterances import Utterance, collect


def is_aws(result: Any) -> bool:
    return all(isinstance(get(result, "results", key), list) for key in ("transcripts", "items"))


def read_aws(result: Any) -> list[Recording]:
    results = get(result, "results")
    recording = Recording(get(results, "language_code"))
    speakers = {
        str(get(item, "start_time")): get(item, "speaker_label")
        for segment in each(results, "speaker_labels", "segments")
        for item in each(segment, "items")
    }
    channels = each(results, "channel_labels", "channels")
    in_channel = {
        _key(item): get(c, "channel_label") for c in channels for item in each(c, "items")
    }
    words, channel, speaker, indices = [], None, None, defaultdict(list)
    for i, item in enumerate(each(results, "items")):
        start, end = _number(get(item, "start_time")), _number(get(item, "end_time"))
        if start is not None:  # a mark has no time, and goes with its word
            channel = get(item, "channel_label") or in_channel.get(_key(item))
            speaker = speakers.get(str(get(item, "start_time")))
        speaker = get(item, "speaker_label") or speaker
        words.append((_content(item), make_timing(start, end, speaker or channel, f"Item {i}")))
        indices[str(channel)].append(i)
    if words:
        recording.add(None, words)
    for key in ("transcripts", "audio_segments"):
        recording.add_copy(get(part, "transcript") for part in each(results, key))
    for own in channels:
        parts = [part for part in map(_content, each(own, "items")) if isinstance(part, str)]
        recording.copies.append(Copy(parts, indices[str(get(own, "channel_label"))]))
    others = []
    guesses = [each(segment, "alternatives") for segment in each(results, "segments")]
    recording.add_copy(get(own, 0, "transcript") for own in guesses)
    recording.add_copy(get(item, "content") for own in guesses for item in each(own, 0, "items"))
    for guess in (guess for own in guesses for guess in own[1:]):
        items = [get(item, "content") for item in each(guess, "items")]
        others.append(Utterance(get(guess, "transcript"), is_alternative=True, copies=[items]))
    return [recording.finish(), *(collect(others) if others else ())]


def _content(item: Any) -> Any:
    return get(item, "alternatives", 0, "content")


def _key(item: Any) -> str:
    return f"{get(item, 'start_time')} {_content(item)}"


def _number(time: Any) -> Any:
    """Read a time that is a string. One that is no number is left for `make_timing` to name."""
    with suppress(TypeError, ValueError):
        return float(time)
    return time
