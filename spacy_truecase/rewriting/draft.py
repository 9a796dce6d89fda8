"""A text's words, and the replacements that have been found for them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

import numpy as np

from ..text.case import UPPER, CaseMap
from ..text.chunks import Context
from ..text.edits import Edits, Replacement
from ..text.gaps import read_gap
from ..text.timing import find_breaks

_JOINING = re.compile(r"[^\S\n]*+(?:\n[^\S\n]*+)?|-")
_COMMA = re.compile(r",?\s*+")


class Draft:
    """A text that is being rewritten. Each number is the index of a word.

    case_counts: How often a model has seen a word in each shape.
    """

    def __init__(
        self, edits: Edits, context: Context, case: CaseMap, case_counts: Callable[[str], Any]
    ) -> None:
        self.edits, self.case, self.case_counts = edits, case, case_counts
        self.words = [word.replace("’", "'") for word in edits.forms(case.lower(edits.source))]
        self.starts, self.ends = edits.starts.tolist(), edits.ends.tolist()
        bounds = zip([0, *self.ends], [*self.starts, len(edits.source)], strict=True)
        self.gaps = [edits.source[start:end] for start, end in bounds]
        self.replaced: list[Replacement] = []
        self.capitals: list[int] = []  # the offsets of words that inherit a dropped one's
        self.dropped: set[int] = set()
        self.loose: list[int] = []  # those of gaps that have lost a comma with a word
        self.context = context
        self.taken = set(np.flatnonzero(edits.fixed | (edits.starts < context.given)).tolist())
        for start, end, _ in edits.replaced:
            self.taken.update(range(bisect_right(self.ends, start), bisect_left(self.starts, end)))
        self.breaks = {bisect_left(self.starts, at) for at in find_breaks(context.timings)}

    def is_acronym(self, word: str) -> bool:
        counts = self.case_counts(word)
        return bool(counts[UPPER] > 2 and counts.argmax() == UPPER)

    def word(self, i: int) -> str:
        return self.words[i] if 0 <= i < len(self.words) else ""

    def joins(self, i: int) -> bool:
        """Say whether a word follows the one before it in one phrase, with no mark between."""
        return (
            0 < i < len(self.words)
            and i not in self.breaks
            and bool(_JOINING.fullmatch(self.gaps[i]))
        )

    def phrase(self, start: int, limit: int) -> list[str]:
        """Return the free words from `start` on that are in one phrase, up to `limit` of them."""
        end = start
        while end < min(start + limit, len(self.words)) and end not in self.taken:
            if end > start and not self.joins(end):
                break
            end += 1
        return self.words[start:end]

    def before(self, i: int) -> str:
        """Return the word before, if it is in the same phrase."""
        return self.words[i - 1] if self.joins(i) else ""

    def after(self, i: int) -> str:
        return self.words[i + 1] if self.joins(i + 1) else ""

    def opens(self, i: int) -> bool:
        gap = read_gap(self.gaps[i])
        return not i or gap.has_stop or gap.breaks_paragraph

    def respell(self, start: int, end: int, text: str) -> None:
        """Put a text in the place of the words from `start` up to `end`."""
        has_dot = text.endswith(".") and self.gaps[end].startswith(".")
        self.replace(
            range(start, end), self.starts[start], self.ends[end - 1], text[: len(text) - has_dot]
        )

    def drop(self, start: int, end: int, *, keeps_comma: bool = False) -> None:
        """Drop words, with the commas that set them off and one of the spaces around them."""
        before, after, size = self.gaps[start], self.gaps[end], len(self.words)
        first, last, opens = self.starts[start], self.ends[end - 1], self.opens(start)
        marks = len(after) - len(after.lstrip(",.…?!" if opens else ","))
        is_plain = after[marks:] == " " or (after[marks:].isspace() and before[-1:] in ("", "\n"))
        if end < size and is_plain and (opens or keeps_comma or not before.startswith(",")):
            last = self.starts[end]
        elif start and (opens or _COMMA.fullmatch(before)) and start - 1 not in self.dropped:
            first = self.ends[start - 1] + len(before.rstrip()) * opens
            last += marks
        else:
            last += marks
        if self.replace(range(start, end), first, last, ""):
            self.dropped.update(range(start, end))
            self.loose += [first] * ("," in before + after and not opens)
            if opens and end < size and self.edits.source[self.starts[start]].isupper():
                self.capitals.append(self.starts[end])

    def replace(self, words: range, start: int, end: int, text: str) -> bool:
        """Take the words, and replace that range of the source unless the output is cut in it."""
        self.taken.update(words)
        is_cut = start < self.context.given or any(start < cut < end for cut in self.context.cuts)
        if not is_cut:
            self.replaced.append((start, end, text))
        return not is_cut

    def replacements(self) -> list[Replacement]:
        """Return the old ones and the new in order. Two may claim one gap: the first has it."""
        found, done = [], 0
        old = [(start, end, text) for start, end, text in self.edits.replaced]  # saved as lists
        for start, end, text in sorted(old + self.replaced):
            found.append((max(start, done), done := max(end, done), text))
        return found
