"""Read what the text between two words says."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .caching import Memo
from .inventory import COMMAS, STOPS, SURE_STOPS
from .references import character_of
from .words import MARKUP, TAG

BOUNDARY = "\n\n"

_MARKUP = re.compile(MARKUP, re.IGNORECASE)
_TAG = re.compile(TAG, re.IGNORECASE)
_BLOCK_TAG = re.compile(r"</?(br|p|div|li|t[dhr]|h[1-6]|title)[\s/>]", re.IGNORECASE)
_LINE_END = re.compile(r"(?>\r{1,2}\n|[\n\r\x85\u2028])")
_SPACE = r"[^\S\n\r\x85\u2028]"
# A blank line, or a line that opens with a bullet or a sign of a new speaker.
_NEW_PARAGRAPH = re.compile(
    rf"{_LINE_END.pattern}(?:{_SPACE}*+{_LINE_END.pattern}|(?:{_SPACE}|\0)*+"
    rf"(?:[-‐–—*•]{_SPACE}|[-‐–—]\0*$|>\0*>|\x01++:))"
    r"|[\f\u2029]"
)
_ELLIPSIS = re.compile(r"\.(?: ?\.)+")
_DASH = re.compile(r"--+|―|–(?=\s)|(?<=\s)–")


class Gap(NamedTuple):
    """What stands between two words."""

    plain: str  # without markup, and with one spelling for ellipses, dashes and line ends
    tail: int  # how many characters hang on the word before, such as a closing quote
    head: int  # how many characters hang on the word after
    glued: bool  # no space: the words are parts of one, as in Jean-Paul
    has_stop: bool
    has_mark: bool  # a stop, a comma or the like
    breaks_line: bool
    breaks_paragraph: bool
    paragraph_end: int  # where, if it does

    def is_sure_stop(self, after_abbreviation: bool) -> bool:
        """Say whether it ends a sentence whatever follows, as an ellipsis may not."""
        marks = self.plain.strip()
        stops = SURE_STOPS.replace(".", "") if after_abbreviation else SURE_STOPS
        return not self.glued and bool(marks) and not marks.strip(stops)


def _read_gap(gap: str) -> Gap:
    masked = _MARKUP.sub(_mask, gap.replace("\0", "\1"))  # the text's own 0 is no tag
    plain = _LINE_END.sub("\n", masked).replace("\0", "").replace("\1", "")
    plain = _DASH.sub("—", _ELLIPSIS.sub("…", plain))
    chunks = re.split(r"\s", masked)
    has_stop = any(mark in plain for mark in STOPS)
    paragraph = _NEW_PARAGRAPH.search(masked)
    return Gap(
        plain=plain,
        tail=len(chunks[0].rstrip("\0")),  # a mark goes inside of </i>
        head=len(chunks[-1]),
        glued=len(chunks) == 1,
        has_stop=has_stop,
        has_mark=has_stop or any(mark in plain for mark in COMMAS),
        breaks_line=bool(paragraph) or "\n" in plain,
        breaks_paragraph=bool(paragraph),
        paragraph_end=paragraph.start() if paragraph else -1,
    )


read_gap = Memo(_read_gap).__getitem__


def _mask(match: re.Match[str]) -> str:
    """Mask markup at its own length: spaces for a break, 0 for a tag, 1 for the rest."""
    markup = match[0]
    if block := _BLOCK_TAG.match(markup):
        return ("\n" if block[1].lower() == "br" else BOUNDARY).ljust(len(markup))
    if markup == "\\N":
        return "\n "
    if markup[0] == "&" and (char := character_of(markup)):
        if char.isspace():
            return " " * len(markup)
        if char == ">":
            return ">".rjust(len(markup), "\0")
    return ("\0" if _TAG.match(markup) or markup == "\\" else "\1") * len(markup)


def opening(gap: str) -> str:
    """Return the gap as the start of a text: a boundary, and what hangs on the next word."""
    return BOUNDARY + gap[len(gap) - read_gap(gap).head :]


def closing(gap: str) -> str:
    """Return the gap as the end of a text: all but what hangs on the next word, and a boundary."""
    info = read_gap(gap)
    if info.breaks_paragraph:
        return gap[: info.paragraph_end] + BOUNDARY
    return (gap if info.glued else gap[: len(gap) - info.head]) + BOUNDARY


def find_lines(gaps: list[str]) -> Iterator[range]:
    """Yield the words of each line."""
    size = len(gaps) - 1
    breaks = [i for i in range(1, size) if gaps[i] != " " and read_gap(gaps[i]).breaks_line]
    return (range(start, end) for start, end in pairwise([0, *breaks, size]))
