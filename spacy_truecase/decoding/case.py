"""Choose each word's case, and its apostrophe."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules.state import State, Text
from ..text.arrays import Floats
from ..text.edits import MODEL, Edits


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
    causes = list(edits.case_causes) or [MODEL] * len(forms)
    for i, proposal in state.proposed.items():
        if text.options.case and (proposal.form != text.words[i] or not opens[i]):
            causes[i] = proposal.rule
    if least := text.options.min_prob:
        earlier = edits.forms(edits.cased)
        for i in np.flatnonzero(probs < np.float64(least)).tolist():
            if forms[i] != earlier[i]:
                forms[i], probs[i] = earlier[i], edits.case_probs[i]
    for i, forced in state.forced.items():
        forms[i], probs[i], fixed[i], causes[i] = forced.form, 1.0, True, forced.rule
    return replace(
        edits,
        cased=edits.with_forms(forms),
        recased=edits.recased or text.options.case,
        fixed=fixed,
        case_probs=probs,
        case_causes=causes,
    )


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
    probs, places = text.prediction.apostrophes, text.model.scheme.apostrophes
    found = dict(zip_longest(edits.apostrophes, edits.apostrophe_probs, fillvalue=1.0))
    taken, best = set((edits.starts.searchsorted(list(found)) - 1).tolist()), probs.argmax(axis=1)
    for i in np.flatnonzero(best).tolist():
        word, place, prob = text.words[i], places[best[i] - 1], float(probs[i, best[i]])
        is_plain = word.isalnum() and len(word) == edits.ends[i] - edits.starts[i]
        is_free = not state.fixed[i] and i not in state.forced and i not in taken
        if is_plain and is_free and abs(place) < len(word) and prob >= (text.options.min_prob or 0):
            found[int(edits.starts[i]) + place % len(word)] = prob
    offsets = sorted(map(int, found))
    return replace(edits, apostrophes=offsets, apostrophe_probs=[found[at] for at in offsets])
