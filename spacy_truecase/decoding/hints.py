"""A hint makes a spelling likelier, and the context still decides."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text.case import LOWER, TITLE, CaseMap
from .predictions import Prediction

# A hint multiplies the odds of its spelling by this. It was chosen on development text.
STRENGTH = 50.0


def follow_hints(
    prediction: Prediction,
    hints: Sequence[tuple[int, list[str]]],
    opens: NDArray[Any],
    case: CaseMap,
) -> Prediction:
    """Give each hinted phrase its spelling, unless the model is too sure of another.

    hints: The index at which each phrase starts, and its forms.
    opens: Whether each word starts a sentence.
    """
    if not hints:
        return prediction
    forms, form_probs = list(prediction.forms), prediction.form_probs.copy()
    for start, hinted in hints:
        changed = {i: form for i, form in enumerate(hinted, start) if form != forms[i]}
        chances = [
            _chance(prediction.shape_probs[i], case.shape(form), opens[i])
            for i, form in changed.items()
        ]
        clipped = np.clip(chances or [0.0], 1e-6, 1 - 1e-6)
        odds = STRENGTH * np.exp(np.log(clipped / (1 - clipped)).mean())
        for i, form in changed.items() if odds > 1 else ():
            forms[i], form_probs[i] = form, odds / (1 + odds)
    return prediction._replace(forms=forms, form_probs=form_probs)


def _chance(shape_probs: NDArray[Any], shape: int, opens: bool) -> float:
    """Return the model's probability that the word is of the hinted kind: a name, or no name."""
    if shape == LOWER:
        return float(shape_probs[LOWER])
    # Any capital shows a name, but for the one that every sentence opens with.
    return float(shape_probs[TITLE + 1 if opens and shape > TITLE else TITLE :].sum())
