"""With `rewrite="hyphens"`, a hyphen takes the place of each space that the model labels so."""

import numpy as np

from ..text.marks import HYPHEN
from ..text.timing import find_breaks
from .constraints import MARKED, Constraints, Stages, Text

_LEAST = 0.35  # a hyphen's probability. It was chosen on development text.


def apply(text: Text, says: Constraints) -> Stages:
    if "hyphens" not in text.options.rewrite:
        return
    yield MARKED
    edits, context = text.edits, text.context
    breaks = set(find_breaks(context.timings))
    probs = text.prediction.flags[:, text.model.scheme.flags.index(HYPHEN)]
    for i in np.flatnonzero(probs[:-1] > _LEAST).tolist():
        start, end = int(edits.ends[i]), int(edits.starts[i + 1])
        is_plain = edits.source[start:end] == text.gaps[i + 1] == " " and not says.after[i]
        is_cut = start < context.given or start in context.cuts or end in breaks
        is_kept = says.fixed[i] or says.fixed[i + 1] or text.opens[i + 1] or i + 1 in says.breaks
        if is_plain and not (is_cut or is_kept):
            says.replaced.append((start, end, "-"))
