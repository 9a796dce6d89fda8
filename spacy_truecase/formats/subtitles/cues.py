"""Every format of subtitles is read into cues, and cues become segments in one way."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...text.copies import strip_tags
from ...text.timing import Timing, spread
from ..segments import Segment
from ..text_files import split_line
from ..values import is_json

_VOICE = re.compile(r"<v(?:\.[^\s>]{1,200})?\s([^<>]{1,200})>")
_THUMBNAIL = re.compile(r"\S+(?:#xywh=\S+|\.(?:jpe?g|png|webp|gif))|https?://\S+|data:\S+", re.I)
# The codes for a line break and a hard space. A path is matched too, so as to be passed over.
CODES = re.compile(r"(?P<path>(?<!\w)[A-Za-z]:\\\S++|\\\\\S++)|\\N|(?P<space>\\h)|\[br\]")
_TOUCHING = 0.05  # seconds
MAX_ROLLING = 20  # the lines that a cue may show again


@dataclass
class Cue:
    """A cue is a timing with its lines. What the file has before the first cue is one too."""

    timing: Timing
    segments: list[Segment] = field(default_factory=list)  # the whole cue, frames included

    def add_line(self, line: str, codes: re.Pattern[str] = CODES) -> None:
        """Add a spoken line, in as many parts as it has codes for breaks and spaces."""
        text, end = split_line(line)
        spoken = text.rstrip("\x1a")  # Ctrl-Z, with which old programs end a file
        start, separator = 0, "\n"
        for code in codes.finditer(spoken):
            if code.lastgroup != "path":
                self._add(spoken[start : code.start()], code[0], separator)
                start, separator = code.end(), " " if code.lastgroup else "\n"
        self._add(spoken[start:], text[len(spoken) :] + end, separator)

    def _add(self, text: str, after: str, separator: str) -> None:
        spoken = Segment("", text, after, text, separator=separator)
        self.segments.append(spoken if text.strip() else Segment(text + after))

    def spoken(self) -> list[int]:
        return [i for i, segment in enumerate(self.segments) if segment.text]

    def silence(self) -> None:
        """Take the whole cue for a frame."""
        self.segments = [Segment("".join(s.with_text(s.text) for s in self.segments))]


def line_key(text: str) -> str:
    """Return what a line has in common with its copies."""
    return " ".join(strip_tags(text).split())


def join_doubled_line_ends(lines: Iterable[str]) -> list[str]:
    """Read CR CR LF, which comes of converting a file twice, as one line end."""
    joined: list[str] = []
    for line in lines:
        if line == "\r\n" and joined and joined[-1].endswith("\r"):
            joined[-1] += line
        else:
            joined.append(line)
    return joined


def to_segments(cues: list[Cue]) -> Iterator[Segment]:
    """Yield the whole file, with each spoken line's timing, and with its copies marked."""
    for cue in cues:
        payload = "\n".join(cue.segments[i].text for i in cue.spoken()).strip()
        if (payload[:1] in ("{", "[") and is_json(payload)) or _THUMBNAIL.fullmatch(payload):
            cue.silence()
    previous, latest = None, None
    for cue in cues:
        if not (lines := cue.spoken()):
            continue
        copies = _count_copies(previous, cue) if previous else 0
        for i in lines[:copies]:
            cue.segments[i] = cue.segments[i]._replace(is_copy=True)
        if new := lines[copies:]:
            _set_timings(cue, new)
            if previous and (cue.timing.start or 0) < (previous.timing.start or 0):
                cue.segments[new[0]] = cue.segments[new[0]]._replace(separator="\n\n")
            latest = cue.segments, new[-1]
        elif latest:  # the last new line is still being said
            segments, i = latest
            segments[i] = segments[i]._replace(
                timing=segments[i].timing._replace(end=cue.timing.end)
            )
        previous = cue
    return (segment for cue in cues for segment in cue.segments)


def _set_timings(cue: Cue, lines: list[int]) -> None:
    speaker = cue.timing.speaker
    for i, timing in zip(lines, spread(cue.timing, len(lines)), strict=True):
        if voice := _VOICE.search(cue.segments[i].text):
            speaker = voice[1].strip()
        cue.segments[i] = cue.segments[i]._replace(timing=timing._replace(speaker=speaker))


def _count_copies(previous: Cue, cue: Cue) -> int:
    """Count the cue's first lines that only show the previous cue's last lines again."""
    (start, end, _), (earlier_start, earlier_end, _) = cue.timing, previous.timing
    if start is None or end is None or earlier_start is None or earlier_end is None:
        return 0
    old, new = ([c.segments[i].text for i in c.spoken()] for c in (previous, cue))
    is_flash = min(end - start, earlier_end - earlier_start) <= _TOUCHING
    if abs(start - earlier_end) > _TOUCHING or (old == new and not is_flash):  # it was said twice
        return 0
    voices = [[_VOICE.findall(line) for line in lines] for lines in (old, new)]
    old_keys, new_keys = list(map(line_key, old)), list(map(line_key, new))
    for count in range(min(len(old), len(new), MAX_ROLLING), 0, -1):
        if old_keys[-count:] == new_keys[:count] and voices[0][-count:] == voices[1][:count]:
            return count
    return 0
