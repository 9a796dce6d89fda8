"""The forward pass of `network` in torch, for its gradients and for a GPU."""

from collections.abc import Mapping

import numpy as np
import torch
from torch.nn import functional

from ...text.arrays import Array
from ..layers.padding import Padding
from ..layers.torch_pass import GetGradients, TorchPass
from .features import WordBatch
from .network import piece_weights


def forward(
    params: Mapping[str, Array],
    batch: WordBatch,
    padding: Padding,
    *,
    training: bool = True,
    dropout: float = 0.0,
    bfloat16: bool = False,
) -> tuple[Array, GetGradients]:
    """Return the scores, and a function from their gradient to those of the parameters."""
    torch_pass = TorchPass(params, bfloat16=bfloat16, training=training)
    p, dtype, tensor, take = torch_pass.params, torch_pass.dtype, torch_pass.tensor, torch_pass.take
    passage_of = np.repeat(np.arange(len(batch.lengths)), batch.lengths)

    def drop(rows: torch.Tensor) -> torch.Tensor:
        """Use one mask for a whole passage (Gal and Ghahramani 2016), which is also quicker."""
        if not dropout:
            return rows
        ones = rows.new_ones(len(batch.lengths), rows.shape[1])
        return rows * take(functional.dropout(ones, dropout), passage_of)

    # Gathered at full precision: a common row sums thousands of gradients.
    pieces = take(torch_pass.leaves["pieces"], np.maximum(batch.pieces, 0))
    pieces = (pieces * tensor(piece_weights(batch))[:, :, None]).sum(1).to(dtype)
    windows = take(torch_pass.leaves["chars"], batch.chars).to(dtype)
    windows = windows.unfold(1, len(p["conv_W"]) // windows.shape[2], 1).transpose(2, 3).flatten(2)
    chars = (windows @ p["conv_W"]).max(1).values
    words = torch.cat([pieces, chars], 1) @ p["word_W"]
    x = take(words, batch.types) + tensor(batch.features).to(dtype) @ p["features_W"] + p["input_b"]
    x = drop(functional.layer_norm(x, x.shape[1:]))
    h = torch_pass.bilstm(x, padding, after_layer=drop)
    hidden = torch.cat([x, h], 1) @ p["hidden_W"] + p["hidden_b"]
    return torch_pass.output((hidden + take(h @ p["next_W"], padding.following)).relu())
