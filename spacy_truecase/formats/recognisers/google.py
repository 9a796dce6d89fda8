"""Read a result of Google Cloud Speech, of either version, as JSON or as the client's objects."""

import re
from contextlib import suppress
from datetime import timedelta
from typing import Any

from ..times import make_timing
from .recording import Recording, Word, each, get, has


def is_google(result: Any) -> bool:
    return any(has(entry, "alternatives") for entry in _results(result)[:20])


def read_google(result: Any) -> list[Recording]:
    results = [entry for entry in _results(result) if each(entry, "alternatives")]
    # With diarization, a last result repeats every word, and it alone has their speakers.
    first, last = (
        _words(get(results, i, "alternatives", 0)) for i in (0, max(len(results) - 1, 0))
    )
    repeats = len(results) > 1 and first and last and last[0][1][:2] == first[0][1][:2]
    repeated = last if repeats and last[0][1].speaker is not None else []
    speakers = {timing[:2]: timing.speaker for _, timing in repeated}
    has_channels = len({str(_field(entry, "channel_tag")) for entry in results}) > 1
    channels: dict[str, Recording] = {}
    others, call = [], object()
    for entry in results[:-1] if repeated else results:
        lang, channel = _field(entry, "language_code"), _field(entry, "channel_tag")
        for rank, guess in enumerate(each(entry, "alternatives")):
            if rank:
                others.append(recording := Recording(lang, is_alternative=True))
            else:
                recording = channels.setdefault(str(channel), Recording(lang, call))
            words = [
                (text, t._replace(speaker=speakers.get(t[:2], t.speaker)))
                for text, t in _words(guess)
            ]
            timing = make_timing(None, None, channel if has_channels else None, "A result")
            recording.add(get(guess, "transcript") or "", words, timing)
    for recording in channels.values() if repeated else ():
        recording.add_copy(text for text, _ in repeated)
        recording.add_copy([get(results[-1], "alternatives", 0, "transcript")])
    return [recording.finish() for recording in (*channels.values(), *others)]


def _results(result: Any) -> list[Any]:
    return each(result, "results") or each(result, "response", "results")


def _words(guess: Any) -> list[Word]:
    words = []
    for i, word in enumerate(each(guess, "words")):
        start, end = (
            _seconds(_field(word, f"{side}_time") or _field(word, f"{side}_offset"))
            for side in ("start", "end")
        )
        speaker = _field(word, "speaker_label") or _field(word, "speaker_tag") or None
        start = 0 if start is None and end is not None else start  # protobuf leaves a zero out
        words.append((get(word, "word"), make_timing(start, end, speaker, f"Word {i}")))
    return words


def _field(item: Any, name: str) -> Any:
    """Return a field by its name in Python, or else by its name in JSON."""
    return get(item, name) or get(item, re.sub("_(.)", lambda letter: letter[1].upper(), name))


def _seconds(duration: Any) -> Any:
    if isinstance(duration, timedelta):
        return duration.total_seconds()
    with suppress(TypeError, ValueError):
        if has(duration, "seconds") or has(duration, "nanos"):
            return int(get(duration, "seconds") or 0) + (get(duration, "nanos") or 0) / 1e9
        if isinstance(duration, str):
            return float(duration.removesuffix("s"))
    return duration
