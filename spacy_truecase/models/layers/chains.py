"""A model keeps the transitions of its chains of labels among its parameters."""

import numpy as np

from ..contract import Array, RestorerModel, Scores


def new_transitions(model: RestorerModel) -> dict[str, Array]:
    return {f"{name}_crf": np.zeros((size, size)) for name, size in model.chains.items()}


def with_transitions(model: RestorerModel, emissions: Array) -> Scores:
    return Scores(emissions, [model.get_param(f"{name}_crf") for name in model.chains])


def backprop_transitions(model: RestorerModel, gradient: Scores) -> None:
    for name, own in zip(model.chains, gradient.transitions, strict=True):
        model.inc_grad(f"{name}_crf", own)
