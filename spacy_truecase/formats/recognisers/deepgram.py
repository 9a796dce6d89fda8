"""Read Deepgram's result for a file, and its live messages."""

from collections.abc import Sequence
from typing import Any

from .recording import Recording, each, get, has, timing_of

_NOTICES = ("Metadata", "SpeechStarted", "UtteranceEnd")


def is_deepgram(result: Any) -> bool:
    return has(get(result, "results", "channels", 0), "alternatives")


def is_live(message: Any) -> bool:
    return has(get(message, "channel"), "alternatives") or get(message, "type") in _NOTICES


def read_deepgram(result: Any) -> list[Recording]:
    recordings, channels, call = [], each(result, "results", "channels"), object()
    for number, channel in enumerate(channels):
        for rank, guess in enumerate(each(channel, "alternatives")):
            lang = get(channel, "detected_language")
            recording = Recording(lang, None if rank else call, is_alternative=rank > 0)
            _add(recording, guess, number if len(channels) > 1 else None)
            recording.add_copy([get(guess, "paragraphs", "transcript")])
            paragraphs = each(guess, "paragraphs", "paragraphs")
            recording.add_copy(get(s, "text") for p in paragraphs for s in each(p, "sentences"))
            utterances = [] if rank else each(result, "results", "utterances")
            in_channel = [u for u in utterances if (get(u, "channel") or 0) == number]
            recording.add_copy(get(utterance, "transcript") for utterance in in_channel)
            recording.add_copy(_written(word) for u in in_channel for word in each(u, "words"))
            recordings.append(recording.finish())
    return recordings


def read_live(messages: Sequence[Any]) -> list[Recording]:
    """Read each channel's final results as one recording. An interim one is a guess at a final."""
    channels: dict[str, Recording] = {}
    others, call = [], object()
    for message in messages:
        number, count = (get(message, "channel_index", i) for i in (0, 1))
        for rank, guess in enumerate(each(message, "channel", "alternatives")):
            if rank or get(message, "is_final") is False:
                others.append(recording := Recording(is_alternative=True))
            else:
                recording = channels.setdefault(str(number), Recording(call=call))
            _add(recording, guess, None if count in (None, 1) else number)
    return [recording.finish() for recording in (*channels.values(), *others)]


def _add(recording: Recording, guess: Any, channel: Any) -> None:
    words = []
    for i, word in enumerate(each(guess, "words")):
        timing = timing_of(word, f"Word {i}")
        if channel is not None:  # each channel numbers its own speakers from 0
            speaker = f"{channel}.{timing.speaker}" if timing.speaker else channel
            timing = timing._replace(speaker=speaker)
        words.append((_written(word), timing))
    recording.add(get(guess, "transcript") or "", words)


def _written(word: Any) -> Any:
    """Return a word's written form. Where it has one, its `word` is meant to stay bare."""
    return get(word, "punctuated_word") or get(word, "word")
