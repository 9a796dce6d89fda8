"""The times and the speakers of speech."""

import heapq
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

_TURN_PAUSE = 0.6  # seconds; another channel's words are not put into a shorter pause
_PHRASE_PAUSE = 1.5  # seconds; the longest inside a phrase


class Timing(NamedTuple):
    """The start and end of some speech, in seconds, and its speaker. Each may be unknown."""

    start: float | None = None
    end: float | None = None
    speaker: Hashable | None = None


UNTIMED = Timing()


class TimedSpan(NamedTuple):
    """The timing of `text[first:last]`."""

    first: int
    last: int
    timing: Timing
    is_answered: bool = False  # as an `Item` may be


def find_breaks(spans: Sequence[TimedSpan]) -> Iterator[int]:
    """Yield each offset that no phrase runs across: another speaker, or a pause, comes first."""
    for before, after in pairwise(spans):
        (_, end, speaker), (start, _, following) = before.timing, after.timing
        is_pause = start and end and start - end > _PHRASE_PAUSE
        if speaker != following or is_pause or before.is_answered:
            yield after.first


def take_turns(channels: Sequence[Sequence[Timing]]) -> Iterator[tuple[int, int]]:
    """Yield each channel's number and each index into it, by turns in the order of time."""

    def turns(number: int) -> Iterator[tuple[float, int, range]]:
        first, began, latest = 0, 0.0, None
        for i, (start, end, _) in enumerate(channels[number]):
            if start is not None and (latest is None or start - latest >= _TURN_PAUSE):
                yield began, number, range(first, i)
                first, began = i, start
            latest = next((time for time in (end, start, latest) if time is not None), None)
        yield began, number, range(first, len(channels[number]))

    for _, number, turn in heapq.merge(
        *map(turns, range(len(channels))), key=lambda entry: entry[0]
    ):
        yield from ((number, i) for i in turn)


def spread(timing: Timing, count: int) -> list[Timing]:
    """Give the start of some speech to the first of its parts, and its end to the last."""
    return [
        Timing(
            timing.start if i == 0 else None, timing.end if i == count - 1 else None, timing.speaker
        )
        for i in range(count)
    ]
