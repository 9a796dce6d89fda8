"""Speech has times and speakers beside its words."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

LONG_SILENCE = 10.0  # seconds; no sentence runs across one


class Timing(NamedTuple):
    """This says when some text was spoken, in seconds, and by whom. Each may be unknown."""

    start: float | None = None
    end: float | None = None
    speaker: Hashable | None = None


UNTIMED = Timing()


class TimedSpan(NamedTuple):
    """This gives the timing of `text[first:last]`."""

    first: int
    last: int
    timing: Timing


class Item(NamedTuple):
    """An item is a part of a running text, such as a recogniser's word or a line of a subtitle."""

    text: str
    separator: str = " "  # the white space that a model reads before it
    timing: Timing = UNTIMED


def separator_of(words: Sequence[str]) -> str:
    """Return what stands between a recogniser's words: nothing, if most bring their own spaces."""
    spaced = sum(word != word.strip() for word in words)
    return "" if spaced and 2 * spaced >= len(words) else " "


def is_long_silence(before: Timing, after: Timing) -> bool:
    end, start = before.end, after.start
    return end is not None and start is not None and start - end >= LONG_SILENCE


def spread(timing: Timing, count: int) -> list[Timing]:
    """Give the start of a stretch of speech to the first of its parts, and its end to the last."""
    return [
        Timing(
            timing.start if i == 0 else None, timing.end if i == count - 1 else None, timing.speaker
        )
        for i in range(count)
    ]
