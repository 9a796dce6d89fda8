"""Read Deepgram's result for a file, and its live messages."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..times import make_timing
from .recording import Recording, Word, each, get, has, is_list, timing_of
from .utterances import Utterance, read_messages

_NOTICES = ("Metadata", "SpeechStarted", "UtteranceEnd")


def is_deepgram(result: Any) -> bool:
    return is_list(get(result, "results", "channels"))


def is_live(message: Any) -> bool:
    return has(get(message, "channel"), "alternatives") or get(message, "type") in _NOTICES


def read_deepgram(result: Any) -> list[Recording]:
    recordings, channels, call = [], each(result, "results", "channels"), object()
    for number, channel in enumerate(channels):
        for rank, guess in enumerate(each(channel, "alternatives")):
            lang = get(channel, "detected_language")
            recording = Recording(lang, None if rank else call, is_alternative=rank > 0)
            words = _words(guess, number if len(channels) > 1 else None)
            recording.add(get(guess, "transcript") or "", words)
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

    def read(message: Any) -> Iterator[Utterance]:
        number, count = (get(message, "channel_index", i) for i in (0, 1))
        for rank, guess in enumerate(each(message, "channel", "alternatives")):
            words = _words(guess, None if count in (None, 1) else number)
            yield Utterance(
                get(guess, "transcript"), words, channel=number, is_alternative=rank > 0
            )

    def is_interim(message: Any) -> bool:
        return get(message, "is_final") is False

    return read_messages(messages, read, is_interim, lambda m: get(m, "channel_index", 0))


def _words(guess: Any, channel: Any) -> list[Word]:
    words = []
    for i, word in enumerate(each(guess, "words")):
        timing = timing_of(word, f"Word {i}")
        if channel is not None:  # each channel numbers its own speakers from 0
            speaker = f"{channel}.{timing.speaker}" if timing.speaker else channel
            timing = make_timing(timing.start, timing.end, speaker, f"Word {i}")
        words.append((_written(word), timing))
    return words


def _written(word: Any) -> Any:
    """Return a word's written form. Where it has one, its `word` is meant to stay bare."""
    return get(word, "punctuated_word") or get(word, "word")
