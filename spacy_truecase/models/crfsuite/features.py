"""The features of Lui and Wang (2013): n-grams of the words and tags around a word."""

from collections.abc import Mapping
from typing import NamedTuple

from ...text.case import normalize
from ...text.gaps import read_gap
from ...text.passages import Passage


class Template(NamedTuple):
    """The n-grams that a model reads.

    A saved model holds its own, so the defaults may change.
    """

    reach: int = 2  # how many words on each side
    word_grams: int = 2  # the longest n-gram of words
    tag_grams: int = 3
    max_word: int = 40  # the characters that are read of a word

    def bare_words(self, passage: Passage) -> list[str]:
        """Return each word with what joins it to the next: a hyphen or a space."""
        return [
            normalize(word)[: self.max_word] + ("-" if read_gap(gap).glued else " ")
            for word, gap in zip(passage.words, [*passage.gaps[1:-1], " "], strict=True)
        ]

    def features(self, words: list[str], tags: Mapping[str, list[str]]) -> list[list[str]]:
        """Return the names of each word's features."""
        columns = [["bias"] * len(words)]
        for kind, values in {"word": words, **tags}.items():
            padded = ["<"] * self.reach + values + [">"] * self.reach
            for n in range(1, 1 + (self.word_grams if kind == "word" else self.tag_grams)):
                grams = [" ".join(padded[i : i + n]) for i in range(len(padded) - n + 1)]
                for start in range(2 * self.reach + 2 - n):
                    prefix = f"{kind}[{start - self.reach}]="
                    columns.append([prefix + gram for gram in grams[start : start + len(words)]])
        return list(map(list, zip(*columns, strict=True)))
