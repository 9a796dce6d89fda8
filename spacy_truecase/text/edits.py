"""The edits of a text, from which every output is derived."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .code import Code, hide_code
from .gaps import read_gap
from .offsets import OffsetMap
from .references import decode_word, encode_word
from .scripts import space_gaps
from .words import split_words

MODEL = "model"  # the cause of a change that no rule decided


class Splice(NamedTuple):
    """A mark that is added, or on request some characters that are replaced."""

    offset: int  # in the source
    text: str
    word: int
    leading: bool
    length: int = 0  # of what it replaces


class Replacement(NamedTuple):
    """A new text for a range of the source. A saved Doc has it as a list, which may end there."""

    start: int
    end: int
    text: str
    kind: str = "replace"
    cause: str = MODEL
    prob: float = 1.0


@dataclass(frozen=True)
class Edits:
    """A source text, its new case, and the marks to add. Only on request is anything replaced.

    Each array and list of marks has an item for each word, and all offsets are into the source.
    """

    source: str
    cased: str  # as long as the source
    recased: bool  # whether a model has decided the case
    starts: NDArray[Any]
    ends: NDArray[Any]
    heads: NDArray[Any]  # where a leading mark goes: before any opening quote
    tails: NDArray[Any]  # where a mark goes: after any closing quote
    before: list[str]
    after: list[str]
    fixed: NDArray[Any]  # an address or a term, whose case no model decides
    opens: NDArray[Any]  # starts a sentence
    case_probs: NDArray[Any]
    mark_probs: NDArray[Any]
    apostrophes: Sequence[int] = ()  # the offsets at which one is added, in order
    punctuated: bool = False  # whether a model has decided the marks, and so the sentences
    code: Sequence[Code] = ()
    replaced: Sequence[Replacement] = ()  # in order, and apart
    # Each is empty until something is decided.
    case_causes: Sequence[str] = ()
    mark_causes: Sequence[str] = ()
    apostrophe_probs: Sequence[float] = ()  # for each of `apostrophes`

    @classmethod
    def blank(cls, text: str) -> Self:
        """Return a text with nothing decided."""
        words = split_words(text)
        size = len(words)
        heads, tails = list(words.starts), list(words.ends)
        for i, gap in enumerate(words.spaced_gaps(text)):
            if gap != " ":
                info = read_gap(gap)
                if i < size and (not info.glued or i == 0):
                    heads[i] -= info.head
                if i > 0 and (not info.glued or i == size):
                    tails[i - 1] += info.tail
        fixed = np.zeros(size, bool)
        fixed[list(words.protected)] = True
        starts, ends, *edges = np.array([words.starts, words.ends, heads, tails], "int32")
        return cls(
            source=text,
            cased=text,
            recased=False,
            starts=starts,
            ends=ends,
            heads=edges[0],
            tails=edges[1],
            before=[""] * size,
            after=[""] * size,
            fixed=fixed,
            opens=np.zeros(size, bool),
            case_probs=np.ones(size, "float32"),
            mark_probs=np.ones(size, "float32"),
            code=words.code,
        )

    def forms(self, text: str) -> list[str]:
        """Return the words as `text`, the source in some casing, has them."""
        seen: dict[str, str] = {}  # one string for each different word keeps a long text small
        bounds = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        forms = [seen.setdefault(form := text[start:end], form) for start, end in bounds]
        return [decode_word(f) if "&" in f else f for f in forms] if "&" in text else forms

    def words_in(self, start: int, end: int) -> range:
        """Return the words that a range of the source overlaps."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def without_code(self) -> str:
        return hide_code(self.source, self.code)

    def gaps(self, *, marks: bool = True) -> list[str]:
        """Return the gaps as a model reads them, by default with the marks added so far."""
        source, starts = self.without_code(), self.starts.tolist()
        bounds = zip([0, *self.ends.tolist()], [*starts, None], strict=True)
        gaps = space_gaps([source[start:end] for start, end in bounds], source, starts)
        if not marks:
            return gaps
        for i, (before, after) in enumerate(zip(self.before, self.after, strict=True)):
            if before:
                cut = len(gaps[i]) - (self.starts[i] - self.heads[i])
                gaps[i] = gaps[i][:cut] + before + gaps[i][cut:]
            if after:
                cut = self.tails[i] - self.ends[i]
                gaps[i + 1] = gaps[i + 1][:cut] + after + gaps[i + 1][cut:]
        return gaps

    def with_forms(self, forms: list[str]) -> str:
        """Return the source with its words in these casings."""
        parts: list[str] = []
        position = 0
        has_references = "&" in self.source
        for start, end, form in zip(self.starts.tolist(), self.ends.tolist(), forms, strict=True):
            if has_references and len(form) != end - start:
                form = encode_word(form, self.source[start:end])
            parts += (self.source[position:start], form)
            position = end
        return "".join(parts) + self.source[position:]

    def splices(self, start: int = 0, end: int | None = None) -> list[Splice]:
        """Return the splices at offsets from `start` up to `end`, in the order of the text."""
        end = len(self.source) + 1 if end is None else end
        found = []
        for i in range(bisect_left(self.tails, start), bisect_left(self.heads, end)):
            if self.before[i] and self.heads[i] >= start:
                found.append(Splice(int(self.heads[i]), self.before[i], i, True))
            if self.after[i] and self.tails[i] < end:
                found.append(Splice(int(self.tails[i]), self.after[i], i, False))
        inner = self.apostrophes
        if inner := inner[bisect_left(inner, start) : bisect_left(inner, end)]:
            found += [Splice(at, "'", bisect_left(self.starts, at) - 1, False) for at in inner]
        first, last = (
            bisect_left(self.replaced, at, key=lambda row: row[0]) for at in (start, end)
        )
        for a, b, text, *_ in self.replaced[first:last]:
            found.append(
                Splice(a, text, min(bisect_left(self.ends, a), len(self.ends) - 1), False, b - a)
            )
        if inner or first < last:
            found.sort(key=lambda change: (change.offset, bool(change.length)))
        return found

    def offsets(self) -> OffsetMap:
        """Map the source to the restored text."""
        return OffsetMap.of((c.offset, c.offset + c.length, c.text) for c in self.splices())

    def restored_text(self, start: int = 0, end: int | None = None) -> str:
        """Return the restored text, or a part of it. A mark at `end` is left to the next part."""
        return self.splice(self.splices(start, end), start, end)

    def splice(self, changes: list[Splice], start: int, end: int | None) -> str:
        """Return a part of the recased text with these changes in it."""
        parts: list[str] = []
        for change in changes:
            parts += (self.cased[start : change.offset], change.text)
            start = max(start, change.offset + change.length)
        return "".join(parts) + self.cased[start:end]
