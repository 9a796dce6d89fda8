"""What a model says of a text, and what the rules may know of the model."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .case import LOWER, TITLE
from .marks import MarkScheme
from .terms import Terms


class ModelFacts(Protocol):
    """The part of a model that is no weights."""

    lang: str
    scripts: list[str]
    scheme: MarkScheme
    vocabulary: Terms
    lower_starts: set[str]

    def case_counts(self, word: str) -> NDArray[Any]: ...

    @property
    def pause_network(self) -> str: ...


def is_ordinary(model: ModelFacts, word: str) -> bool:
    """Say whether a model knows a word as a common one, and no name."""
    counts = model.case_counts(word)  # they stop at 255
    return model.scheme.is_starter(word) or bool(counts[LOWER] >= max(200, counts[TITLE]))


class Prediction(NamedTuple):
    """What a model alone says of some words. Each field has an item for each.

    A form is the case that a word has inside a sentence. The capital that opens one follows from
    the marks, outside the model, so the two cannot disagree.
    """

    forms: list[str]
    form_probs: NDArray[Any]  # two columns: of the form, and of the form once it opens a sentence
    shape_probs: NDArray[Any]  # a column for each of `SHAPES`
    mark_probs: NDArray[Any]  # a column for each of `scheme.labels`
    path_scores: NDArray[Any]  # of the best sequence with each label, for a model that chooses so
    leading: NDArray[Any]  # a column for the probability of none, and of each of `scheme.leading`
    apostrophes: NDArray[Any]  # the same for `scheme.apostrophes`
    flags: NDArray[Any]  # a column for the probability of each of `scheme.flags`

    def cut(self, words: slice) -> "Prediction":
        return Prediction._make(part[words] for part in self)

    def split(self, lengths: Iterable[int]) -> list["Prediction"]:
        """Cut the prediction for passages end to end into one for each."""
        return [self.cut(slice(*bounds)) for bounds in pairwise(accumulate(lengths, initial=0))]


def join(parts: Sequence[Prediction]) -> Prediction:
    """Put predictions end to end."""
    if len(parts) == 1:
        return parts[0]
    forms, *arrays = zip(*parts, strict=True)
    return Prediction([form for part in forms for form in part], *map(np.concatenate, arrays))
