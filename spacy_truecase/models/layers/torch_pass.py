"""Get gradients from torch for parameters that thinc owns. Only training imports this."""

from collections.abc import Callable, Mapping

import numpy as np
import torch
from thinc.util import get_array_module
from torch import Tensor
from torch.nn import functional

from ...text.arrays import Array
from .lstm import lstm_layers
from .padding import Padding

GetGradients = Callable[[Array], dict[str, Array]]


class TorchPass:
    """One forward pass, on the device of the parameters.

    leaves: the parameters as tensors, which share their memory.
    params: the same, in the precision of the pass.
    training: whether gradients are wanted. If not, torch records nothing.
    """

    def __init__(self, params: Mapping[str, Array], *, bfloat16: bool, training: bool) -> None:
        self.xp = get_array_module(next(iter(params.values())))
        self.training = training
        self.leaves = {
            name: torch.from_dlpack(p).requires_grad_(training) for name, p in params.items()
        }
        first = next(iter(self.leaves.values()))
        self.device, self.dtype = first.device, torch.bfloat16 if bfloat16 else first.dtype
        self.params = {name: leaf.to(self.dtype) for name, leaf in self.leaves.items()}

    def tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(np.array(array)).to(self.device)

    def take(self, rows: Tensor, index: Array) -> Tensor:
        return rows.index_select(0, self.tensor(index.ravel()).long()).view(*index.shape, -1)

    def bilstm(
        self,
        x: Tensor,
        padding: Padding,
        *,
        after_layer: Callable[[Tensor], Tensor] = lambda x: x,
        weight_drop: float = 0.0,
    ) -> Tensor:
        """Run the BiLSTM. `weight_drop` is dropout on recurrent weights (Merity et al. 2018)."""
        directions = (
            (padding.forward, padding.from_forward),
            (padding.backward, padding.from_backward),
        )
        for W, U, b in lstm_layers(self.params):
            U = functional.dropout(U, weight_drop, self.training)
            # Packed sequences would do the same, but miss the fused kernels on a CPU.
            states = [
                self.take(
                    _lstm(self.take(x, to_grid), W[i], U[i], b[i], self.training).flatten(0, 1),
                    from_grid,
                )
                for i, (to_grid, from_grid) in enumerate(directions)
            ]
            x = after_layer(torch.cat(states, 1))
        return x

    def output(self, hidden: Tensor) -> tuple[Array, GetGradients]:
        """Return the scores, and a function from their gradient to the parameters'."""
        W, b = self.leaves["output_W"], self.leaves["output_b"]
        scores = hidden.to(W.dtype) @ W + b

        def backprop(d_scores: Array) -> dict[str, Array]:
            scores.backward(torch.from_dlpack(d_scores))
            return {
                name: self.xp.from_dlpack(leaf.grad.contiguous())
                for name, leaf in self.leaves.items()
                if leaf.grad is not None
            }

        return self.xp.from_dlpack(scores.detach()), backprop


def _lstm(x: Tensor, W: Tensor, U: Tensor, b: Tensor, training: bool) -> Tensor:
    """Call the kernel behind `torch.nn.LSTM`."""
    zeros = x.new_zeros(1, x.shape[1], len(U))
    parts = [W.T, U.T, b, torch.zeros_like(b)]
    # cuDNN wants them in one block of memory, in this order, and else warns and copies them.
    block = torch.cat([part.flatten() for part in parts]).split([part.numel() for part in parts])
    weights = [flat.view(part.shape) for flat, part in zip(block, parts, strict=True)]
    return torch.lstm(x, (zeros, zeros), weights, True, 1, 0.0, training, False, False)[0]
