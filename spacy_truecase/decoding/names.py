"""Restore a text that is a name or an address, and no sentence."""

import json
from dataclasses import replace
from functools import cache

import numpy as np

from ..models.pretrained import WEIGHTS
from ..text.case import UPPER
from ..text.edits import Edits
from ..text.names import NameTable, case_name
from .predictions import Prediction
from .prepare import PreparedText

PATH = WEIGHTS / "names.json"
SURE = 0.9  # how likely a model must find an acronym or a mixed form, to overrule a first capital


def choose_name(text: PreparedText, prediction: Prediction) -> Edits:
    """Return the field's edits. One that is already in mixed case was typed as it is meant."""
    edits, case, overwrite = text.edits, text.case, text.options.overwrite
    forms, fixed = edits.forms(edits.cased), edits.fixed.copy()
    free = np.flatnonzero(~fixed).tolist()
    typed = "".join(forms[i] for i in free)
    is_uniform = typed == case.lower(typed) or (
        overwrite is not False and typed == case.upper(typed)
    )
    if text.options.case and (is_uniform or overwrite is True):
        is_sure = prediction.shape_probs[:, UPPER:].sum(axis=1) > SURE
        guesses = {i: prediction.forms[i] for i in np.flatnonzero(is_sure).tolist()}
        cased = case_name(text.words, edits.gaps(), _load(), case, guesses)
        for start, hinted in text.hints:  # a field has no context to tell against one
            cased[start : start + len(hinted)] = hinted
        for i in free:
            forms[i] = cased[i]
    for i, form in text.terms.items():
        forms[i], fixed[i] = form, True
    return replace(edits, cased=edits.with_forms(forms), recased=text.options.case, fixed=fixed)


@cache
def _load() -> NameTable:
    return NameTable(**json.loads(PATH.read_bytes()))
