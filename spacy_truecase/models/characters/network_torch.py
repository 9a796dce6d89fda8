"""The forward pass of `network` in torch, for its gradients and for a GPU."""

from collections.abc import Mapping

from torch.nn import functional

from ...text.arrays import Array
from ..layers.torch_pass import GetGradients, TorchPass
from .alphabet import LetterBatch


def forward(
    params: Mapping[str, Array],
    batch: LetterBatch,
    *,
    training: bool = True,
    dropout: float = 0.0,
    recurrent_dropout: float = 0.0,
    bfloat16: bool = False,
) -> tuple[Array, GetGradients]:
    torch_pass = TorchPass(params, bfloat16=bfloat16, training=training)
    p = torch_pass.params
    # Gathered at full precision: a common row sums thousands of gradients.
    x = torch_pass.take(torch_pass.leaves["chars"], batch.ids)
    x = functional.dropout(x, dropout, training).to(torch_pass.dtype)
    if "conv_W" in p:
        rows = batch.windows(len(p["conv_W"]) // x.shape[1])
        windows = torch_pass.take(functional.pad(x, (0, 0, 0, 1)), rows).flatten(1)
        x = (windows @ p["conv_W"] + p["conv_b"]).relu()
    return torch_pass.output(torch_pass.bilstm(x, batch.padding, weight_drop=recurrent_dropout))
