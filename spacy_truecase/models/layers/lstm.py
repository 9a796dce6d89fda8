"""Run a stacked BiLSTM in NumPy. `TorchPass.bilstm` computes the same for training."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .padding import Padding

Floats = NDArray[Any]
# OpenBLAS copies a large matrix before each product, which for a few rows takes about as long as
# the sums. It multiplies a strip of this many columns in place.
_STRIP = 64


def new_weights(*shape: int, gain: float = 1.0) -> Floats:
    """Make random matrices, as (in, out), that keep the scale of their input."""
    return np.random.normal(0, gain / np.sqrt(shape[-2]), shape)


def new_lstm_params(n_inputs: int, width: int, depth: int) -> dict[str, Floats]:
    """Make the parameters. Each holds both directions, with gates in the order i, f, g, o."""
    params = {}
    for layer in range(depth):
        params[f"lstm{layer}_W"] = new_weights(2, 2 * width if layer else n_inputs, 4 * width)
        params[f"lstm{layer}_U"] = new_weights(2, width, 4 * width, gain=0.5)
        params[f"lstm{layer}_b"] = np.zeros((2, 4 * width))
    return params


def lstm_layers(params: Mapping[str, Any]) -> list[list[Any]]:
    """Return the input weights, recurrent weights and biases of each layer."""
    depth = sum(name.endswith("_U") for name in params)
    return [[params[f"lstm{layer}_{part}"] for part in "WUb"] for layer in range(depth)]


def project(x: Floats, W: Floats) -> Floats:
    """Return x @ W."""
    if len(x) > 40 or W.shape[-1] % _STRIP:
        return x @ W
    result = np.empty((*W.shape[:-2], len(x), W.shape[-1]), W.dtype)
    np.matmul(x, _strips(W), out=_strips(result))
    return result


def _strips(array: Floats) -> Floats:
    """Return a view of (..., rows, columns) as (..., strips, rows, _STRIP)."""
    return array.reshape(*array.shape[:-1], -1, _STRIP).swapaxes(-2, -3)


def bilstm(params: Mapping[str, Floats], x: Floats, padding: Padding) -> Floats:
    for W, U, b in lstm_layers(params):
        x = _layer(x, W, U, b, padding)
    return x


def _layer(x: Floats, W: Floats, U: Floats, b: Floats, padding: Padding) -> Floats:
    """Both directions step together. Each meets its padding last, where it can do no harm."""
    width = U.shape[1]
    inputs = project(x, W)
    inputs += b[:, None]
    inputs = inputs.reshape(2 * len(x), -1)
    rows = np.stack([padding.forward, padding.backward + len(x)], axis=1)
    states = np.empty((len(rows), 2, rows.shape[2], width), x.dtype)
    cell, previous = np.zeros_like(states[0]), None
    gates = np.zeros((*cell.shape[:2], 4 * width), x.dtype)
    # Gate by gate in memory, since NumPy is slow to start on a strided array.
    by_gate = gates.reshape(*cell.shape[:2], 4, width).transpose(2, 0, 1, 3)
    enter, forget, candidate, emit = active = np.empty(by_gate.shape, x.dtype)
    # sigmoid(z) = (tanh(z / 2) + 1) / 2, so one tanh serves all four gates.
    # NumPy is also slow to start a broadcast, but a batch's full array would crowd the cache.
    is_batch = rows.shape[2] >= 8
    scale = np.full((4, 1, 1, 1) if is_batch else active.shape, 0.5, x.dtype)
    scale[2] = 1
    shift = 1 - scale
    if is_batch and U.shape[-1] % _STRIP == 0:
        U, product = _strips(U).copy(), _strips(gates)
    else:
        U, product = U[:, None], gates[:, None]
    for state, step_rows in zip(states, rows, strict=True):
        if previous is not None:
            np.matmul(previous[:, None], U, product)
        gates += inputs.take(step_rows, 0)
        np.multiply(by_gate, scale, active)
        np.tanh(active, active)
        active *= scale
        active += shift
        cell *= forget
        enter *= candidate
        cell += enter
        np.tanh(cell, state)
        state *= emit
        previous = state
    n = rows.shape[2]
    cells = np.stack([padding.from_forward, padding.from_backward], axis=1)
    return states[cells // n, [0, 1], cells % n].reshape(len(x), -1)
