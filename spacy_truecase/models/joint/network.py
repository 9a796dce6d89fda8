"""Make the joint network's parameters, and run its forward pass on the CPU.

    word   = W [mean of piece embeddings; max over a character convolution]
    x      = layer_norm(word + W features)
    h      = BiLSTM(x)
    scores = W relu(W [x_t; h_t] + W h_(t+1))

`network_torch` computes the same for training. Weights are (in, out).
"""

from collections.abc import Callable, Mapping

import numpy as np

from ...text.arrays import Floats
from ..layers.graph import Graph, Session, add_layout, run_sequences
from ..layers.lstm import bilstm, new_lstm_params, new_weights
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


def add_network(graph: Graph, params: Mapping[str, Floats], *, int8: bool) -> str:
    """Make the network for `forward`. The piece embeddings are many, and stay outside it."""
    add_layout(graph)
    op = graph.op
    windows = op("Gather", params["chars"], graph.input("windows", "int32"))
    windows = op("Reshape", windows, np.array([0, 0, -1], "int64"))
    chars = op("ReduceMax", op("MatMul", windows, params["conv_W"]), axes=[1], keepdims=0)
    inputs = op("Concat", graph.input("pieces"), chars, graph.input("features"), axis=1)
    x = op("Gemm", inputs, np.vstack([params["word_W"], params["features_W"]]), params["input_b"])
    x = op("LayerNormalization", x, np.ones_like(params["input_b"]))
    h = bilstm(graph, params, x, int8=int8)
    inputs = op("Concat", x, h, op("Gather", h, "following"), axis=1)
    W = np.vstack([params["hidden_W"], params["next_W"]])
    hidden = op("Relu", op("Gemm", inputs, W, params["hidden_b"]))
    return op("Gemm", hidden, params["output_W"], params["output_b"])


def forward(
    session: Session, param: Callable[[str], Floats], batch: WordBatch, *, int8: bool
) -> Floats:
    """Return a row of label scores for each word."""
    present = batch.pieces >= 0
    rows = np.zeros((*present.shape, param("pieces").shape[1]), "float32")
    rows[present] = param("pieces")[batch.pieces[present]]  # most is padding, and casts are slow
    pieces = (piece_weights(batch)[:, None] @ rows)[:, 0]
    size = len(param("conv_W")) // param("chars").shape[1]
    windows = np.arange(batch.chars.shape[1] - size + 1)[:, None] + np.arange(size)
    inputs = {
        "pieces": pieces[batch.types],
        "windows": batch.chars.take(windows, axis=1)[batch.types],
        "features": batch.features,
    }
    return run_sequences(session, inputs, batch.lengths.tolist(), one_by_one=int8)
