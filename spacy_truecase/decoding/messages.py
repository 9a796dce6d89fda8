"""Lean to a stop in a short message, where two sentences joined by a comma read worst."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..text.gaps import read_gap
from ..text.marks import MarkScheme
from ..text.passages import Passage
from .predictions import Prediction, likeliest_marks

BIAS = "message"  # its key in a model's `bias`
_SHORT, _LONG = 20, 40  # words; between the two, the bias fades to nothing


def part_messages(
    prediction: Prediction,
    passages: Sequence[Passage],
    scheme: MarkScheme,
    bias: Mapping[str, float],
) -> Prediction:
    """Return the prediction with its marks chosen again, and its probabilities as they were."""
    if not bias.get(BIAS) or not any(shares := list(map(_share_of_bias, passages))):
        return prediction
    extra = bias[BIAS] * np.repeat(shares, [len(passage.words) for passage in passages])
    is_stop = [label.is_stop for label in scheme.labels]
    marks = likeliest_marks(prediction.mark_probs * np.exp(np.outer(extra, is_stop)), scheme, bias)
    return prediction._replace(marks=np.where(extra, marks, prediction.marks))


def _share_of_bias(passage: Passage) -> float:
    """A message is a whole paragraph. One whose writer typed a stop inside it needs no help."""
    if len(passage.words) >= _LONG:
        return 0.0
    first, *inner, last = (read_gap(gap) for gap in passage.gaps)
    if not (first.breaks_paragraph and last.breaks_paragraph):
        return 0.0
    if any(gap.has_stop for gap in inner):
        return 0.0
    return min((_LONG - len(passage.words)) / (_LONG - _SHORT), 1.0)
