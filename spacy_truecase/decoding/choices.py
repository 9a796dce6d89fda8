"""Choose each word's case and marks. Whatever sways or forbids a choice acts here, on any model."""

from dataclasses import replace
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..models.contract import RestorerModel
from ..text.edits import Edits
from ..text.gaps import read_gap
from ..text.languages import MULTILINGUAL
from ..text.marks import MarkScheme
from .habits import follow_abbreviations, pair_marks, respell_marks
from .hints import follow_hints
from .marks import choose_marks, restrict_marks
from .messages import part_messages
from .names import choose_name
from .pauses import follow_pauses
from .predictions import Prediction
from .prepare import PreparedText


def choose(
    text: PreparedText, prediction: Prediction, model: RestorerModel, scheme: MarkScheme
) -> Edits:
    """Return the text's edits, with a model's prediction added as far as the user allows.

    `scheme` holds those of the model's labels that the user asked for.
    """
    edits, options, case = text.edits, text.options, text.case
    if (text.context.style or options.style) == "name":
        return choose_name(text, prediction)
    prediction = restrict_marks(prediction, model, scheme)
    if options.punct:
        prediction = part_messages(prediction, text.passages, scheme, model.bias)
    prediction = follow_pauses(prediction, edits, text.context.timings, scheme)
    if model.lang == MULTILINGUAL:
        prediction = follow_abbreviations(text, prediction, scheme)
    marks = choose_marks(text.positions, prediction, scheme, insert=options.punct)
    opens = marks.opens | edits.opens if edits.punctuated else marks.opens
    changes: dict[str, Any] = {}
    if options.punct:
        leading = np.array(["", *model.scheme.leading])[prediction.leading].tolist()
        if model.lang == MULTILINGUAL:
            before, after = pair_marks(text, marks.added, leading, opens, scheme.marks)
            after = respell_marks(after, opens, case.lang)
        else:
            before, after = _fit_leading(edits, leading, model.scheme, scheme), marks.added
        is_new = (np.array(edits.after) == "") | (np.array(after) != "")
        changes |= {
            "after": list(map(add, edits.after, after)),
            "before": list(map(add, edits.before, before)),
            "punctuated": True,
            "mark_probs": np.where(is_new, marks.probs, edits.mark_probs),
        }
    if options.apostrophes:
        changes["apostrophes"] = _choose_apostrophes(text, prediction, model.scheme)
    forms, probs = edits.forms(edits.cased), edits.case_probs.copy()
    capitals, capital_probs = opens.copy(), marks.open_probs.copy()
    for i in text.clitics:
        capitals[i : i + 2], capital_probs[i : i + 2] = (0, capitals[i]), (0, capital_probs[i])
    if options.case:
        prediction = _follow_rules(text, prediction)
        prediction = follow_hints(prediction, text.hints, capitals, case)
        _choose_case(text, prediction, capitals, capital_probs, forms, probs)
    elif edits.recased:  # a new stop still owes the next word its capital
        for i in np.flatnonzero(capitals).tolist():
            if not text.fixed[i] and (form := case.capitalize(forms[i])) != forms[i]:
                forms[i], probs[i] = form, capital_probs[i]
    fixed = edits.fixed.copy()
    for i, form in text.terms.items():
        forms[i], probs[i], fixed[i] = form, 1.0, True
    return replace(
        edits,
        cased=edits.with_forms(forms),
        recased=edits.recased or options.case,
        fixed=fixed,
        opens=opens,
        case_probs=probs,
        **changes,
    )


def _follow_rules(text: PreparedText, prediction: Prediction) -> Prediction:
    """Put a state's code after its town in capitals, and a clitic or a censored word in none."""
    forms = list(prediction.forms)
    for i in text.clitics:
        forms[i] = text.words[i]
    for i in text.regions:
        if not (forms[i - 1].islower() and text.forms[i - 1].islower()) and forms[i - 1].isalpha():
            forms[i] = text.case.upper(forms[i])
    if "*" in text.edits.source:
        forms = [
            word if "*" in word else form for word, form in zip(text.words, forms, strict=True)
        ]
    return prediction._replace(forms=forms)


def _choose_case(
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


def _fit_leading(
    edits: Edits, leading: list[str], known: MarkScheme, allowed: MarkScheme
) -> list[str]:
    """Keep those of the model's leading marks that the user allows and the text has room for."""
    if not allowed.leading:
        return [""] * len(leading)
    return [
        mark
        if mark in allowed.leading
        and not known.read_leading(gap)
        and (i == 0 or not read_gap(gap).glued)
        else ""
        for i, (mark, gap) in enumerate(zip(leading, edits.gaps(), strict=False))
    ]


def _choose_apostrophes(
    text: PreparedText, prediction: Prediction, scheme: MarkScheme
) -> list[int]:
    """Return the offsets of the text's apostrophes. A word gets one at most."""
    edits = text.edits
    offsets = list(edits.apostrophes)
    taken = set((edits.starts.searchsorted(offsets) - 1).tolist())
    for i in np.flatnonzero(prediction.apostrophes).tolist():
        word, place = text.words[i], scheme.apostrophes[prediction.apostrophes[i] - 1]
        is_plain = word.isalnum() and len(word) == edits.ends[i] - edits.starts[i]
        is_free = not text.fixed[i] and i not in text.terms and i not in taken
        if is_plain and is_free and abs(place) < len(word):
            offsets.append(int(edits.starts[i]) + place % len(word))
    return sorted(offsets)
