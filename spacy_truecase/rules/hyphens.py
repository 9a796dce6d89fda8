"""With `rewrite="hyphens"`, a hyphen takes the place of each space that the model labels so."""

from itertools import pairwise

from ..rewriting.hyphens import find_hyphens
from ..text.marks import HYPHEN
from .constraints import MARKED, Constraints, Stages, Text


def apply(text: Text, says: Constraints) -> Stages:
    if "hyphens" not in text.options.rewrite:
        return
    yield MARKED
    edits, context = text.edits, text.context
    turns = {b.first for a, b in pairwise(context.timings) if a.timing.speaker != b.timing.speaker}
    probs = text.prediction.flags[:, text.model.scheme.flags.index(HYPHEN)]
    for i in find_hyphens(probs, text.gaps, says.after):
        start, end = int(edits.ends[i]), int(edits.starts[i + 1])
        is_cut = start < context.given or start in context.cuts or end in turns
        is_kept = says.fixed[i] or says.fixed[i + 1] or text.opens[i + 1] or i + 1 in says.breaks
        if edits.source[start:end] == " " and not (is_cut or is_kept):
            says.replaced.append((start, end, "-"))
