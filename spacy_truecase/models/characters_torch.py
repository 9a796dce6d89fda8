"""`characters.encode` in torch, for its gradients. Only training imports this."""

from collections.abc import Mapping

from torch.nn import functional

from .autograd import Array, Backprop, Tape
from .characters import Batch


def encode(
    params: Mapping[str, Array],
    batch: Batch,
    *,
    dropout: float = 0.0,
    recurrent_dropout: float = 0.0,
    bfloat16: bool = False,
) -> tuple[Array, Backprop]:
    tape = Tape(params, bfloat16=bfloat16)
    p = tape.params
    # Gathered at full precision: a common row sums thousands of gradients.
    x = functional.dropout(tape.take(tape.leaves["chars"], batch.ids), dropout).to(tape.dtype)
    if "conv_W" in p:
        rows = batch.windows(len(p["conv_W"]) // x.shape[1])
        windows = tape.take(functional.pad(x, (0, 0, 0, 1)), rows).flatten(1)
        x = (windows @ p["conv_W"] + p["conv_b"]).relu()
    return tape.output(tape.bilstm(x, batch.padding, weight_drop=recurrent_dropout))
