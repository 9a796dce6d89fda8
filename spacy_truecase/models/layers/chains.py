"""A model keeps the transitions of its chains of labels among its parameters."""

from itertools import accumulate

import numpy as np

from ...text.arrays import Array
from ...text.marks import MarkScheme
from ..contract import RestorerModel, Scores
from .params import host_params, set_params


def new_transitions(model: RestorerModel) -> dict[str, Array]:
    return {f"{name}_crf": np.zeros((size, size)) for name, size in model.chains.items()}


def with_transitions(model: RestorerModel, emissions: Array) -> Scores:
    return Scores(emissions, [model.get_param(f"{name}_crf") for name in model.chains])


def backprop_transitions(model: RestorerModel, gradient: Scores) -> None:
    for name, d_transitions in zip(model.chains, gradient.transitions, strict=True):
        model.inc_grad(f"{name}_crf", d_transitions)


def add_labels(model: RestorerModel, scheme: MarkScheme, *, rarity: float = 4.0) -> None:
    """Give a trained model with an output layer a scheme that extends its own.

    A new mark starts as a rare copy of its nearest, so the model's choices stay much as they were.
    `rarity` is how much lower its score starts.
    """
    old, sizes = model.scheme, model.chains
    params = {name: value.copy() for name, value in host_params(model).items()}
    nearest = old.nearest_indices(scheme)
    first, last = sizes["case"], sizes["case"] + sizes["mark"]
    columns = [*range(first), *(first + i for i in nearest), *range(last, sum(sizes.values()))]
    model.scheme = scheme
    # Without the bias of its nearest, a new mark would lose to it even where it is the likelier.
    model.bias = {
        label.mark: model.bias[old.labels[i].mark]
        for label, i in zip(scheme.labels, nearest, strict=True)
        if label not in old.labels and old.labels[i].mark in model.bias
    } | model.bias
    extra = sum(model.chains.values()) - len(columns)
    W = np.pad(params["output_W"][:, columns], ((0, 0), (0, extra)))
    b = np.pad(params["output_b"][columns], (0, extra))
    b[first : first + len(nearest)] -= [
        rarity * (label not in old.labels) for label in scheme.labels
    ]
    firsts = list(accumulate(model.chains.values()))  # each chain's label for nothing comes first
    b[[i for i in range(len(columns), len(b)) if i not in firsts]] -= rarity
    if "mark_crf" in params:
        params["mark_crf"] = params["mark_crf"][np.ix_(nearest, nearest)]
        params = new_transitions(model) | params
    set_params(model, params | {"output_W": W, "output_b": b})
