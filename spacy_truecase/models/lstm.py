"""A stacked BiLSTM on NumPy. `autograd.Tape.bilstm` computes the same for training."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .padding import Padding

Floats = NDArray[Any]


def new_weights(*shape: int, gain: float = 1.0) -> Floats:
    """Random matrices, as (in, out), that keep the scale of their input."""
    return np.random.normal(0, gain / np.sqrt(shape[-2]), shape)


def new_lstm_params(n_inputs: int, width: int, depth: int) -> dict[str, Floats]:
    """Each holds both directions, with gates in the order i, f, g, o."""
    params = {}
    for layer in range(depth):
        params[f"lstm{layer}_W"] = new_weights(2, 2 * width if layer else n_inputs, 4 * width)
        params[f"lstm{layer}_U"] = new_weights(2, width, 4 * width, gain=0.5)
        params[f"lstm{layer}_b"] = np.zeros((2, 4 * width))
    return params


def lstm_layers(params: Mapping[str, Any]) -> list[list[Any]]:
    """The input weights, recurrent weights and biases of each layer."""
    depth = sum(name.endswith("_U") for name in params)
    return [[params[f"lstm{layer}_{part}"] for part in "WUb"] for layer in range(depth)]


def bilstm(params: Mapping[str, Floats], x: Floats, padding: Padding) -> Floats:
    for W, U, b in lstm_layers(params):
        x = _layer(x, W, U, b, padding)
    return x


def _layer(x: Floats, W: Floats, U: Floats, b: Floats, padding: Padding) -> Floats:
    """Both directions step together. Each meets its padding last, where it can do no harm."""
    width = U.shape[1]
    inputs = x @ W
    inputs += b[:, None]
    inputs = inputs.reshape(2 * len(x), -1)
    rows = np.stack([padding.forward, padding.backward + len(x)], axis=1)
    states = np.empty((2, *padding.mask.shape, width), x.dtype)
    cell = np.zeros_like(states[:, 0])
    gates = np.zeros((*cell.shape[:2], 4 * width), x.dtype)
    enter, forget, candidate, emit = (gates[..., i * width : (i + 1) * width] for i in range(4))
    # sigmoid(z) = (tanh(z / 2) + 1) / 2, so one tanh serves all four gates.
    scale = np.full_like(gates, 0.5)
    scale[..., 2 * width : 3 * width] = 1
    shift = 1 - scale
    for t, step_rows in enumerate(rows):
        if t:
            np.matmul(states[:, t - 1], U, out=gates)
        gates += inputs.take(step_rows, axis=0)
        gates *= scale
        np.tanh(gates, out=gates)
        gates *= scale
        gates += shift
        cell *= forget
        cell += enter * candidate
        np.multiply(emit, np.tanh(cell), out=states[:, t])
    ahead, behind = states.reshape(2, -1, width)
    return np.concatenate([ahead[padding.from_forward], behind[padding.from_backward]], axis=1)
