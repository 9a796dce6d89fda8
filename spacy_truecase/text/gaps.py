"""What the text between two words says."""

import re
from functools import lru_cache
from typing import NamedTuple

from .words import MARKUP

STOPS = ".?!…。？！।؟"
PAUSES = ",;:—，、；：،"
BOUNDARY = "\n\n"

_MARKUP = re.compile(MARKUP, re.IGNORECASE)
_ATTACHED = re.compile(rf"(?:{MARKUP}|\S)*+", re.IGNORECASE)
_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
_LINE_END = re.compile(r"(?>\r\n|[\n\r\x85\u2028])")
BLANK_LINE = re.compile(rf"{_LINE_END.pattern}[^\S\n\r\x85\u2028]*{_LINE_END.pattern}|[\f\u2029]")
_ELLIPSIS = re.compile(r"\.(?: ?\.)+")
_DASH = re.compile(r"--+|―|–(?=\s)|(?<=\s)–")


class Gap(NamedTuple):
    plain: str  # without markup, and with one spelling for ellipses, dashes and line ends
    tail: int  # how many characters hang on the word before
    head: int  # how many characters hang on the word after
    glued: bool  # no space: the words are parts of one, as in Jean-Paul
    has_stop: bool
    has_mark: bool  # a stop or a pause
    breaks_line: bool
    breaks_paragraph: bool


@lru_cache(maxsize=4096)
def read_gap(gap: str) -> Gap:
    lines = _LINE_END.sub("\n", gap)
    plain = _DASH.sub("—", _ELLIPSIS.sub("…", _MARKUP.sub("", lines)))
    attached = _ATTACHED.match(gap)
    tail = attached.end() if attached else 0
    last_space = _LAST_SPACE.match(_MARKUP.sub(lambda match: "_" * len(match[0]), gap))
    has_stop = any(mark in plain for mark in STOPS)
    breaks_paragraph = bool(BLANK_LINE.search(gap))
    return Gap(
        plain=plain,
        tail=tail,
        head=len(gap) - (last_space.end() if last_space else 0),
        glued=tail == len(gap),
        has_stop=has_stop,
        has_mark=has_stop or any(mark in plain for mark in PAUSES),
        breaks_line=breaks_paragraph or "\n" in plain,
        breaks_paragraph=breaks_paragraph,
    )


def opening(gap: str) -> str:
    """The gap as the start of a text: a boundary, and what hangs on the next word."""
    return BOUNDARY + gap[len(gap) - read_gap(gap).head :]


def closing(gap: str) -> str:
    """The gap as the end of a text: all but what hangs on the next word, and a boundary."""
    if blank := BLANK_LINE.search(gap):
        return gap[: blank.start()] + BOUNDARY
    info = read_gap(gap)
    return (gap if info.glued else gap[: len(gap) - info.head]) + BOUNDARY
