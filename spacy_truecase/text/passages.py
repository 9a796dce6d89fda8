"""A passage is the run of words that a model reads in one go."""

from typing import NamedTuple, Self


class Original(NamedTuple):
    """These are the words and gaps of a passage as they stood in clean text."""

    forms: list[str]
    gaps: list[str]


class Passage(NamedTuple):
    """These are words to restore, with the gaps around them."""

    words: list[str]  # in lower case
    gaps: list[str]  # one more than words; a blank line in an outer gap means the text ends there
    typed: list[int]  # each word's shape as it was typed
    original: Original | None = None  # only training knows it

    def cut(self, start: int, end: int) -> Self:
        """Return the words from `start` up to `end`, for a model to score."""
        return type(self)(self.words[start:end], self.gaps[start : end + 1], self.typed[start:end])
