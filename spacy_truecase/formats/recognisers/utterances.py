"""What the readers share: a result is utterances, of which some are second guesses or interim."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ...text.timing import UNTIMED, Timing
from ..times import make_timing
from .recording import Copy, Recording, Word


class Utterance(NamedTuple):
    """One guess at some speech. It may have its text, its timed words, or both."""

    text: Any = None
    words: Sequence[Word] = ()
    timing: Timing = UNTIMED
    channel: Any = None
    lang: Any = None
    is_alternative: bool = False  # a second guess
    copies: Sequence[Sequence[Any]] = ()  # other strings that hold its words
    repeats: Sequence[Sequence[Any]] = ()  # those that hold all of its channel's words so far
    clean: Callable[[str], str] = str  # takes a tokenizer's signs out of a piece
    glued: Sequence[int] = ()  # the words that have no space before them
    parts: Sequence[tuple[int, Sequence[Any]]] = ()  # a word, and strings that hold it in parts
    stop_flags: Sequence[tuple[Any, int]] = ()  # each is true while that word ends a sentence


def collect(utterances: Iterable[Utterance]) -> list[Recording]:
    """Return a recording for each channel, and one for each second guess."""
    utterances = list(utterances)
    has_channels = len({str(own.channel) for own in utterances} - {"None"}) > 1
    channels: dict[str, Recording] = {}
    others, call = [], object()
    for own in utterances:
        if own.is_alternative:
            others.append(recording := Recording(own.lang, is_alternative=True))
        else:
            recording = channels.setdefault(str(own.channel), Recording(own.lang, call))
        first, timing = len(recording.words), own.timing
        if has_channels and timing.speaker is None:
            timing = timing._replace(
                speaker=make_timing(None, None, own.channel, "A result").speaker
            )
        if own.words or own.text is not None:
            recording.add(own.text, own.words, timing, clean=own.clean)
        recording.glue(first + i for i in own.glued)
        recording.copies += (Copy(parts, [first + i]) for i, parts in own.parts)
        recording.stop_flags += ((flag, first + i) for flag, i in own.stop_flags)
        for parts in own.copies:
            recording.add_copy(parts, first)
        for parts in own.repeats:
            recording.add_copy(parts)
    return [recording.finish() for recording in (*channels.values(), *others)] or [Recording()]


def read_messages(
    messages: Sequence[Any],
    read: Callable[[Any], Iterable[Utterance]],
    is_interim: Callable[[Any], object],
    key: Callable[[Any], object] = lambda message: None,
) -> list[Recording]:
    """Read live messages. An interim one gives way to a later one with its key, if any comes."""
    found = [(message, own) for message in messages if (own := list(read(message)))]
    last = {str(key(message)): message for message, _ in found}
    recordings = collect(
        utterance._replace(is_alternative=True)
        if is_interim(m) and last[str(key(m))] is not m
        else utterance
        for m, utterances in found
        for utterance in utterances
    )
    for recording in recordings if found else ():
        recording.is_interim = bool(is_interim(found[-1][0]))
    return recordings
