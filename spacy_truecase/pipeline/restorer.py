"""From a text's edits so far, through a model, to its new edits. No Doc is involved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..models import windows
from ..models.interface import Passage, Prediction, RestorerModel
from ..text.case import LOWER, case_map
from ..text.edits import Edits
from ..text.gaps import BOUNDARY, closing, opening, read_gap
from ..text.marks import MarkScheme
from ..text.scripts import is_foreign
from ..text.terms import Terms
from ..text.typed import Overwrite, release_capitals
from .punctuation import Slots, choose_marks


@dataclass
class _Draft:
    """A text on its way through the model. Each list has an item for each word."""

    edits: Edits
    words: list[str]  # in lower case
    forms: list[str]  # with the capitals that must stay
    fixed: list[bool]
    terms: dict[int, str]
    slots: Slots
    passages: list[Passage]


class Restorer:
    """Holds a component's settings, and applies a model within them."""

    def __init__(
        self, *, lang: str, case: bool, punct: bool, overwrite: Overwrite, terms: Sequence[str]
    ) -> None:
        if not (isinstance(overwrite, bool) or overwrite == "auto"):
            raise ValueError(f'`overwrite` must be true, false or "auto"; got {overwrite!r}.')
        self.restores_case = case
        self.restores_marks = punct
        self.overwrite = overwrite
        self.case = case_map(lang)
        self.terms = Terms(terms, self.case)

    def __call__(self, model: RestorerModel, texts: Sequence[Edits]) -> list[Edits]:
        drafts = [self._prepare(model, edits) for edits in texts if len(edits.starts)]
        predictions = iter(windows.predict(model, [p for d in drafts for p in d.passages]))
        finished = (
            self._finish(model, draft, windows.join(list(islice(predictions, len(draft.passages)))))
            for draft in drafts
        )
        return [next(finished) if len(edits.starts) else edits for edits in texts]

    def _prepare(self, model: RestorerModel, edits: Edits) -> _Draft:
        case, gaps, fixed = self.case, edits.gaps(), edits.fixed.tolist()
        words = edits.forms(case.lower(edits.source))
        foreign = _find_foreign(edits.source, words, model.attrs.get("scripts"))
        for i in foreign:
            fixed[i] = True
        forms = release_capitals(edits.forms(edits.cased), gaps, fixed, self.overwrite, case)
        # An earlier component's capitals stay, but are no evidence: it saw the same text.
        typed = [
            case.shape(form) if form != word and form == source else LOWER
            for form, word, source in zip(forms, words, edits.forms(edits.source), strict=True)
        ]
        terms: dict[int, str] = {}
        # No mark goes inside a term, nor between two words of an unknown script.
        shut = {i for i in foreign if i + 1 in foreign or i - 1 in foreign or len(words) == 1}
        for start, cased in self.terms.find(words, edits.gaps(marks=False)):
            terms.update(enumerate(cased, start))
            shut.update(range(start, start + len(cased) - 1))
        gaps[-1] += BOUNDARY
        size = len(words)
        breaks = [
            i for i in range(1, size) if gaps[i] != " " and read_gap(gaps[i]).breaks_paragraph
        ]
        passages = [
            Passage(words[a:b], [opening(gaps[a]), *gaps[a + 1 : b], closing(gaps[b])], typed[a:b])
            for a, b in pairwise([0, *breaks, size])
        ]
        slots = Slots(words, [gap for passage in passages for gap in passage.gaps[1:]], shut)
        return _Draft(edits, words, forms, fixed, terms, slots, passages)

    def _finish(self, model: RestorerModel, draft: _Draft, prediction: Prediction) -> Edits:
        edits, scheme = draft.edits, model.attrs["scheme"]
        marks = choose_marks(draft.slots, prediction, scheme, insert=self.restores_marks)
        opens = marks.opens | edits.opens
        changes: dict[str, Any] = {}
        if self.restores_marks:
            is_new = (np.array(edits.after) == "") | (np.array(marks.added) != "")
            changes |= {
                "after": [old + new for old, new in zip(edits.after, marks.added, strict=True)],
                "before": _add_leading(draft, prediction, scheme),
                "mark_probs": np.where(is_new, marks.probs, edits.mark_probs),
                "opens": opens,
            }
        forms, probs = edits.forms(edits.cased), edits.case_probs.copy()
        if self.restores_case:
            self._decide_case(draft, prediction, opens, marks.open_probs, forms, probs)
        elif edits.recased:  # a new stop still owes the next word its capital
            for i in np.flatnonzero(opens).tolist():
                if not draft.fixed[i] and (form := self.case.capitalize(forms[i])) != forms[i]:
                    forms[i], probs[i] = form, marks.open_probs[i]
        fixed = edits.fixed.copy()
        for i, form in draft.terms.items():
            forms[i], probs[i], fixed[i] = form, 1.0, True
        return replace(
            edits,
            cased=edits.with_forms(forms),
            recased=edits.recased or self.restores_case,
            fixed=fixed,
            case_probs=probs,
            **changes,
        )

    def _decide_case(
        self,
        draft: _Draft,
        prediction: Prediction,
        opens: NDArray[Any],
        open_probs: NDArray[Any],
        forms: list[str],
        probs: NDArray[Any],
    ) -> None:
        """Write into `forms` and `probs`, for each word that is the model's to decide."""
        rows = zip(
            prediction.forms, prediction.form_probs.tolist(), open_probs.tolist(), strict=True
        )
        for i, (form, (inside, initial), chance) in enumerate(rows):
            if draft.fixed[i] or draft.forms[i] != draft.words[i]:
                continue
            # A form's probability sums over whether a sentence starts here.
            if chance or opens[i]:
                capital = self.case.capitalize(form)
                if opens[i]:
                    inside = inside * (form == capital) or initial - inside
                    form = capital
                inside = chance * initial * (form == capital) + (1 - chance) * inside
            forms[i], probs[i] = form, min(inside, 1.0)


def _find_foreign(text: str, words: list[str], scripts: Sequence[str] | None) -> set[int]:
    if not scripts or (text.isascii() and "LATIN" in scripts):
        return set()
    return {i for i, word in enumerate(words) if is_foreign(word, scripts)}


def _add_leading(draft: _Draft, prediction: Prediction, scheme: MarkScheme) -> list[str]:
    before = list(draft.edits.before)
    if scheme.leading:
        gaps = draft.edits.gaps()
        for i in np.flatnonzero(prediction.leading).tolist():
            if not scheme.read_leading(gaps[i]) and (i == 0 or not read_gap(gaps[i]).glued):
                before[i] += scheme.leading[prediction.leading[i] - 1]
    return before
