"""Read SRT, WebVTT and SBV, in which a line of times opens each cue."""

import re
from collections.abc import Iterable, Iterator

from ...text.timing import UNTIMED, Timing
from ..segments import Segment
from .cues import Cue, join_doubled_line_ends, to_segments
from .writing import escape_srt, escape_vtt

_TIME = r"-?\d{1,9}(?::-?\d{1,9}){1,2}(?:[.,:]-?\d{1,9})?"
TIMING = re.compile(rf"\s*+({_TIME})\s*+-->\s*+({_TIME})")
SBV_TIMING = re.compile(r"\s*+(\d{1,9}:\d\d:\d\d\.\d{1,3}),(\d{1,9}:\d\d:\d\d\.\d{1,3})\s*+$")
_BROKEN_TIMING = re.compile(r"\s*+-?\d++:\d\d\S*+(?:\s*+[-–—=>]++\s*+|(?<=\d),)\d++:\d\d")
_METADATA = re.compile(r"kind: *metadata", re.IGNORECASE)


def read_srt(lines: Iterable[str]) -> Iterator[Segment]:
    return to_segments(_read_cues(join_doubled_line_ends(lines), TIMING), escape_srt)


def read_sbv(lines: Iterable[str]) -> Iterator[Segment]:
    return to_segments(_read_cues(join_doubled_line_ends(lines), SBV_TIMING), escape_srt)


def read_vtt(lines: Iterable[str]) -> Iterator[Segment]:
    """Read WebVTT. As its standard says, a block that is no cue is passed over."""
    lines = join_doubled_line_ends(lines)
    if not any(map(TIMING.match, lines)) and not "".join(lines[:9]).lstrip().startswith("WEBVTT"):
        return read_srt(lines)  # which says what is wrong, unless the file is empty
    cues, in_cue = [Cue(UNTIMED)], False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if times := TIMING.match(line):
            cues.append(Cue(_read_times(times), [Segment(line)]))
            in_cue = True
            continue
        # A line of spaces does not end a cue.
        is_number = line.strip().isdigit() and TIMING.match(following)
        in_cue = in_cue and bool(line.strip("\r\n")) and not is_number
        if in_cue:
            cues[-1].add_line(line)
        else:
            cues[-1].segments.append(Segment(line))
    if any(_METADATA.match(segment.before) for segment in cues[0].segments):
        for cue in cues:
            cue.silence()
    return to_segments(cues, escape_vtt)


def seconds(time: str) -> float:
    """Read a time such as 01:02:03,450 or 02:03.450."""
    *parts, last = time.replace("-", "").split(":")
    if len(parts) == 3:  # a colon before the milliseconds
        last = f"{parts.pop()}.{last}"
    total = float(last.replace(",", "."))
    total += sum(int(part) * 60 ** (i + 1) for i, part in enumerate(reversed(parts)))
    return -total if "-" in time else total


def _read_times(times: re.Match[str]) -> Timing:
    return Timing(seconds(times[1]), seconds(times[2]))


def _read_cues(lines: list[str], timing: re.Pattern[str]) -> list[Cue]:
    """Take all up to the next cue for a cue's text, even after a blank line."""
    cues, after_blank = [Cue(UNTIMED)], True
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False), 1):
        text = line.strip().strip("\x1a\ufeff")
        opens_cue = timing.match(following)
        if times := timing.match(line):
            cues.append(Cue(_read_times(times), [Segment(line)]))
        elif not text or (opens_cue and after_blank):  # a blank line, or the cue's name
            cues[-1].segments.append(Segment(line))
        elif len(cues) == 1 or _BROKEN_TIMING.match(line):
            example = (
                "00:00:01,000 --> 00:00:02,500" if timing is TIMING else "0:00:01.000,0:00:02.500"
            )
            raise ValueError(
                f"line {number} ({text[:40]!r}) belongs to no cue. A cue is a line such as "
                f'"{example}", and then its text.'
            )
        elif text.isdigit() and (opens_cue or after_blank):  # the cue's number
            cues[-1].segments.append(Segment(line))
        else:
            cues[-1].add_line(line)
        after_blank = not text
    return cues
