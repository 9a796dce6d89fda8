"""With `style="name"`, a text is a name or an address, and no sentence."""

import numpy as np

from ..names.casing import case_name, load_table
from ..text.case import UPPER
from ..text.predictions import is_ordinary
from .state import MARKED, Stages, State, Text

_SURE = 0.9  # how likely a model must find an acronym or a mixed form, to overrule a first capital


def apply(text: Text, state: State) -> Stages:
    if text.options.style != "name":
        return
    edits, case, overwrite = text.edits, text.case, text.options.overwrite
    state.no_mark_after.update(range(len(text.words)))
    state.ends |= dict.fromkeys(range(len(text.words)), False)
    yield MARKED
    forms, free = edits.forms(edits.cased), np.flatnonzero(~edits.fixed).tolist()
    typed = "".join(forms[i] for i in free)
    # A field in mixed case was typed as it is meant.
    is_uniform = typed == case.lower(typed) or (
        overwrite is not False and typed == case.upper(typed)
    )
    if text.options.case and (is_uniform or overwrite is True):
        is_sure = text.prediction.shape_probs[:, UPPER:].sum(axis=1) > _SURE
        guesses = {i: text.prediction.forms[i] for i in np.flatnonzero(is_sure).tolist()}
        nouns = [i for i, word in enumerate(text.words) if is_ordinary(text.model, word)]
        forms = case_name(text.words, text.gaps, load_table(), case, guesses, nouns)
        for start, hinted in text.hints.find(text.words, text.gaps):  # no context tells against one
            forms[start : start + len(hinted)] = hinted
    for i in free:
        state.force(i, forms[i])
