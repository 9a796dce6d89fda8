"""Runs of clean words, with the gaps between them and their labels."""

from collections.abc import Iterator
from typing import NamedTuple

from ..text.gaps import BOUNDARY, closing, opening, read_gap
from ..text.marks import NO_MARK, Label, MarkScheme
from ..text.words import split_words


class Excerpt(NamedTuple):
    """A run of clean words.

    An outer gap holds a blank line, unless the run was cut mid-stream.
    """

    forms: list[str]
    gaps: list[str]
    labels: list[Label]

    @property
    def size(self) -> int:
        """The number of its characters, with one for the last gap."""
        return sum(map(len, self.forms + self.gaps[1:-1])) + 1

    @property
    def is_sentence(self) -> bool:
        return (
            self.gaps[0].startswith(BOUNDARY)
            and self.gaps[-1].endswith(BOUNDARY)
            and not any(label.is_stop for label in self.labels[:-1])
        )

    @property
    def is_question(self) -> bool:
        return self.labels[-1].mark == "?"

    def sentences(self) -> Iterator["Excerpt"]:
        """Yield the sentences that it holds whole."""
        start = 0 if self.gaps[0].startswith(BOUNDARY) else None
        for end, label in enumerate(self.labels, 1):
            if not label.is_stop:
                continue
            if start is not None:
                first, *inner, last = self.gaps[start : end + 1]
                gaps = [opening(first), *inner, closing(last)]
                yield Excerpt(self.forms[start:end], gaps, self.labels[start:end])
            start = end

    def rows(self) -> list[tuple[str, str, Label]]:
        """Return each word with the gap and the label that follow it."""
        return list(zip(self.forms, self.gaps[1:], self.labels, strict=True))

    def add(self, words: list[str], gap: str, label: Label) -> None:
        """Add words with spaces between them. The gap and the label follow the last."""
        self.forms.extend(words)
        self.gaps.extend([*[" "] * (len(words) - 1), gap])
        self.labels.extend([*[NO_MARK] * (len(words) - 1), label])

    def followed_by(self, other: "Excerpt") -> "Excerpt":
        between = self.gaps[-1].rstrip() + "\n" + other.gaps[0].lstrip()
        gaps = [*self.gaps[:-1], between, *other.gaps[1:]]
        return Excerpt(self.forms + other.forms, gaps, self.labels + other.labels)


def starts_sentence(gap: str) -> bool:
    info = read_gap(gap)
    return info.has_stop or info.breaks_line


def whole_excerpt(text: str, scheme: MarkScheme) -> tuple[Excerpt, list[bool]]:
    """Return all of a clean text, and for each gap whether a sentence starts there."""
    words = split_words(text)
    forms, gaps = words.forms(text), words.spaced_gaps(text)
    gaps[0], gaps[-1] = BOUNDARY + gaps[0], gaps[-1] + BOUNDARY
    labels, starts = scheme.read(forms, gaps)
    return Excerpt(forms, gaps, labels), starts
