"""Read a result of AWS Transcribe."""

from typing import Any

from .recording import Copy, Recording, get, make_timing


def is_aws(result: Any) -> bool:
    results = get(result, "results")
    return isinstance(get(results, "transcripts"), list) and isinstance(get(results, "items"), list)


def read_aws(result: Any) -> list[Recording]:
    results, recording = get(result, "results"), Recording()
    speakers = {
        get(item, "start_time"): get(item, "speaker_label")
        for segment in get(get(results, "speaker_labels"), "segments") or ()
        for item in get(segment, "items") or ()
    }
    indices = {}
    for i, item in enumerate(get(results, "items")):
        start, end, text = get(item, "start_time"), get(item, "end_time"), _content(item)
        speaker = get(item, "speaker_label") or speakers.get(start) or get(item, "channel_label")
        timing = make_timing(_number(start), _number(end), speaker, f"item {i}")
        is_mark = get(item, "type") == "punctuation"
        recording.add_word(text, timing, f"item {i}", "" if is_mark else " ")
        if not is_mark:
            indices[start, text] = i
    for key in ("transcripts", "audio_segments"):
        recording.add_copy([get(part, "transcript") for part in get(results, key) or ()])
    for channel in get(get(results, "channel_labels"), "channels") or ():
        for item in get(channel, "items") or ():
            if (same := indices.get((get(item, "start_time"), _content(item)))) is not None:
                recording.copies.append(Copy([_content(item)], slice(same, same + 1)))
    return [recording]


def _content(item: Any) -> Any:
    return get((get(item, "alternatives") or [None])[0], "content")


def _number(time: Any) -> Any:
    """Its times are strings. One that is no number is left for `make_timing` to name."""
    try:
        return float(time)
    except (TypeError, ValueError):
        return time
