"""Passages: the runs of words that a model reads in one go."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from .case import CaseMap
from .gaps import read_gap
from .marks import MarkScheme
from .words import split_words


class Original(NamedTuple):
    """The words and gaps of a passage as they stood in clean text."""

    forms: list[str]
    gaps: list[str]
    # If the passage lost its apostrophes: where in each word one stood, or 0.
    apostrophes: list[int] | None = None
    lost_hyphens: bool = False
    written: Sequence[int | None] = ()  # each word's label in that chain, if it is known
    only_written: bool = False  # whether it teaches no other chain


class Passage(NamedTuple):
    """Words to restore, with the gaps around them."""

    words: list[str]  # in lower case
    gaps: list[str]  # one more than words; a blank line in an outer gap means the text ends there
    typed: list[int]  # each word's shape as it was typed
    original: Original | None = None  # only training knows it

    @classmethod
    def of(cls, text: str, case: CaseMap) -> Self:
        """Take a whole text for one passage."""
        words = split_words(text)
        typed = list(map(case.shape, words.forms(text)))
        return cls(words.forms(case.lower(text)), words.spaced_gaps(text), typed)

    def cut(self, start: int, end: int) -> Self:
        """Return the words from `start` up to `end`, for a model to score."""
        return type(self)(self.words[start:end], self.gaps[start : end + 1], self.typed[start:end])

    def follows_stop(self, i: int, scheme: MarkScheme) -> bool:
        """Say whether a sentence surely starts with a word, by the gap before it."""
        gap = read_gap(self.gaps[i])
        return gap.breaks_paragraph or gap.is_sure_stop(
            not i or scheme.takes_dot(self.words[i - 1])
        )


class Reading(NamedTuple):
    """A passage for a model to read, and those of its words that it decides there."""

    passage: Passage
    keep: range
    idle: Sequence[bool] = ()  # for each of those: whether it stays as it is, whatever a model says
