"""Read a result of AWS Transcribe."""

from contextlib import suppress
from typing import Any

from ..times import make_timing
from .recording import Copy, Recording, each, get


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
    words, indices, are_marks = [], {}, []
    for i, item in enumerate(each(results, "items")):
        start, end = _number(get(item, "start_time")), _number(get(item, "end_time"))
        speaker = get(item, "speaker_label") or speakers.get(str(get(item, "start_time")))
        timing = make_timing(start, end, speaker or get(item, "channel_label"), f"Item {i}")
        words.append((_content(item), timing))
        indices[_key(item)] = i
        are_marks.append(get(item, "type") == "punctuation")
    if words:
        recording.add(None, words)
    recording.finish()
    for i in (i for i, is_mark in enumerate(are_marks) if is_mark):
        recording.words[i] = recording.words[i]._replace(separator="")
    for key in ("transcripts", "audio_segments"):
        recording.add_copy(get(part, "transcript") for part in each(results, key))
    for channel in each(results, "channel_labels", "channels"):
        for item in each(channel, "items"):
            if get(item, "start_time") and (same := indices.get(_key(item))) is not None:
                recording.copies.append(Copy([_content(item)], slice(same, same + 1)))
    return [recording]


def _content(item: Any) -> Any:
    return get(item, "alternatives", 0, "content")


def _key(item: Any) -> str:
    return f"{get(item, 'start_time')} {_content(item)}"


def _number(time: Any) -> Any:
    """Read a time that is a string. One that is no number is left for `make_timing` to name."""
    with suppress(TypeError, ValueError):
        return float(time)
    return time
