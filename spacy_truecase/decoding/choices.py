"""Choose each word's case and marks. Whatever sways or forbids a choice acts here, on any model."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text.case import CaseMap
from ..text.edits import Edits
from ..text.gaps import read_gap
from ..text.marks import MarkScheme
from .marks import choose_marks
from .predictions import Prediction
from .prepare import PreparedText


def choose(
    text: PreparedText,
    prediction: Prediction,
    scheme: MarkScheme,
    case: CaseMap,
    *,
    restores_case: bool,
    restores_marks: bool,
) -> Edits:
    """Return the text's edits, with a prediction added where terms and protected words allow."""
    edits = text.edits
    marks = choose_marks(text.positions, prediction, scheme, insert=restores_marks)
    opens = marks.opens | edits.opens
    changes: dict[str, Any] = {}
    if restores_marks:
        is_new = (np.array(edits.after) == "") | (np.array(marks.added) != "")
        changes |= {
            "after": [old + new for old, new in zip(edits.after, marks.added, strict=True)],
            "before": _choose_leading(edits, prediction, scheme),
            "mark_probs": np.where(is_new, marks.probs, edits.mark_probs),
            "opens": opens,
        }
    forms, probs = edits.forms(edits.cased), edits.case_probs.copy()
    if restores_case:
        _choose_case(text, prediction, case, opens, marks.open_probs, forms, probs)
    elif edits.recased:  # a new stop still owes the next word its capital
        for i in np.flatnonzero(opens).tolist():
            if not text.fixed[i] and (form := case.capitalize(forms[i])) != forms[i]:
                forms[i], probs[i] = form, marks.open_probs[i]
    fixed = edits.fixed.copy()
    for i, form in text.terms.items():
        forms[i], probs[i], fixed[i] = form, 1.0, True
    return replace(
        edits,
        cased=edits.with_forms(forms),
        recased=edits.recased or restores_case,
        fixed=fixed,
        case_probs=probs,
        **changes,
    )


def _choose_case(
    text: PreparedText,
    prediction: Prediction,
    case: CaseMap,
    opens: NDArray[Any],
    open_probs: NDArray[Any],
    forms: list[str],
    probs: NDArray[Any],
) -> None:
    """Write into `forms` and `probs`, for each word that is the model's to decide."""
    rows = zip(text.words, text.forms, text.fixed, prediction.forms, strict=True)
    free, unmoved = np.zeros((2, len(forms)), bool)
    for i, (word, typed, fixed, form) in enumerate(rows):
        if typed == word and not fixed:
            free[i], forms[i] = True, form
            if form != word or not word[0].islower():  # the same at the start of a sentence
                unmoved[i] = True
    for i in np.flatnonzero(opens & free).tolist():
        forms[i] = case.capitalize(forms[i])
    # A form's probability sums over whether a sentence starts here.
    inside, initial = prediction.form_probs.T
    if_initial = initial * (unmoved | opens)
    if_inside = np.where(opens & ~unmoved, initial - inside, inside)
    probs[free] = np.minimum(open_probs * if_initial + (1 - open_probs) * if_inside, 1)[free]


def _choose_leading(edits: Edits, prediction: Prediction, scheme: MarkScheme) -> list[str]:
    before = list(edits.before)
    if scheme.leading:
        gaps = edits.gaps()
        for i in np.flatnonzero(prediction.leading).tolist():
            if not scheme.read_leading(gaps[i]) and (i == 0 or not read_gap(gaps[i]).glued):
                before[i] += scheme.leading[prediction.leading[i] - 1]
    return before
