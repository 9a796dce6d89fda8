"""Read a model's `written` chain on the words around each phrase that is in doubt."""

import numpy as np
from thinc.api import to_numpy

from ..models.contract import RestorerModel
from ..text.arrays import Floats
from ..text.case import LOWER
from ..text.chunks import Context
from ..text.edits import Edits
from ..text.gaps import BOUNDARY, closing, opening, read_gap
from ..text.passages import Passage
from ..text.written import WRITTEN_LABELS

_BEFORE, _AFTER = 10, 10  # the words that are read on each side of a phrase
_ENOUGH = 6  # of them, for an earlier reading to serve another phrase


class WrittenChain:
    """The labels of one text's words. Most texts have few doubts, so each is read when asked."""

    def __init__(self, model: RestorerModel, edits: Edits, context: Context) -> None:
        self._model, self._context = model, context
        self._typed, self._gaps = edits.forms(edits.source), edits.gaps(marks=False)
        self._columns = [model.scheme.written.index(label) for label in WRITTEN_LABELS]
        self._known: dict[int, Floats] = {}

    def __call__(self, start: int, end: int) -> Floats:
        """Return a row for each of those words, with the probability of each `Written` label."""
        if not all(i in self._known for i in range(start, end)):
            self._read(start, end)
        return np.array([self._known[i] for i in range(start, end)])

    def _read(self, start: int, end: int) -> None:
        size, case, gaps = len(self._typed), self._model.case, self._gaps
        first, last = max(start - _BEFORE, 0), min(end + _AFTER, size)
        breaks = [i for i in range(first, last + 1) if self._is_edge(i)]
        first = max((i for i in breaks if i <= start), default=first)
        last = min((i for i in breaks if i >= end), default=last)
        forms = self._typed[first:last]
        is_shouted = "".join(forms).isupper()
        typed = [LOWER if is_shouted else case.shape(form) for form in forms]
        passage = Passage(list(map(case.lower, forms)), gaps[first : last + 1], typed)
        passage.gaps[0] = opening(gaps[first]) if first in breaks else " "
        passage.gaps[-1] = closing(gaps[last] + BOUNDARY) if last in breaks else " "
        scores = to_numpy(self._model.predict([passage]).emissions)[:, -len(self._columns) :]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=float)[:, self._columns]
        least = first if first in breaks else min(first + _ENOUGH, start)
        most = last if last in breaks else max(last - _ENOUGH, end)
        for i in range(least, most):
            if start <= i < end or i not in self._known:
                self._known[i] = odds[i - first] / odds[i - first].sum()

    def _is_edge(self, i: int) -> bool:
        """Say whether a paragraph starts or ends in the gap before a word."""
        if i == 0:
            return not self._context.cut_start
        if i == len(self._typed) and not self._context.cut_end:
            return True
        return read_gap(self._gaps[i]).breaks_paragraph
