"""A frozen linear layer whose products run in int8 on ONNX Runtime, forwards and backwards.

Each row has its own scale, as in SwitchBack (Wortsman et al. 2023). Torch's own int8 product is
slower than float32 on a processor without VNNI.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..layers.graph import Graph, open_session
from .calibration import Balance, Layer


class Int8Linear:
    """A layer, with the balance that suits its inputs."""

    def __init__(self, layer: Layer, balance: Balance) -> None:
        W, b = balance.fold(layer)
        graph = Graph()
        x = graph.op("Mul", graph.op("Sub", graph.input("x"), balance.centre), balance.gain)
        self.forward = open_session(
            graph.to_bytes(graph.op("Add", graph.int8_product(x, W.T), b)), arena=False
        )
        # An output with large weights would take up the range of every column.
        sizes = np.sqrt(np.square(layer[0]).mean(axis=1)) + 1e-9
        graph = Graph()
        d_y = graph.op("Mul", graph.input("x"), sizes)
        d_x = graph.int8_product(d_y, layer[0] / sizes[:, None])
        self.backward = open_session(graph.to_bytes(d_x), arena=False)

    def __call__(self, x: Tensor) -> Tensor:
        return _Product.apply(x, self)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, layer: Int8Linear) -> Tensor:
        ctx.layer = layer
        return _run(layer.forward, x)

    @staticmethod
    def backward(ctx: Any, *d_outputs: Tensor) -> tuple[Tensor, None]:
        return _run(ctx.layer.backward, d_outputs[0]), None


def _run(session: Any, x: Tensor) -> Tensor:
    return torch.from_numpy(session.run(None, {"x": x.detach().contiguous().numpy()})[0])
