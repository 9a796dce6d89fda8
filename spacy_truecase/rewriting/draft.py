"""A text's words, and the replacements that have been found for them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import prod
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..options import Options
from ..text.arrays import Floats
from ..text.case import case_map
from ..text.chunks import Context
from ..text.edits import MODEL, Edits, Replacement
from ..text.gaps import read_gap
from ..text.predictions import ModelFacts
from ..text.timing import find_breaks
from ..text.written import Written

_JOINING = re.compile(r"[^\S\n]*+(?:\n[^\S\n]*+)?|-")
_COMMA = re.compile(r",?\s*+")
_DASHES = ("—", "–", "-", "--")
_SURE = 0.8  # the share of the probability that a reading needs

T = TypeVar("T", bound=Hashable)
Labels = tuple[Written, ...]  # those that one word may have
Chain = Callable[[int, int], Floats]  # from a range of words to the probabilities of their labels


class Reading(NamedTuple, Generic[T]):
    """What a phrase may mean, and the labels that its words then have."""

    meaning: T
    labels: Sequence[Labels]


class Draft:
    """A text that is being rewritten. Each number is the index of a word.

    chain: The model's `written` chain, if it has one.
    """

    def __init__(
        self,
        edits: Edits,
        context: Context,
        options: Options,
        model: ModelFacts,
        chain: Chain | None,
    ) -> None:
        self.edits, self.case, self._chain = edits, case_map(options.lang or ""), chain
        self.digits_from = 10 if options.digits_from is None else options.digits_from
        self.kind = "replace"  # or the name in `rewrite` that is at work
        self._min_prob = options.min_prob or 0.0
        self._probs: dict[int, float] = {}  # of the model's answer, for each word that it was asked
        self.case_counts, self.takes_dot = model.case_counts, model.scheme.takes_dot
        self.words = [word.replace("’", "'") for word in edits.forms(self.case.lower(edits.source))]
        self.starts, self.ends = edits.starts.tolist(), edits.ends.tolist()
        bounds = zip([0, *self.ends], [*self.starts, len(edits.source)], strict=True)
        self.gaps = [edits.source[start:end] for start, end in bounds]
        self.replaced: list[Replacement] = []
        self.capitals: list[int] = []  # the offsets of words that inherit a dropped one's
        self.dropped: set[int] = set()
        self.loose: list[int] = []  # those of gaps that have lost a comma with a word
        self.context = context
        self.taken = set(np.flatnonzero(edits.fixed | (edits.starts < context.given)).tolist())
        replaced = [(start, end) for start, end, *_ in edits.replaced]
        for start, end in (*replaced, *options.find_protected(edits.source)):
            self.taken.update(edits.words_in(start, end))
        self.taken.update(i for at in context.literal for i in edits.words_in(at, at + 1))
        self.breaks = {bisect_left(self.starts, at) for at in find_breaks(context.timings)}

    def choose(self, start: int, readings: Sequence[Reading[T]], usual: T) -> T:
        """Return the meaning that the model is sure of, or else the usual one.

        Each reading has labels for the same words, from `start` on.
        """
        if not self._chain:
            return usual
        rows = self._chain(start, start + len(readings[0].labels)).tolist()
        weights: dict[T, float] = defaultdict(float)
        for meaning, labels in readings:
            pairs = zip(rows, labels, strict=True)
            weights[meaning] += prod(sum(row[label] for label in own) for row, own in pairs)
        total = sum(weights.values()) or 1.0
        chosen = next((own for own, weight in weights.items() if weight >= _SURE * total), usual)
        self._probs |= dict.fromkeys(range(start, start + len(rows)), weights[chosen] / total)
        return chosen

    def is_sure(
        self, start: int, labels: Sequence[Labels], *, usually: bool = False, odds: float = 1.0
    ) -> bool:
        """Say whether some words have these labels. `usually` holds unless the model is sure."""
        if not self._chain:
            return usually
        rows = self._chain(start, start + len(labels))
        probs = np.array([row[list(own)].sum() for row, own in zip(rows, labels, strict=True)])
        yes, no = odds * probs.prod(), (1 - probs).prod()
        prob = float(yes / (yes + no or 1.0))
        is_sure = prob >= (1 - _SURE if usually else _SURE)
        if is_sure:
            for i in range(start, start + len(labels)):
                self._probs[i] = min(prob, self._probs.get(i, 1.0))
        return is_sure

    def prob(self, words: Iterable[int]) -> float | None:
        """Return how sure the model is of the least sure of some words, if it was asked."""
        return min((self._probs[i] for i in words if i in self._probs), default=None)

    def tie(self, words: Sequence[int]) -> None:
        """Have the replacements of these words made or refused together."""
        if (prob := self.prob(words)) is not None:
            self._probs |= dict.fromkeys(words, prob)

    def typed(self, i: int) -> str:
        return self.edits.source[self.starts[i] : self.ends[i]]

    def is_shouted(self, i: int) -> bool:
        """Say whether the words around one are in capitals too."""
        return self.edits.source[max(self.starts[i] - 20, 0) : self.ends[i] + 20].isupper()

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

    def respell(self, start: int, end: int, text: str, head: int = 0, tail: int = 0) -> None:
        """Put a text in the place of the words from `start` up to `end`.

        head, tail: How many characters on each side of them go too.
        """
        if self.gaps[end][tail:].startswith("."):
            text = text.removesuffix(".")
        self.replace(range(start, end), self.starts[start] - head, self.ends[end - 1] + tail, text)

    def drop(self, start: int, end: int, *, keeps_comma: bool = False) -> None:
        """Drop words, with the commas that set them off and one of the spaces around them."""
        before, after, size = self.gaps[start], self.gaps[end], len(self.words)
        first, last, opens = self.starts[start], self.ends[end - 1], self.opens(start)
        marks = len(after) - len(after.lstrip(",.…?!" if opens else ","))
        is_plain = after[marks:] == " " or (after[marks:].isspace() and before[-1:] in ("", "\n"))
        is_first_comma = before.startswith(",") and start - 1 not in self.dropped
        if end < size and start and before == after and before.strip() in _DASHES:
            last = self.starts[end]  # one dash is left of the two
        elif end < size and is_plain and (opens or keeps_comma or not is_first_comma):
            last = self.starts[end]
        elif start and (opens or _COMMA.fullmatch(before)) and start - 1 not in self.dropped:
            first = self.ends[start - 1] + len(before.rstrip()) * opens
            last += marks
        else:
            last += marks
        if self.replace(range(start, end), first, last, ""):
            self.dropped.update(range(start, end))
            if "," in before + after and not opens:
                self.loose.append(first)
            if opens and end < size and self.edits.source[self.starts[start]].isupper():
                self.capitals.append(self.starts[end])

    def replace(self, words: range, start: int, end: int, text: str) -> bool:
        """Take the words, and replace that range of the source if that is allowed. Say if it is."""
        self.taken.update(words)
        prob = self.prob(words)
        is_cut = start < self.context.given or any(start < cut < end for cut in self.context.cuts)
        if is_cut or (prob is not None and prob < self._min_prob):
            return False
        option = "replace" if self.kind == "replace" else "rewrite"
        reason = (option, 1.0) if prob is None else (MODEL, prob)
        self.replaced.append(Replacement(start, end, text, self.kind, *reason))
        return True

    def replacements(self) -> list[Replacement]:
        """Return the old ones and the new in order. Two may claim one gap: the first has it."""
        found, done = [], 0
        for own in sorted([*(Replacement(*row) for row in self.edits.replaced), *self.replaced]):
            found.append(own._replace(start=max(own.start, done), end=(done := max(own.end, done))))
        return found
