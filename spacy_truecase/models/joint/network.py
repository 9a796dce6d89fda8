"""Make the joint network's parameters, and run its forward pass in NumPy.

    word   = W [mean of piece embeddings; max over a character convolution]
    x      = layer_norm(word + W features)
    h      = BiLSTM(x)
    scores = W relu(W [x_t; h_t] + W h_(t+1))

`network_torch` computes the same for training. Weights are (in, out).
"""

from collections.abc import Mapping

import numpy as np

from ..layers.lstm import Floats, bilstm, new_lstm_params, new_weights, project
from ..layers.padding import Padding
from .features import Featurizer, WordBatch

CHAR_WIDTH = 16
CHAR_WINDOW = 4


def new_params(
    featurizer: Featurizer,
    *,
    embed_width: int,
    char_filters: int,
    width: int,
    depth: int,
    n_outputs: int,
) -> dict[str, Floats]:
    """Make every parameter but the piece embeddings and the CRFs' transitions."""
    params = {
        "chars": np.random.normal(0, 1, (featurizer.features.n_char_ids, CHAR_WIDTH)),
        "conv_W": new_weights(CHAR_WINDOW * CHAR_WIDTH, char_filters, gain=0.5),
        "word_W": new_weights(embed_width + char_filters, width),
        "features_W": new_weights(featurizer.n_features, width, gain=2),
        "input_b": np.zeros(width),
        "hidden_W": new_weights(3 * width, width),
        "next_W": new_weights(2 * width, width),
        "hidden_b": np.zeros(width),
        "output_W": new_weights(width, n_outputs, gain=0.1),
        "output_b": np.zeros(n_outputs),
        **new_lstm_params(width, width, depth),
    }
    return {name: value.astype("float32") for name, value in params.items()}


def piece_weights(batch: WordBatch) -> Floats:
    """Return each piece's share of its word."""
    present = batch.pieces >= 0
    return present / present.sum(axis=1, keepdims=True, dtype="float32")


def forward(params: Mapping[str, Floats], batch: WordBatch, padding: Padding) -> Floats:
    """Return a row of label scores for each word."""
    pieces = (piece_weights(batch)[:, None] @ params["pieces"][batch.pieces])[:, 0]
    size = len(params["conv_W"]) // params["chars"].shape[1]
    ids = np.lib.stride_tricks.sliding_window_view(batch.chars, size, axis=1)
    windows = params["chars"].take(ids, axis=0).reshape(-1, len(params["conv_W"]))
    chars = (windows @ params["conv_W"]).reshape(len(pieces), -1, params["conv_W"].shape[1])
    words = np.concatenate([pieces, chars.max(axis=1)], axis=1) @ params["word_W"]
    x = words[batch.types] + batch.features @ params["features_W"] + params["input_b"]
    x -= x.mean(axis=1, keepdims=True)
    x /= np.sqrt((x * x).mean(axis=1, keepdims=True) + 1e-5)
    h = bilstm(params, x, padding)
    hidden = project(np.concatenate([x, h], axis=1), params["hidden_W"]) + params["hidden_b"]
    hidden += project(h, params["next_W"])[padding.following]
    return np.maximum(hidden, 0) @ params["output_W"] + params["output_b"]
