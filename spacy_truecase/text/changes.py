"""List what some edits change, for a person or a program to check."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .edits import MODEL, Edits, Replacement, Splice


class Change(NamedTuple):
    """One change to a text: `text[start:end]`, which is `old`, becomes `new`.

    start (int): The offset of its first character in the input.
    end (int): The offset after its last. It is `start` where something is only added.
    old (str): What the input has there.
    new (str): What the result has.
    kind (str): "case", "mark", "apostrophe", "replace", or a name that `rewrite` takes.
    cause (str): "model", or the name of the rule or the option that decided.
    prob (float): The probability that it is right. It is 1.0 where a rule was certain.

    >>> from spacy_truecase import changes
    >>> changes("see spacy", terms=["spaCy"])[1]
    Change(start=4, end=9, old='spacy', new='spaCy', kind='case', cause='terms', prob=1.0)
    """

    start: int
    end: int
    old: str
    new: str
    kind: str
    cause: str
    prob: float

    def moved(self, offset: int) -> "Change":
        return self._replace(start=self.start + offset, end=self.end + offset)


def list_changes(
    edits: Edits, splices: Sequence[Splice], start: int = 0, end: int | None = None
) -> list[Change]:
    """Return the changes to a part of the source in order, given the splices that it has."""
    found: list[Change] = []
    for splice in splices:
        found += _recased(edits, start, splice.offset)
        change = _describe(edits, splice)
        is_other_mark = found and found[-1].end == change.start and not found[-1].new
        if is_other_mark and found[-1].kind == change.kind == "mark":
            found[-1] = found[-1]._replace(new=change.new)
        else:
            found.append(change)
        start = max(start, change.end)
    return found + list(_recased(edits, start, len(edits.source) if end is None else end))


def _recased(edits: Edits, start: int, end: int) -> Iterator[Change]:
    """Yield each word in a range that has another case. An apostrophe parts a word in two."""
    if edits.source[start:end] == edits.cased[start:end]:
        return
    first, last = edits.ends.searchsorted(start, "right"), edits.starts.searchsorted(end)
    bounds = zip(edits.starts[first:last].tolist(), edits.ends[first:last].tolist(), strict=True)
    for i, (a, b) in enumerate(bounds, int(first)):
        a, b = max(a, start), min(b, end)
        if (old := edits.source[a:b]) != (new := edits.cased[a:b]):
            cause = edits.case_causes[i] if edits.case_causes else MODEL
            yield Change(a, b, old, new, "case", cause, float(edits.case_probs[i]))


def _describe(edits: Edits, splice: Splice) -> Change:
    start, new, word, is_leading, length = splice
    if length:
        i = bisect_right(edits.replaced, start, key=lambda row: row[0]) - 1
        reason = Replacement(*edits.replaced[i])[3:]
        return Change(start, start + length, edits.source[start : start + length], new, *reason)
    if new == "'":
        probs = edits.apostrophe_probs
        prob = probs[bisect_left(edits.apostrophes, start)] if probs else 1.0
        return Change(start, start, "", new, "apostrophe", MODEL, prob)
    cause = edits.mark_causes[word] if edits.mark_causes else MODEL
    if is_leading:  # it is as sure as the mark that closes its sentence
        while word + 1 < len(edits.opens) and not edits.opens[word + 1]:
            word += 1
        cause = "conventions"
    return Change(start, start, "", new, "mark", cause, float(edits.mark_probs[word]))
