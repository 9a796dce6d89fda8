"""Mix an adapter's scores with those of a small model that has read far more text.

The encoder knows grammar, and the small model knows how each name is cased. The mix is a product of
experts (Hinton 2002): a weighted sum of the two models' scores.
"""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple, Self

import numpy as np
from thinc.api import to_numpy

from ...text.passages import Passage
from ..contract import RestorerModel, Scores
from ..pretrained import load_bundled
from ..storage import model_from_bytes, model_to_bytes


class Ensemble(NamedTuple):
    """An adapter's second model, which has transitions, and its share of each chain's scores."""

    model: RestorerModel
    shares: Mapping[str, float]

    def mix(self, base: Scores, model: RestorerModel, passages: list[Passage]) -> Scores:
        """Return the scores of `model`, with the second model's added."""
        scores = self.model.score(passages)
        names, sizes = list(self.model.chains), self.model.chains.values()
        firsts = dict(zip(names, accumulate(sizes, initial=0), strict=False))
        shares: list[float] = []
        columns: list[int] = []
        transitions = []
        for name, nearest in self._match_labels(model).items():
            if name not in names:  # a chain that only the adapter has learned
                shares, columns = shares + [0.0] * len(nearest), columns + [0] * len(nearest)
                transitions.append(np.zeros((len(nearest), len(nearest)), "float32"))
                continue
            share = self.shares.get(name, 0.0)
            moves = to_numpy(scores.transitions[names.index(name)])
            shares += [share] * len(nearest)
            columns += [firsts[name] + i for i in nearest]
            transitions.append(share * moves[np.ix_(nearest, nearest)])
        weights = np.array(shares, "float32")
        theirs = to_numpy(scores.emissions)[:, columns]
        return Scores((1 - weights) * to_numpy(base.emissions) + weights * theirs, transitions)

    def _match_labels(self, model: RestorerModel) -> dict[str, list[int]]:
        """Find its label for each of the adapter's, which may have learned more marks."""
        nearest = {name: list(range(size)) for name, size in model.chains.items()}
        nearest["case"] = list(map(self.model.shapes.index, model.shapes))
        nearest["mark"] = self.model.scheme.nearest_indices(model.scheme)
        return nearest

    def to_dict(self) -> dict[str, Any]:
        return {"shares": self.shares, "model": model_to_bytes(self.model)}

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        if isinstance(model := saved["model"], str):  # only the wheel's own files name theirs
            return cls(load_bundled(model), saved["shares"])
        return cls(model_from_bytes(model, origin="Its second model"), saved["shares"])
