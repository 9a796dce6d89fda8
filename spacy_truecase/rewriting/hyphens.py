"""`hyphens`: join the words that a model labels so, as in "a well-known singer"."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..text.arrays import Floats

_LEAST = 0.25  # a hyphen's probability. It was chosen on development text.


def find_hyphens(probs: Floats, gaps: Sequence[str], added: Sequence[str]) -> Iterator[int]:
    """Yield each word after which a hyphen takes the place of a plain space."""
    for i in np.flatnonzero(probs[:-1] > _LEAST).tolist():
        if gaps[i + 1] == " " and not added[i]:
            yield i
