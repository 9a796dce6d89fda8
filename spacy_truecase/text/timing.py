"""The times and the speakers of speech."""

import heapq
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from .scripts import UNSPACED, is_unspaced

LONG_SILENCE = 10.0  # seconds; no sentence runs across one
MAX_TIME = 1e10  # seconds, which leaves room for those of a clock
MAX_STEP_BACK = 0.7  # the seconds by which a recogniser may put a word before the last one
# The seconds that a word usually takes. Whisper may give one all 30 of a window, and none that is
# timed in milliseconds takes so few. A piece may take one frame of 10 ms.
_SLOWEST, _FASTEST = 45, 0.009
_TURN_PAUSE = 0.6  # seconds; another channel's words are not put into a shorter pause
# A word with its marks, and with the no-break space that French puts before some of them.
SPOKEN_WORD = re.compile(
    rf"[「『（《“]{{0,3}}{UNSPACED.pattern}[^\w\s「『（《“]{{0,9}}"
    rf"|(?:(?![「『（《“]{{0,3}}{UNSPACED.pattern})\S){{1,1000}}+(?:\u00a0[?!:;][^\w\s]{{0,9}})?"
)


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


class Item(NamedTuple):
    """A part of a running text, such as a recogniser's word or a line of a subtitle."""

    text: str
    separator: str = " "  # the white space that a model reads before it
    timing: Timing = UNTIMED


class Joiner:
    """The rule for what stands between a recogniser's words: nothing, if most bring a space.

    words: All of them, if they are known. Else the words so far decide.
    """

    def __init__(self, words: Sequence[str] | None = None) -> None:
        self._is_live = words is None
        self._votes = sum(map(_vote, words or ()))
        self._last = ""

    def separator(self, word: str) -> str:
        """Return what goes before the next word."""
        is_glued = self._votes > 0 or (self._votes == 0 and not self._is_live)
        separator = "" if is_glued else space_between(self._last, word)
        self._votes += _vote(word) * self._is_live
        self._last = word or self._last
        return separator


def space_between(before: str, after: str) -> str:
    """Return a space, unless two whole words already have one or their script uses none."""
    has_space = before[-1:].isspace() or after[:1].isspace()
    return "" if not before or has_space or is_unspaced(before, after) else " "


def _vote(word: str) -> int:
    return 1 if word != word.strip() else -1


def split_speech(text: str) -> tuple[list[str], list[str | None]]:
    """Return a text's words, and what stands before each. For the first that is not known."""
    words = list(SPOKEN_WORD.finditer(text))
    separators = [" " * (a.end() < b.start()) for a, b in pairwise(words)]
    return [word[0] for word in words], [None, *separators][: len(words)]


def is_phrase(text: str) -> bool:
    return len(text.split()) > 1 or len(UNSPACED.findall(text)) > 4


def check_pace(items: Iterable[Item]) -> None:
    """Refuse times that no speech could have, which must be in some other unit than seconds."""
    paces, start, count = [], None, 0
    for text, _, timing in items:
        if timing.start is not None:
            if start is not None and count:  # there are starts alone
                paces.append((timing.start - start) / count / 2)
            start, count = timing.start, 0
        count += len(text.split())
        if timing.end is not None and start is not None:
            paces += [(timing.end - start) / count] if count else []
            start = None
    paces = [pace for pace in paces if pace > 0]
    pace = median(paces) if paces else 1
    if pace > _SLOWEST or (pace < _FASTEST and len(paces) >= 20):
        unit = "minutes" if pace < 1 else "milliseconds" if pace < 5000 else "a finer unit"
        raise ValueError(
            f"By its times a word takes {pace:.3g} seconds, so they seem to be in {unit}. Give "
            "them in seconds, or give the recogniser's whole result."
        )


def find_silences(spans: Sequence[TimedSpan]) -> Iterator[int]:
    """Yield the offset of each item that follows a long silence."""
    for before, after in pairwise(spans):
        start, end, _ = before.timing
        if end is None and start is not None and after.first - before.last < 3:
            end = start + (before.last - before.first) / 5  # ample time to say it
        if end is not None and (after.timing.start or end) - end >= LONG_SILENCE:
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
    """Give the start of a stretch of speech to the first of its parts, and its end to the last."""
    return [
        Timing(
            timing.start if i == 0 else None, timing.end if i == count - 1 else None, timing.speaker
        )
        for i in range(count)
    ]
