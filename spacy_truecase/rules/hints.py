"""A hint makes a spelling likelier, and the context still decides."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text.case import LOWER, TITLE
from .state import MARKED, Stages, State, Text

# A hint multiplies the odds of its spelling by this. It was chosen on development text.
STRENGTH = 50.0


def apply(text: Text, state: State) -> Stages:
    """Give each hinted phrase its spelling, unless the model is too sure of another."""
    if not text.hints:
        return
    yield MARKED
    for start, hinted in text.hints.find(text.words, text.edits.gaps(marks=False)):
        changed = {i: form for i, form in enumerate(hinted, start) if form != state.form(i)}
        chances = [
            _chance(text.prediction.shape_probs[i], text.case.shape(form), text.opens[i])
            for i, form in changed.items()
        ]
        clipped = np.clip(chances or [0.0], 1e-6, 1 - 1e-6)
        if (odds := STRENGTH * np.exp(np.log(clipped / (1 - clipped)).mean())) > 1:
            for i, form in changed.items():
                state.propose(i, form, odds / (1 + odds))


def _chance(shape_probs: NDArray[Any], shape: int, opens: bool) -> float:
    """Return the model's probability that the word is of the hinted kind: a name, or no name."""
    if shape == LOWER:
        return float(shape_probs[LOWER])
    # Any capital shows a name, but for the one that every sentence opens with.
    return float(shape_probs[TITLE + 1 if opens and shape > TITLE else TITLE :].sum())
