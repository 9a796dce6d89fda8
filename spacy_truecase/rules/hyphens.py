"""With `rewrite="hyphens"`, a hyphen takes the place of each space that the model labels so."""

from itertools import groupby

import numpy as np

from ..text.arrays import Floats
from ..text.edits import Replacement
from ..text.marks import HYPHEN
from ..text.timing import find_breaks
from .state import MARKED, Stages, State, Text

_LEAST = 0.35  # a hyphen's probability. It was chosen on development text.
_POSSIBLE = 0.15


def apply(text: Text, state: State) -> Stages:
    if not text.options.asks_for("hyphens") or HYPHEN not in text.model.scheme.flags:
        return
    yield MARKED
    edits, context = text.edits, text.context
    breaks = set(find_breaks(context.timings))
    probs = text.prediction.flags[:, text.model.scheme.flags.index(HYPHEN)]
    probs = _as_compounds(probs[:-1], text.words)
    for i in np.flatnonzero(probs >= max(_LEAST, text.options.min_prob or 0.0)).tolist():
        start, end = int(edits.ends[i]), int(edits.starts[i + 1])
        is_plain = edits.source[start:end] == text.gaps[i + 1] == " " and not state.after[i]
        is_cut = start < context.given or start in context.cuts or end in breaks
        is_kept = state.fixed[i] or state.fixed[i + 1] or text.opens[i + 1] or i + 1 in state.breaks
        if is_plain and not (is_cut or is_kept):
            state.replaced.append(Replacement(start, end, "-", "hyphens", prob=float(probs[i])))


def _as_compounds(probs: Floats, words: list[str]) -> Floats:
    """Give the gaps of one compound one probability, so that it is joined whole or not at all."""
    probs = probs.copy()
    for i in range(len(words) - 2):
        if words[i] == words[i + 2]:  # year over year
            probs[i : i + 2] = probs[i : i + 2].mean()
    for is_compound, run in groupby(range(len(probs)), lambda i: probs[i] > _POSSIBLE):
        if is_compound:
            gaps = list(run)
            probs[gaps] = probs[gaps].mean()
    return probs
