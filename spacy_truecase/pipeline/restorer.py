"""From a text's edits so far, through a model, to its new edits. No Doc is involved."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..models import windows
from ..models.interface import Prediction, RestorerModel
from ..text.case import case_map
from ..text.edits import Edits
from ..text.gaps import read_gap
from ..text.marks import MarkScheme
from ..text.terms import Terms
from ..text.typed import Overwrite
from .draft import Cuts, Draft, make_draft
from .punctuation import choose_marks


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

    def __call__(
        self, model: RestorerModel, texts: Sequence[Edits], cuts: Sequence[Cuts] | None = None
    ) -> list[Edits]:
        """cuts: for each text, which of its ends were cut from a longer one."""
        scripts = model.attrs.get("scripts")
        drafts = [
            make_draft(edits, cut, self.case, self.overwrite, self.terms, scripts)
            for edits, cut in zip(texts, cuts or [Cuts()] * len(texts), strict=True)
            if len(edits.starts)
        ]
        predictions = iter(windows.predict(model, [p for d in drafts for p in d.passages]))
        finished = (
            self._finish(model, draft, windows.join(list(islice(predictions, len(draft.passages)))))
            for draft in drafts
        )
        return [next(finished) if len(edits.starts) else edits for edits in texts]

    def _finish(self, model: RestorerModel, draft: Draft, prediction: Prediction) -> Edits:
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
        draft: Draft,
        prediction: Prediction,
        opens: NDArray[Any],
        open_probs: NDArray[Any],
        forms: list[str],
        probs: NDArray[Any],
    ) -> None:
        """Write into `forms` and `probs`, for each word that is the model's to decide."""
        rows = zip(draft.words, draft.forms, draft.fixed, prediction.forms, strict=True)
        free, unmoved = np.zeros((2, len(forms)), bool)
        for i, (word, typed, fixed, form) in enumerate(rows):
            if typed == word and not fixed:
                free[i], forms[i] = True, form
                if form != word or not word[0].islower():  # the same at the start of a sentence
                    unmoved[i] = True
        for i in np.flatnonzero(opens & free).tolist():
            forms[i] = self.case.capitalize(forms[i])
        # A form's probability sums over whether a sentence starts here.
        inside, initial = prediction.form_probs.T
        if_initial = initial * (unmoved | opens)
        if_inside = np.where(opens & ~unmoved, initial - inside, inside)
        probs[free] = np.minimum(open_probs * if_initial + (1 - open_probs) * if_inside, 1)[free]


def _add_leading(draft: Draft, prediction: Prediction, scheme: MarkScheme) -> list[str]:
    before = list(draft.edits.before)
    if scheme.leading:
        gaps = draft.edits.gaps()
        for i in np.flatnonzero(prediction.leading).tolist():
            if not scheme.read_leading(gaps[i]) and (i == 0 or not read_gap(gaps[i]).glued):
                before[i] += scheme.leading[prediction.leading[i] - 1]
    return before
