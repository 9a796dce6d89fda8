"""Show a model a text as it reads with its replacements, and take the result back to the source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from ..text.case import CaseMap
from ..text.chunks import Context
from ..text.edits import MODEL, Edits, Replacement, Splice
from ..text.offsets import OffsetMap

_OWN_STOP = re.compile(r"(?<=\w)[.!]$")


class Rewritten:
    """The `inner` text that some edits make of their source, with what is decided of it so far.

    capitals: The offsets of words that get the capital of one that was dropped before them.
    """

    def __init__(self, edits: Edits, case: CaseMap, capitals: Sequence[int] = ()) -> None:
        unknown = [MODEL] * len(edits.starts)
        case_causes, mark_causes = list(edits.case_causes or unknown), edits.mark_causes or unknown
        for i in edits.starts.searchsorted(capitals).tolist():
            case_causes[i] = "fillers"
        edits = replace(edits, case_causes=case_causes, mark_causes=list(mark_causes))
        self._outer, self._case = edits, case
        # The dot of "Inc." would read as a sentence's end, and leave no room for a "?".
        shown = [(a, b, _OWN_STOP.sub("", new)) for a, b, new, *_ in edits.replaced]
        self._has_stop = {b for _, b, new, *_ in edits.replaced if _OWN_STOP.search(new)}
        self.offsets = OffsetMap.of(shown)
        texts: Iterable[str] = edits.source, edits.cased
        if capitals:
            texts = [self._with_capitals(edits.forms(text), capitals) for text in texts]
        # A new spelling has capitals of its own, which show nothing of the writer.
        lower = case.upper if edits.source.isupper() else case.lower
        rows = [Splice(a, lower(new), 0, False, b - a) for a, b, new in shown]
        source, cased = (replace(edits, cased=text).splice(rows, 0, None) for text in texts)
        inner = Edits.blank(source)
        # The first and the last word of the source that each inner word stands for.
        back = self.offsets.inverse()
        ranges = [
            back.range(a, b)
            for a, b in zip(inner.starts.tolist(), inner.ends.tolist(), strict=True)
        ]
        starts, ends = np.array(ranges, int).reshape(-1, 2).T
        self._firsts = edits.ends.searchsorted(starts, "right").clip(max=len(edits.ends) - 1)
        self._lasts = (edits.starts.searchsorted(ends) - 1).clip(0)
        self._is_first = np.diff(self._firsts, prepend=-1) > 0
        self._is_last = np.diff(self._lasts, append=len(edits.ends)) > 0
        self.inner = replace(
            inner,
            cased=cased,
            recased=edits.recased,
            punctuated=edits.punctuated,
            before=np.where(self._is_first, np.array(edits.before)[self._firsts], "").tolist(),
            after=np.where(self._is_last, np.array(edits.after)[self._lasts], "").tolist(),
            fixed=inner.fixed | edits.fixed[self._firsts],
            opens=edits.opens[self._firsts] & self._is_first,
            case_probs=edits.case_probs[self._firsts],
            mark_probs=edits.mark_probs[self._lasts],
            apostrophes=list(map(self.offsets.start, edits.apostrophes)),
            apostrophe_probs=edits.apostrophe_probs,
            case_causes=[edits.case_causes[i] for i in self._firsts],
            mark_causes=[edits.mark_causes[i] for i in self._lasts],
        )

    def context(self, context: Context, loose: Sequence[int] = ()) -> Context:
        moved = ((span, *self.offsets.range(span.first, span.last)) for span in context.timings)
        return context._replace(
            timings=[span._replace(first=a, last=b) for span, a, b in moved if a < b],
            given=self.offsets.end(context.given),
            cuts=list(map(self.offsets.end, context.cuts)),
            loose=list(map(self.offsets.end, loose)),
        )

    def outer(self, inner: Edits) -> Edits:
        """Return the source's edits, with all that has now been decided of the inner text."""
        edits, back, rows = self._outer, self.offsets.inverse(), self.offsets.rows.tolist()
        parts: list[str] = []
        replaced, done = [], 0
        openers = set(inner.starts[inner.opens].tolist()) if inner.recased else set()
        for row, (_, _, first, last) in zip(edits.replaced, rows, strict=True):
            start, end, text = row[:3]
            parts += (inner.cased[done:first], edits.cased[start:end])
            is_first = first in openers and text.islower()
            text = self._case.capitalize(text) if is_first else text
            replaced.append(Replacement(*row)._replace(text=text))
            done = last
        inside = self.offsets.rows[:, 2:]

        def is_own(start: int, end: int) -> bool:
            """Say whether a range of the inner text is outside of every replacement."""
            i = bisect_right(inside[:, 1], start)
            return i == len(inside) or inside[i, 0] >= end

        for own in (own for own in inner.replaced if is_own(own.start, own.end)):
            start, end = back.range(own.start, own.end)
            replaced.append(own._replace(start=start, end=end))
        pairs = zip_longest(inner.apostrophes, inner.apostrophe_probs, fillvalue=1.0)
        apostrophes = {back.start(int(at)): p for at, p in pairs if is_own(int(at), int(at) + 1)}
        firsts, lasts = self._firsts[self._is_first], self._lasts[self._is_last]
        columns: dict[str, Any] = {}
        for names, targets, chosen in (
            (("before", "opens", "fixed", "case_probs", "case_causes"), firsts, self._is_first),
            (("after", "mark_probs", "mark_causes"), lasts, self._is_last),
        ):
            for name in names:
                old = getattr(edits, name)
                new = np.array(old, object if isinstance(old, list) else None)
                new[targets] = np.array(getattr(inner, name), new.dtype)[chosen]
                columns[name] = new.tolist() if isinstance(old, list) else new
        tails = edits.tails.copy()
        tails[lasts] = list(map(back.end, inner.tails[self._is_last].tolist()))
        for i in np.flatnonzero(np.isin(tails, list(self._has_stop))).tolist():
            columns["after"][i] = columns["after"][i].removeprefix(".")
        return replace(
            edits,
            **columns,
            cased="".join(parts) + inner.cased[done:],
            recased=inner.recased,
            punctuated=inner.punctuated,
            tails=np.maximum.accumulate(tails),
            apostrophes=list(apostrophes),
            apostrophe_probs=list(apostrophes.values()),
            replaced=sorted(replaced),
        )

    def _with_capitals(self, forms: list[str], offsets: Sequence[int]) -> str:
        for i in self._outer.starts.searchsorted(offsets).tolist():
            forms[i] = forms[i] if self._outer.fixed[i] else self._case.capitalize(forms[i])
        return self._outer.with_forms(forms)
