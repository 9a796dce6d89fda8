"""Turn cues, into which every format of subtitles is read, into segments."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from ...text.copies import TAGS, restore_copy
from ...text.languages import stated_language
from ...text.references import decode_word
from ...text.timing import Timing, spread
from ..segments import Segment
from ..text_files import split_line
from ..values import is_json
from .writing import escape_vtt

_VOICE = re.compile(r"<v(?:\.[^\s>]{1,200})?\s([^<>]{1,200})>")
_LABEL = re.compile(r"(?![->\[])((?:[^\s:<>{}?!]++ ){0,5}[^\s:<>{}?!]++): (?=\S)")
_THUMBNAIL = re.compile(r"\S+(?:#xywh=\S+|\.(?:jpe?g|png|webp|gif))|https?://\S+|data:\S+", re.I)
_LANGUAGE = re.compile(r"language: *(\S+)", re.IGNORECASE)
# The codes for a line break and a hard space. A path is matched too, so as to be passed over.
CODES = re.compile(r"(?P<path>(?<!\w)[A-Za-z]:\\\S++|\\\\\S++)|\\N|(?P<space>\\h)|\[br\]")
# Ruby text, which glosses the word before it, and tags. Either may stand inside a word.
UNSPOKEN = re.compile(rf"<(r[tp])\b[^<>]*>[^<]{{0,200}}(?:</\1>)?|{TAGS.pattern}", re.IGNORECASE)
_TOUCHING = 0.05  # seconds
_MAX_ROLLING = 20  # the lines that a cue may show again


@dataclass
class Cue:
    """A timing with its lines. What the file has before the first cue is one too."""

    timing: Timing
    segments: list[Segment] = field(default_factory=list)  # the whole cue, frames included

    def add_line(
        self, line: str, codes: re.Pattern[str] = CODES, unspoken: re.Pattern[str] = UNSPOKEN
    ) -> None:
        """Add a spoken line, in as many parts as it has codes for breaks and spaces."""
        text, end = split_line(line)
        spoken = text.rstrip("\x1a")  # Ctrl-Z, with which old programs end a file
        start, separator = 0, "\n"
        for code in codes.finditer(spoken):
            if code.lastgroup != "path":
                self._add(spoken[start : code.start()], code[0], separator, unspoken)
                start, separator = code.end(), " " if code.lastgroup else "\n"
        self._add(spoken[start:], text[len(spoken) :] + end, separator, unspoken)
        if codes is CODES and not start:  # a blank line would end the cue
            self.segments[-1] = self.segments[-1]._replace(vanishes=bool(self.segments[-1].text))

    def _add(self, raw: str, after: str, separator: str, unspoken: re.Pattern[str]) -> None:
        text = unspoken.sub("", raw)
        encode = partial(_encode, text, raw, unspoken) if text != raw else str
        spoken = Segment("", raw, after, text, encode, separator=separator)
        self.segments.append(spoken if text.strip() else Segment(raw + after))

    def spoken(self) -> list[int]:
        return [i for i, segment in enumerate(self.segments) if segment.text]

    def silence(self) -> None:
        """Take the whole cue for a frame."""
        self.segments = [Segment("".join(s.with_text(s.text) for s in self.segments))]


def _encode(text: str, raw: str, unspoken: re.Pattern[str], restored: str) -> str:
    return restore_copy(text, restored, [raw], unspoken)[0]


def _key(line: Segment) -> tuple[str, ...]:
    """Return what a line has in common with its copies."""
    return (*line.text.split(), *_VOICE.findall(line.raw))


def join_doubled_line_ends(lines: Iterable[str]) -> list[str]:
    """Read CR CR LF, which comes of converting a file twice, as one line end."""
    joined: list[str] = []
    for line in lines:
        if line == "\r\n" and joined and joined[-1].endswith("\r"):
            joined[-1] += line
        else:
            joined.append(line)
    return joined


def to_segments(cues: list[Cue], escape: Callable[[str], str]) -> Iterator[Segment]:
    """Yield the whole file, with each spoken line's timing, and with its copies marked.

    escape: Writes a string as text of the format.
    """
    for cue in cues:
        payload = "\n".join(cue.segments[i].raw for i in cue.spoken()).strip()
        if (payload[:1] in ("{", "[") and is_json(payload)) or _THUMBNAIL.fullmatch(payload):
            cue.silence()
    _take_labels([cue for cue in cues if cue.spoken()])
    stated = (_LANGUAGE.match(segment.before) for segment in cues[0].segments)
    lang = next((stated_language(match[1]) for match in stated if match), None)
    numbers, previous, latest = count(), None, None
    layers: dict[object, Cue] = {}  # the first cue that has some lines at some time
    for cue in cues:
        if not (lines := cue.spoken()):
            continue
        first = layers.setdefault((cue.timing, *(_key(cue.segments[i]) for i in lines)), cue)
        shown = first if first is not cue else previous
        copies = len(lines) if first is not cue else _count_copies(previous, cue) if previous else 0
        originals = [shown.segments[i].line for i in shown.spoken()[-copies:]] if shown else []
        for n, i in enumerate(lines):
            segment = cue.segments[i]
            cue.segments[i] = segment._replace(
                lang=lang,
                spoken=(html.unescape if escape is escape_vtt else decode_word)(segment.text),
                escape=escape,
                line=originals[n] if n < copies else next(numbers),
                is_copy=n < copies,
            )
        if first is not cue:
            continue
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


def _take_labels(cues: list[Cue]) -> None:
    """Where nearly every cue opens with "Name: ", as Zoom's do, that is its speaker and no text."""
    firsts = [(cue, cue.spoken()[0]) for cue in cues]
    labels = [(cue, i, found) for cue, i in firsts if (found := _LABEL.match(cue.segments[i].raw))]
    for cue, i, label in labels if len(labels) >= max(0.8 * len(cues), 2) else ():
        old, rest = cue.segments[i], Cue(cue.timing._replace(speaker=decode_word(label[1])))
        rest.add_line(old.raw[label.end() :])
        new = [Segment(label[0]), *rest.segments, Segment(old.after)]
        cue.timing, cue.segments[i : i + 1] = rest.timing, new


def _set_timings(cue: Cue, lines: list[int]) -> None:
    speaker, timings = (
        cue.timing.speaker,
        dict(zip(lines, spread(cue.timing, len(lines)), strict=True)),
    )
    for i, segment in enumerate(cue.segments[: lines[-1] + 1]):
        if voice := _VOICE.search(segment.raw or segment.before):
            speaker = html.unescape(voice[1]).strip()
        if i in timings:
            cue.segments[i] = segment._replace(timing=timings[i]._replace(speaker=speaker))


def _count_copies(previous: Cue, cue: Cue) -> int:
    """Count the cue's first lines that only show the previous cue's last lines again."""
    (start, end, _), (earlier_start, earlier_end, _) = cue.timing, previous.timing
    if start is None or end is None or earlier_start is None or earlier_end is None:
        return 0
    old, new = ([c.segments[i] for i in c.spoken()] for c in (previous, cue))
    is_flash = min(end - start, earlier_end - earlier_start) <= _TOUCHING
    is_said_twice = [line.raw for line in old] == [line.raw for line in new] and not is_flash
    if abs(start - earlier_end) > _TOUCHING or is_said_twice:
        return 0
    old_keys, new_keys = list(map(_key, old)), list(map(_key, new))
    sizes = range(min(len(old), len(new), _MAX_ROLLING), 0, -1)
    return next((size for size in sizes if old_keys[-size:] == new_keys[:size]), 0)
