"""A reader cuts a file into segments, each of them a text inside a frame that must not change."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ..text.timing import UNTIMED, Timing
from .text_files import split_line

_TOKEN = re.compile(r"&#?\w+;|\w+|\W")
_LINE_BREAKS = re.compile(r"[\r\n]+")


class UnknownShapeError(ValueError):
    """JSON or XML that is no transcript of a known shape."""


class Segment(NamedTuple):
    """`before + raw + after` is the segment as it stands in the file."""

    before: str
    raw: str = ""
    after: str = ""
    text: str = ""  # what `raw` means
    encode: Callable[[str], str] = str  # from a new text to a new `raw`
    field: str | None = None  # the key or the column that it is from
    # The rest matter where the segments are read as one running text.
    group: Hashable = None  # a new one shares no context with the last
    separator: str = "\n"
    timing: Timing = UNTIMED
    lang: str | None = None  # if the file states one
    channel: Hashable = None  # each of a group's has its own order of time
    spoken: str | None = None  # the text without its styling, if it may have any
    line: int | None = None  # a number that it shares with its copies, if it may have any
    is_copy: bool = False  # whether it only shows an earlier segment's words again
    escape: Callable[[str], str] = str  # writes what an edit inserts as text of the format
    vanishes: bool = False  # whether it goes, line end and all, if no text is left of it

    def with_text(self, text: str) -> str:
        """Return the segment as it stands in the file, with another text."""
        if self.vanishes and not text and self.raw == self.text:
            return ""
        raw = self.raw if text == self.text else self.encode(self._escape_inserted(text))
        return self.before + raw + self.after

    def _escape_inserted(self, text: str) -> str:
        """Escape what is new in a text. What the file had is right as it is."""
        if self.escape(text) == text:
            return text
        old, new = _TOKEN.findall(self.text), _TOKEN.findall(text)
        matcher = SequenceMatcher(None, list(map(str.lower, old)), list(map(str.lower, new)))
        parts = ((kind, "".join(new[c:d])) for kind, _, _, c, d in matcher.get_opcodes())
        return "".join(part if kind == "equal" else self.escape(part) for kind, part in parts)


def on_one_line(text: str) -> str:
    return _LINE_BREAKS.sub(" ", text)


def read_lines(lines: Iterable[str]) -> Iterator[Segment]:
    for text, end in map(split_line, lines):
        yield Segment("", text, end, text, escape=on_one_line)
