"""Make the character network's parameters, and run its forward pass on the CPU.

    x      = dropout(embed(characters))
    scores = W BiLSTM(relu(conv(x)))

`network_torch` computes the same for training.
"""

from collections.abc import Mapping

import numpy as np

from ...text.arrays import Floats
from ..layers.graph import Graph, Session, add_layout, run_sequences
from ..layers.lstm import bilstm, new_lstm_params, new_weights
from .alphabet import LetterBatch


def new_params(
    n_ids: int, *, embed_width: int, cnn: bool, filters: int, window: int, width: int, depth: int
) -> dict[str, Floats]:
    """Make every parameter but the CRF's transitions."""
    params = {"chars": np.random.normal(0, 1, (n_ids, embed_width))}
    if cnn:
        params["conv_W"] = new_weights(window * embed_width, filters, gain=2**0.5)
        params["conv_b"] = np.zeros(filters)
    params |= new_lstm_params(filters if cnn else embed_width, width, depth)
    return params | {"output_W": new_weights(2 * width, 2), "output_b": np.zeros(2)}


def add_network(graph: Graph, params: Mapping[str, Floats]) -> str:
    """Make the layers above the convolution, for `forward`."""
    add_layout(graph)
    h = bilstm(graph, params, graph.input("x"))
    return graph.op("Gemm", h, params["output_W"], params["output_b"])


def forward(session: Session, params: Mapping[str, Floats], batch: LetterBatch) -> Floats:
    """Return each character's scores for lower and upper case."""
    x = params["chars"][batch.ids]
    if "conv_W" in params:
        windows = np.pad(x, ((0, 1), (0, 0)))[batch.windows(len(params["conv_W"]) // x.shape[1])]
        x = np.maximum(windows.reshape(len(x), -1) @ params["conv_W"] + params["conv_b"], 0)
    return run_sequences(session, {"x": x}, batch.letters.lengths.tolist())
