"""Cut timed words into captions that can be read."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from ..formats.subtitles.writing import Caption
from ..text.inventory import COMMAS, QUOTES

_MAX_PAUSE = 2.0  # seconds of silence that a caption stays up for
_READING_SPEED = 20  # characters a second, at most


class CaptionLimits(NamedTuple):
    """The usual limits of broadcasters. A character of Chinese or Japanese counts as two."""

    max_line_length: int = 42
    max_lines: int = 2
    max_duration: float = 7.0
    min_duration: float = 5 / 6

    def check(self) -> None:
        for name, value in self._asdict().items():
            kinds = (int, float) if name.endswith("duration") else int
            is_off = name == "min_duration" and value == 0
            if not isinstance(value, kinds) or not (is_off or 0 < value < float("inf")):
                raise ValueError(f"`{name}` must be a number over 0; got {value!r}.")


class CaptionWord(NamedTuple):
    """A word with both of its times, which stays on one line."""

    text: str
    start: float
    end: float
    speaker: Hashable | None
    opens: bool  # whether a sentence starts with it
    space: str  # what stands before it
    in_segment: bool  # whether no time is known between it and the word before
    opens_segment: bool
    number: int  # of its first item among those that went in
    is_function_word: bool  # whether it belongs with the next, as "the" does


Line = list[CaptionWord]


def make_captions(
    words: Sequence[CaptionWord], limits: CaptionLimits, not_before: int = 0
) -> Iterator[Caption]:
    """Yield captions that never overlap, each of one speaker, from that millisecond on."""
    limits.check()
    cuts = [0]
    while cuts[-1] < len(words):
        cuts.append(_find_cut(words, cuts[-1], limits))
    groups = _join_short([list(words[a:b]) for a, b in pairwise(cuts)], limits)
    for group, (start, end) in zip(groups, _show_times(groups, limits, not_before), strict=True):
        lines = list(map(_text, _balance(group, limits.max_line_length)))
        yield Caption(start, end, lines, group[0].speaker, group[0].number)


def _find_cut(words: Sequence[CaptionWord], first: int, limits: CaptionLimits) -> int:
    """Return where a caption ends: at a stop, else at a comma, else at the longest pause."""
    lines, width = 1, _width(words[first].text)
    for last in range(first + 1, len(words)):
        word = words[last]
        if word.opens_segment or _is_apart(words[last - 1], word):
            return last
        width += len(word.space) + _width(word.text)
        if width > limits.max_line_length:
            lines, width = lines + 1, _width(word.text)
        # Inside a segment the times are guesses, and no reason to cut.
        is_too_long = not word.in_segment and word.end - words[first].start > limits.max_duration
        if lines > limits.max_lines or is_too_long:
            return max(range(first + 1, last + 1), key=lambda i: _rank_cut(words, first, i, limits))
    return len(words)


def _is_apart(before: CaptionWord, after: CaptionWord) -> bool:
    return after.speaker != before.speaker or after.start - before.end > _MAX_PAUSE


def _rank_cut(
    words: Sequence[CaptionWord], first: int, i: int, limits: CaptionLimits
) -> tuple[int, int, float, int]:
    """Rank a cut by its faults, and then by the mark or the pause that is there."""
    is_last = i + 1 == len(words) or _is_apart(words[i], words[i + 1]) or words[i + 1].opens_segment
    strands = (i == first + 1 and not (words[first].opens and words[i].opens)) or (
        is_last and not words[i].opens
    )
    lines = _balance(words[first:i], limits.max_line_length)
    faults = 2 * strands + sum(line[-1].is_function_word for line in lines)
    if words[i].opens:
        return -faults, 2, 0, i
    if words[i - 1].text.rstrip(QUOTES + ")").endswith(tuple(COMMAS)):
        return -faults, 1, 0, i
    return -faults, 0, round(words[i].start - words[i - 1].end, 1), i


def _join_short(groups: list[Line], limits: CaptionLimits) -> list[Line]:
    """Join two captions if they fit in one, and have too little time between them for two."""
    joined: list[Line] = []
    for group, following in zip(groups, [*groups[1:], None], strict=True) if groups else ():
        if joined and following and not _is_apart(joined[-1][-1], group[0]):
            both = joined[-1] + group
            has_time = following[0].start - both[0].start >= 2 * limits.min_duration
            fits = len(_wrap(both, limits.max_line_length)) <= limits.max_lines
            if not has_time and fits and group[-1].end - both[0].start <= limits.max_duration:
                joined[-1] = both
                continue
        joined.append(group)
    return joined


def _show_times(groups: list[Line], limits: CaptionLimits, not_before: int) -> list[list[int]]:
    """Return each caption's start and end, in milliseconds."""
    most = int(1000 * limits.max_duration)
    least = min(-int(-1000 * limits.min_duration // 1), most)
    starts = [round(1000 * group[0].start) for group in groups]
    times: list[list[int]] = []
    for i, group in enumerate(groups):
        start = max(starts[i], times[-1][1] if times else not_before)
        reading = (
            1000 * sum(len(word.space) + _width(word.text) for word in group) // _READING_SPEED
        )
        spoken = round(1000 * max(word.end for word in group))
        end = min(max(spoken, start + max(least, reading * bool(least))), start + most)
        if i + 1 < len(groups) and starts[i + 1] >= start:
            # The next one may start late, if that leaves it enough time of its own.
            latest = starts[i + 2] - least if i + 2 < len(groups) else start + least
            is_overlap = group[-1].speaker != groups[i + 1][0].speaker and starts[i + 1] < spoken
            end = min(
                end, max(starts[i + 1], start + least if is_overlap else min(start + least, latest))
            )
        elif i + 1 < len(groups):  # the next is late already
            end = min(end, start + least) if least else end
        if times and end - start < least:  # start early, in the silence or in the last one's time
            start = min(start, max(end - least, min(times[-1][0] + least, times[-1][1])))
            times[-1][1] = min(times[-1][1], start)
        times.append([start, max(end, start + 1)])
    return times


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))


def _text(line: Line) -> str:
    return "".join(word.space + word.text for word in line).lstrip()


def _wrap(words: Sequence[CaptionWord], limit: int) -> list[Line]:
    lines = [[words[0]]]
    for word in words[1:]:
        if _width(_text([*lines[-1], word])) <= limit:
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def _balance(words: Sequence[CaptionWord], limit: int) -> list[Line]:
    """Wrap the words in as few lines as the limit allows: even ones, that end on no "the"."""
    choices = [lines := _wrap(words, limit)]
    for i in range(1, len(lines[0]) + 1) if len(lines) > 1 else ():
        rest = _balance(words[i:], limit) if len(lines) == 3 else _wrap(words[i:], limit)
        if len(rest) < len(lines):
            choices.append([list(words[:i]), *rest])

    def faults(own: list[Line]) -> tuple[int, int]:
        longest = max(_width(_text(line)) for line in own)
        return sum(line[-1].is_function_word for line in own[:-1]), longest

    return min(choices, key=faults)
