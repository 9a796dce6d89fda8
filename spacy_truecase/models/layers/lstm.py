"""Make a stacked BiLSTM for scoring. `TorchPass.bilstm` computes the same for training."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...text.arrays import Floats
from .graph import RUNTIME_DOMAIN, Graph, Value, quantize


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


def bilstm(graph: Graph, params: Mapping[str, Floats], x: str, *, int8: bool = False) -> str:
    """Add the layers to a graph. They take and give a row for each item.

    In int8, all the sequences of a run share a scale, and so affect each other's results.
    """
    grid = graph.op("Gather", x, "forward")
    for layer in lstm_layers(params):
        W, U, b = map(_in_onnx_order, layer)
        b = np.pad(b, ((0, 0), (0, b.shape[1])))  # ONNX has a second bias
        options = {"hidden_size": U.shape[1], "direction": "bidirectional"}
        if int8:
            (W, *W_scale), (U, *U_scale) = quantize(W), quantize(U)
            inputs: list[Value] = [grid, W, U, b, "lengths", "", "", "", *W_scale, *U_scale]
            grid = graph.op("DynamicQuantizeLSTM", *inputs, domain=RUNTIME_DOMAIN, **options)
        else:
            grid = graph.op("LSTM", grid, W.mT, U.mT, b, "lengths", **options)
        # From (time, direction, batch, width) to (time, batch, both directions).
        grid = graph.op("Transpose", grid, perm=[0, 2, 1, 3])
        grid = graph.op("Reshape", grid, np.array([0, 0, -1], "int64"))
    return graph.op("Gather", graph.op("Flatten", grid, axis=2), "from_forward")


def _in_onnx_order(weights: Floats) -> Floats:
    i, f, g, o = np.split(weights, 4, axis=-1)
    return np.concatenate([i, o, f, g], axis=-1)
