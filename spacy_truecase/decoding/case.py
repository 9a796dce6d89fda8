"""Choose each word's case, and its apostrophe."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..models.contract import RestorerModel
from ..text.case import TITLE, UPPER
from ..text.edits import Edits
from .hints import follow_hints
from .predictions import Prediction
from .prepare import PreparedText

_SURE = 0.98  # how likely the model must find a shape, to overrule the one that was typed


def choose_case(
    text: PreparedText, prediction: Prediction, edits: Edits, open_probs: NDArray[Any]
) -> Edits:
    """Return the edits with their case, given how likely each word is to open a sentence."""
    forms, probs, fixed = edits.forms(edits.cased), edits.case_probs.copy(), edits.fixed.copy()
    opens, open_probs = edits.opens.copy(), open_probs.copy()
    for i in text.clitics:
        opens[i : i + 2], open_probs[i : i + 2] = (0, opens[i]), (0, open_probs[i])
    if text.options.case:
        prediction = prediction._replace(forms=_follow_rules(text, prediction, opens))
        prediction = follow_hints(prediction, text.hints, opens, text.case)
        _decide(text, prediction, opens, open_probs, forms, probs)
    elif edits.recased:  # a new stop still owes the next word its capital
        for i in np.flatnonzero(opens).tolist():
            if not text.fixed[i] and (form := text.case.capitalize(forms[i])) != forms[i]:
                forms[i], probs[i] = form, open_probs[i]
    for i, form in text.terms.items():
        forms[i], probs[i], fixed[i] = form, 1.0, True
    recased = edits.recased or text.options.case
    cased = edits.with_forms(forms)
    return replace(edits, cased=cased, recased=recased, fixed=fixed, case_probs=probs)


def _follow_rules(text: PreparedText, prediction: Prediction, opens: NDArray[Any]) -> list[str]:
    """Return the model's forms, but for those that a rule knows better."""
    forms, words, case = list(prediction.forms), text.words, text.case
    for i, typed in text.doubted.items():
        loud = prediction.shape_probs[i, UPPER:].sum()
        if case.shape(typed) != TITLE:  # a lone word in capitals may be an acronym
            forms[i] = forms[i] if loud < 1 - _SURE or loud > _SURE else typed
        elif case.shape(forms[i]) > TITLE and (loud < _SURE or len(typed) < 3):  # Fe, and not FE
            forms[i] = typed
    for i in text.clitics:
        forms[i] = words[i]
    for i in text.tight_stops:
        if not opens[i + 1]:  # then it is code, such as df.head
            forms[i : i + 2] = words[i : i + 2]
    for i, form in text.abbreviations.items():
        forms[i] = form
    for i in text.regions:  # a state's code, after its town
        if not (forms[i - 1].islower() and text.forms[i - 1].islower()) and forms[i - 1].isalpha():
            forms[i] = case.upper(forms[i])
    if "*" in text.edits.source:  # a censored word is no name
        return [word if "*" in word else form for word, form in zip(words, forms, strict=True)]
    return forms


def _decide(
    text: PreparedText,
    prediction: Prediction,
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
        forms[i] = text.case.capitalize(forms[i])
    # A form's probability sums over whether a sentence starts here.
    inside, initial = prediction.form_probs.T
    if_initial = initial * (unmoved | opens)
    if_inside = np.where(opens & ~unmoved, initial - inside, inside)
    probs[free] = np.minimum(open_probs * if_initial + (1 - open_probs) * if_inside, 1)[free]


def choose_apostrophes(
    text: PreparedText, prediction: Prediction, edits: Edits, model: RestorerModel
) -> Edits:
    """Return the edits with their apostrophes. A word gets one at most."""
    offsets = list(edits.apostrophes)
    taken = set((edits.starts.searchsorted(offsets) - 1).tolist())
    for i in np.flatnonzero(prediction.apostrophes).tolist():
        word, place = text.words[i], model.scheme.apostrophes[prediction.apostrophes[i] - 1]
        is_plain = word.isalnum() and len(word) == edits.ends[i] - edits.starts[i]
        is_free = not text.fixed[i] and i not in text.terms and i not in taken
        if is_plain and is_free and abs(place) < len(word):
            offsets.append(int(edits.starts[i]) + place % len(word))
    return replace(edits, apostrophes=sorted(offsets))
