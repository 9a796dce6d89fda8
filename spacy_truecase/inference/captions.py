"""Cut timed words into captions that can be read."""

import textwrap
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ..formats.subtitles.writing import Caption
from ..text.inventory import PAUSES, QUOTES

_MAX_PAUSE = 2.0  # seconds of silence that a caption stays up for


class CaptionLimits(NamedTuple):
    """These are the usual limits of broadcasters."""

    max_line_length: int = 42
    max_lines: int = 2
    max_duration: float = 7.0

    def check(self) -> None:
        for name, value in self._asdict().items():
            kinds = (int, float) if name == "max_duration" else int
            if not isinstance(value, kinds) or not 0 < value < float("inf"):
                raise ValueError(f"`{name}` must be a number over 0; got {value!r}.")


class CaptionWord(NamedTuple):
    """This is a word with both of its times, which stays on one line."""

    text: str
    start: float
    end: float
    speaker: Hashable | None
    opens: bool  # whether a sentence starts with it


def make_captions(words: Sequence[CaptionWord], limits: CaptionLimits) -> Iterator[Caption]:
    """Yield captions that never overlap, each of one speaker."""
    limits.check()
    first = shown_until = 0
    while first < len(words):
        last = _find_cut(words, first, limits)
        own = words[first:last]
        start = max(round(1000 * own[0].start), shown_until)
        end = min(round(1000 * max(w.end for w in own)), start + int(1000 * limits.max_duration))
        if last < len(words) and (following := round(1000 * words[last].start)) > start:
            end = min(end, following)
        shown_until = max(end, start + 1)
        text = " ".join(word.text for word in own)
        yield Caption(start, shown_until, _balance(text, limits.max_line_length), own[0].speaker)
        first = last


def _find_cut(words: Sequence[CaptionWord], first: int, limits: CaptionLimits) -> int:
    """Return where a caption ends: at a stop, else at a comma, else at the longest pause."""
    lines, width = 1, len(words[first].text)
    for last in range(first + 1, len(words)):
        word = words[last]
        if word.speaker != words[first].speaker or word.start - words[last - 1].end > _MAX_PAUSE:
            return last
        width += 1 + len(word.text)
        if width > limits.max_line_length:
            lines, width = lines + 1, len(word.text)
        if lines > limits.max_lines or word.end - words[first].start > limits.max_duration:
            return max(range(first + 1, last + 1), key=lambda i: _rank_cut(words, i))
    return len(words)


def _rank_cut(words: Sequence[CaptionWord], i: int) -> tuple[int, float, int]:
    if words[i].opens:
        return 2, 0, i
    if words[i - 1].text.rstrip(QUOTES + ")").endswith(tuple(PAUSES)):
        return 1, 0, i
    return 0, round(words[i].start - words[i - 1].end, 1), i


def _balance(text: str, limit: int) -> list[str]:
    """Wrap a text in as few lines as the limit allows, and make those even."""

    def wrap(width: int) -> list[str]:
        return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)

    count = len(wrap(limit))
    widths = range(min(len(text) // count, limit), limit + 1)
    return next(lines for lines in map(wrap, widths) if len(lines) <= count)
