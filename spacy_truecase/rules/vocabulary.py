"""A model that `finetune` saved knows how its corpus writes some words and phrases."""

import numpy as np

from .state import MARKED, Stages, State, Text


def apply(text: Text, state: State) -> Stages:
    vocabulary, lower_starts = text.model.vocabulary, text.model.lower_starts
    if not (vocabulary or lower_starts) or not text.options.case:
        return
    yield MARKED
    for start, forms in vocabulary.find(text.words, text.gaps):
        for i, form in enumerate(forms, start):
            state.propose(i, form)
            if text.edits.fixed[i] and state.forms[i] == text.words[i]:  # such as a file's name
                state.force(i, form)
    state.keep_case(i for i in np.flatnonzero(text.opens).tolist() if text.words[i] in lower_starts)
