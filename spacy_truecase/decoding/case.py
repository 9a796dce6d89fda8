"""Choose each word's case, and its apostrophe."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules.state import State, Text
from ..text.arrays import Floats
from ..text.edits import Edits


def choose_case(text: Text, state: State, edits: Edits, open_probs: Floats) -> Edits:
    """Return the edits with their case, given how likely each word is to open a sentence."""
    forms, probs, fixed = edits.forms(edits.cased), edits.case_probs.copy(), edits.fixed.copy()
    opens, open_probs = edits.opens.copy(), open_probs.copy()
    for i in state.passes_capital:
        opens[i : i + 2], open_probs[i : i + 2] = (0, opens[i]), (0, open_probs[i])
    if text.options.case:
        _decide(text, state, opens, open_probs, forms, probs)
    elif edits.recased:  # a new stop still owes the next word its capital
        for i in np.flatnonzero(opens).tolist():
            if not state.fixed[i] and (form := text.case.capitalize(forms[i])) != forms[i]:
                forms[i], probs[i] = form, open_probs[i]
    for i, (form, *_) in state.forced.items():
        forms[i], probs[i], fixed[i] = form, 1.0, True
    recased = edits.recased or text.options.case
    cased = edits.with_forms(forms)
    return replace(edits, cased=cased, recased=recased, fixed=fixed, case_probs=probs)


def _decide(
    text: Text,
    state: State,
    opens: NDArray[Any],
    open_probs: Floats,
    forms: list[str],
    probs: Floats,
) -> None:
    """Write into `forms` and `probs`, for each word that is the model's to decide."""
    proposed, form_probs = list(text.prediction.forms), text.prediction.form_probs.copy()
    for i, proposal in state.proposed.items():
        proposed[i], form_probs[i] = proposal.form, proposal.prob
    rows = zip(text.words, state.forms, state.fixed, proposed, strict=True)
    free, unmoved = np.zeros((2, len(forms)), bool)
    for i, (word, typed, fixed, form) in enumerate(rows):
        if typed == word and not fixed:
            free[i], forms[i] = True, form
            if form != word or not word[0].islower():  # the same at the start of a sentence
                unmoved[i] = True
    for i in np.flatnonzero(opens & free).tolist():
        forms[i] = text.case.capitalize(forms[i])
    # A form's probability sums over whether a sentence starts here.
    inside, initial = form_probs.T
    if_initial = initial * (unmoved | opens)
    if_inside = np.where(opens & ~unmoved, initial - inside, inside)
    probs[free] = np.minimum(open_probs * if_initial + (1 - open_probs) * if_inside, 1)[free]


def choose_apostrophes(text: Text, state: State, edits: Edits) -> Edits:
    """Return the edits with their apostrophes. A word gets one at most."""
    prediction, model = text.prediction, text.model
    offsets = list(edits.apostrophes)
    taken = set((edits.starts.searchsorted(offsets) - 1).tolist())
    for i in np.flatnonzero(prediction.apostrophes).tolist():
        word, place = text.words[i], model.scheme.apostrophes[prediction.apostrophes[i] - 1]
        is_plain = word.isalnum() and len(word) == edits.ends[i] - edits.starts[i]
        is_free = not state.fixed[i] and i not in state.forced and i not in taken
        if is_plain and is_free and abs(place) < len(word):
            offsets.append(int(edits.starts[i]) + place % len(word))
    return replace(edits, apostrophes=sorted(offsets))
