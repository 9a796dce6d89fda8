"""A recogniser's words, and the spaces between them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .inventory import COMMAS, STOPS
from .scripts import UNSPACED, is_unspaced
from .timing import UNTIMED, Timing

# A word with its marks, and with the no-break space that French puts before some of them.
SPOKEN_WORD = re.compile(
    rf"[「『（《“]{{0,3}}{UNSPACED.pattern}[^\w\s「『（《“]{{0,9}}"
    rf"|(?:(?![「『（《“]{{0,3}}{UNSPACED.pattern})\S){{1,1000}}+(?:\u00a0[?!:;][^\w\s]{{0,9}})?"
)


class Item(NamedTuple):
    """A part of a running text, such as a recogniser's word or a line of a subtitle."""

    text: str
    separator: str = " "  # the white space that a model reads before it
    timing: Timing = UNTIMED
    is_answered: bool = False  # whether a listener then said "yeah", which is not in the text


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


def is_mark(word: str) -> bool:
    """Say whether a recogniser's word is only a mark, which belongs to the word before."""
    return bool(word) and not word.strip(STOPS + COMMAS)


def _vote(word: str) -> int:
    if not word:
        return 0
    return 1 if word != word.strip() else -1


def split_speech(text: str) -> tuple[list[str], list[str | None]]:
    """Return a text's words, and what stands before each. For the first that is not known."""
    words = list(SPOKEN_WORD.finditer(text))
    separators = [" " if a.end() < b.start() else "" for a, b in pairwise(words)]
    return [word[0] for word in words], [None, *separators][: len(words)]


def count_words(text: str) -> int:
    """Count what stands between spaces, and each character of Chinese or Japanese."""
    return len(SPOKEN_WORD.findall(text))


def is_phrase(text: str) -> bool:
    return len(text.split()) > 1 or len(UNSPACED.findall(text)) > 4
