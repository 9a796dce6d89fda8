"""Read SRT and WebVTT. The cues' lines are one text, and all else stays byte for byte."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from .segments import Segment, read_lines

_TIME = r"\d+(?::\d+){1,2}(?:[.,:]\d+)?"
TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_VTT_BLOCK = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")


def read_subtitles(lines: Iterable[str], *, vtt: bool) -> Iterator[Segment]:
    """Yield a segment for each line. Only what is spoken has a text."""
    in_cue = in_note = False
    segments = chain(read_lines(lines), [Segment("")])
    for number, (line, following) in enumerate(pairwise(segments), 1):
        text = line.text
        spoken = False
        if TIMING.match(text):
            in_cue, in_note = True, False
        elif not text.strip():
            # In WebVTT, a line of spaces does not end a cue.
            in_cue = in_cue and vtt and bool(text)
            in_note = False
        elif TIMING.match(following.text) and (not in_cue or text.strip().isdigit()):
            pass  # the cue's number or name
        elif in_cue:
            spoken = True
        elif in_note or (vtt and _VTT_BLOCK.match(text)):
            in_note = True
        else:
            raise ValueError(
                f"line {number} ({text[:40]!r}) belongs to no cue. A cue is a line such as "
                '"00:00:01,000 --> 00:00:02,500", then its text, with no blank line inside.'
            )
        yield line if spoken else Segment(text + line.after)
