"""Read a result of Deepgram, for a file or from a stream."""

from typing import Any

from .recording import Recording, get, timing_of


def is_deepgram(result: Any) -> bool:
    channels = _channels(result)
    return bool(channels) and all(isinstance(get(c, "alternatives"), list) for c in channels)


def read_deepgram(result: Any) -> list[Recording]:
    """Each channel is a recording, and so is each of its alternatives."""
    recordings = []
    for number, channel in enumerate(_channels(result)):
        for rank, guess in enumerate(get(channel, "alternatives")):
            # A stream's interim result is repeated by a final one.
            recording = Recording(is_alternative=rank > 0 or get(result, "is_final") is False)
            for i, word in enumerate(get(guess, "words") or ()):
                where = f"Word {i} of channel {number}"
                recording.add_word(_written(word), timing_of(word, where), where, " ")
            recording.add_copy([get(guess, "transcript")])
            layout = get(guess, "paragraphs")
            recording.add_copy([get(layout, "transcript")])
            sentences = (s for p in get(layout, "paragraphs") or () for s in get(p, "sentences"))
            recording.add_copy([get(sentence, "text") for sentence in sentences])
            utterances = get(get(result, "results"), "utterances") or ()
            own = [u for u in utterances if not rank and (get(u, "channel") or 0) == number]
            recording.add_copy([get(utterance, "transcript") for utterance in own])
            recording.add_copy([_written(word) for u in own for word in get(u, "words") or ()])
            recordings.append(recording)
    return recordings


def _channels(result: Any) -> list[Any]:
    channels = get(get(result, "results"), "channels")
    if isinstance(channels, list):
        return channels
    return [get(result, "channel")] if get(result, "channel") else []


def _written(word: Any) -> Any:
    """Where a word has a written form, its `word` is meant to stay bare."""
    return get(word, "punctuated_word") or get(word, "word")
