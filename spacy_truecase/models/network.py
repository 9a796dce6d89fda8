"""The joint network's parameters, and its forward pass on NumPy.

    word   = W [mean of piece embeddings; max over a character convolution]
    x      = layer_norm(word + W features)
    h      = BiLSTM(x)
    scores = W relu(W [x_t; h_t] + W h_(t+1))

`network_torch` computes the same for training. Weights are (in, out).
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .features import N_CHAR_IDS, N_FEATURES, Batch, Padding

Floats = NDArray[Any]
CHAR_WIDTH = 16
CHAR_WINDOW = 4


def new_params(
    *, embed_width: int, char_filters: int, width: int, depth: int, n_outputs: int
) -> dict[str, Floats]:
    """Every parameter but the piece embeddings and the CRFs' transitions."""

    def weights(*shape: int, gain: float = 1.0) -> Floats:
        return np.random.normal(0, gain / np.sqrt(shape[-2]), shape)

    params = {
        "chars": np.random.normal(0, 1, (N_CHAR_IDS, CHAR_WIDTH)),
        "conv_W": weights(CHAR_WINDOW * CHAR_WIDTH, char_filters, gain=0.5),
        "word_W": weights(embed_width + char_filters, width),
        "features_W": weights(N_FEATURES, width, gain=2),
        "input_b": np.zeros(width),
        "hidden_W": weights(3 * width, width),
        "next_W": weights(2 * width, width),
        "hidden_b": np.zeros(width),
        "output_W": weights(width, n_outputs, gain=0.1),
        "output_b": np.zeros(n_outputs),
    }
    for layer in range(depth):  # each holds both directions, with gates in the order i, f, g, o
        params[f"lstm{layer}_W"] = weights(2, 2 * width if layer else width, 4 * width)
        params[f"lstm{layer}_U"] = weights(2, width, 4 * width, gain=0.5)
        params[f"lstm{layer}_b"] = np.zeros((2, 4 * width))
    return {name: value.astype("float32") for name, value in params.items()}


def count_layers(params: Mapping[str, Any]) -> int:
    return sum(name.endswith("_U") for name in params)


def char_windows(batch: Batch) -> NDArray[np.int32]:
    """(types, positions, CHAR_WINDOW)"""
    return np.lib.stride_tricks.sliding_window_view(batch.chars, CHAR_WINDOW, axis=1)


def piece_weights(batch: Batch) -> Floats:
    """(types, MAX_PIECES): each piece's share of its word."""
    present = batch.pieces >= 0
    return present / present.sum(axis=1, keepdims=True, dtype="float32")


def forward(params: Mapping[str, Floats], batch: Batch, padding: Padding) -> Floats:
    """A row of label scores for each word."""
    pieces = (piece_weights(batch)[:, None] @ params["pieces"][batch.pieces])[:, 0]
    windows = params["chars"].take(char_windows(batch), axis=0).reshape(-1, len(params["conv_W"]))
    chars = (windows @ params["conv_W"]).reshape(len(pieces), -1, params["conv_W"].shape[1])
    words = np.concatenate([pieces, chars.max(axis=1)], axis=1) @ params["word_W"]
    x = words[batch.types] + batch.features @ params["features_W"] + params["input_b"]
    x -= x.mean(axis=1, keepdims=True)
    x /= np.sqrt((x * x).mean(axis=1, keepdims=True) + 1e-5)
    h = x
    for layer in range(count_layers(params)):
        W, U, b = (params[f"lstm{layer}_{part}"] for part in "WUb")
        h = _bilstm(h, W, U, b, padding)
    hidden = np.concatenate([x, h], axis=1) @ params["hidden_W"] + params["hidden_b"]
    hidden += (h @ params["next_W"])[padding.following]
    return np.maximum(hidden, 0) @ params["output_W"] + params["output_b"]


def _bilstm(x: Floats, W: Floats, U: Floats, b: Floats, padding: Padding) -> Floats:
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
