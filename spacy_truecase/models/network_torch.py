"""The forward pass of `network` in torch, for its gradients. Only training imports this."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch
from thinc.util import get_array_module
from torch.nn import functional

from .features import Batch, Padding
from .network import char_windows, count_layers, piece_weights

Array = Any


def forward(
    params: Mapping[str, Array],
    batch: Batch,
    padding: Padding,
    *,
    dropout: float = 0.0,
    bfloat16: bool = False,
) -> tuple[Array, Callable[[Array], dict[str, Array]]]:
    """The scores, and a function from their gradient to those of the parameters."""
    xp = get_array_module(params["pieces"])
    leaves = {name: torch.from_dlpack(value).requires_grad_() for name, value in params.items()}
    device = leaves["pieces"].device
    p = {name: leaf.bfloat16() if bfloat16 else leaf for name, leaf in leaves.items()}
    dtype = p["pieces"].dtype

    def tensor(array: Array) -> torch.Tensor:
        return torch.from_numpy(np.array(array)).to(device)

    def take(rows: torch.Tensor, index: Array) -> torch.Tensor:
        return rows.index_select(0, tensor(index.ravel()).long()).view(*index.shape, -1)

    passage_of = np.repeat(np.arange(len(batch.lengths)), batch.lengths)

    def drop(rows: torch.Tensor) -> torch.Tensor:
        """One mask for a whole passage (Gal and Ghahramani 2016), which is also quicker."""
        if not dropout:
            return rows
        ones = rows.new_ones(len(batch.lengths), rows.shape[1])
        return rows * take(functional.dropout(ones, dropout), passage_of)

    # Gathered at full precision: a common row sums thousands of gradients.
    pieces = take(leaves["pieces"], np.maximum(batch.pieces, 0))
    pieces = (pieces * tensor(piece_weights(batch))[:, :, None]).sum(1).to(dtype)
    windows = take(leaves["chars"], batch.chars).to(dtype)
    windows = windows.unfold(1, char_windows(batch).shape[2], 1).transpose(2, 3).flatten(2)
    chars = (windows @ p["conv_W"]).max(1).values
    words = torch.cat([pieces, chars], 1) @ p["word_W"]
    x = take(words, batch.types) + tensor(batch.features).to(dtype) @ p["features_W"] + p["input_b"]
    h = x = drop(functional.layer_norm(x, x.shape[1:]))
    directions = (
        (padding.forward, padding.from_forward),
        (padding.backward, padding.from_backward),
    )
    for layer in range(count_layers(p)):
        W, U, b = (p[f"lstm{layer}_{part}"] for part in "WUb")
        # Packed sequences would do the same, but miss the fused kernels on a CPU.
        states = [
            take(_lstm(take(h, to_grid), W[i], U[i], b[i]).flatten(0, 1), from_grid)
            for i, (to_grid, from_grid) in enumerate(directions)
        ]
        h = drop(torch.cat(states, 1))
    hidden = torch.cat([x, h], 1) @ p["hidden_W"] + p["hidden_b"]
    hidden = (hidden + take(h @ p["next_W"], padding.following)).relu()
    scores = hidden.to(leaves["output_W"].dtype) @ leaves["output_W"] + leaves["output_b"]

    def backprop(d_scores: Array) -> dict[str, Array]:
        scores.backward(torch.from_dlpack(d_scores))
        return {
            name: xp.from_dlpack(leaf.grad.contiguous())
            for name, leaf in leaves.items()
            if leaf.grad is not None
        }

    return xp.from_dlpack(scores.detach()), backprop


def _lstm(x: torch.Tensor, W: torch.Tensor, U: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    """The kernel behind `torch.nn.LSTM`, on weights that thinc owns."""
    zeros = x.new_zeros(1, x.shape[1], len(U))
    weights = [W.T.contiguous(), U.T.contiguous(), b, torch.zeros_like(b)]
    return torch.lstm(x, (zeros, zeros), weights, True, 1, 0.0, True, False, False)[0]
