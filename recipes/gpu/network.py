"""An adapter's network, compiled for batches of one shape. Its whole encoder can learn too."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from recipes.gpu.batches import Batch
from spacy_truecase.models.adapter.encoder import LINEAR_LAYERS
from spacy_truecase.models.adapter.model import INSIDE_PIECE, AdapterModel
from spacy_truecase.models.adapter.pieces import PIECES_READ
from spacy_truecase.models.layers.params import host_params, set_params
from spacy_truecase.text.arrays import Floats

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_HALF = torch.bfloat16 if DEVICE == "cuda" else torch.float32
_LAYERS = (*LINEAR_LAYERS, "attention.output.LayerNorm", "output.LayerNorm")
_WEIGHTS = [f"{layer}.{part}" for layer in _LAYERS for part in ("weight", "bias")]


def to_device(array: Any) -> Tensor:
    """Start to copy an array, without waiting for the work that the GPU still has to do."""
    tensor = torch.from_numpy(np.array(array))
    return tensor.pin_memory().cuda(non_blocking=True) if DEVICE == "cuda" else tensor


def run_block(
    x: Tensor, mask: Tensor, weights: list[Tensor], heads: int, epsilon: float, dropout: float
) -> Tensor:
    Wq, bq, Wk, bk, Wv, bv, Wo, bo, Wu, bu, Wd, bd, *norms = weights

    def linear(x: Tensor, W: Tensor, b: Tensor) -> Tensor:
        return functional.linear(x.to(_HALF), W.to(_HALF), b.to(_HALF))

    def normalize(x: Tensor, y: Tensor, gain: Tensor, bias: Tensor) -> Tensor:
        x = x + functional.dropout(y, dropout)
        return functional.layer_norm(x, gain.shape, gain, bias, epsilon)

    qkv = linear(x, torch.cat([Wq, Wk, Wv]), torch.cat([bq, bk, bv]))
    q, k, v = qkv.unflatten(-1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
    attended = functional.scaled_dot_product_attention(q, k, v, mask).transpose(1, 2).flatten(2)
    x = normalize(x, linear(attended, Wo, bo), *norms[:2])
    return normalize(x, linear(functional.gelu(linear(x, Wu, bu)), Wd, bd), *norms[2:])


_compiled = torch.compile(run_block, dynamic=False) if DEVICE == "cuda" else run_block


class Network:
    """A copy of a model's weights. Those of the blocks that learn are stacked, block on block."""

    def __init__(self, model: AdapterModel) -> None:
        self.model, self.encoder = model, model.encoder
        encoder, params, first = model.encoder, host_params(model), model.settings["frozen_blocks"]
        if encoder.activation != "gelu":
            raise ValueError(f"This needs an encoder with GELU; got {encoder.activation}.")
        self._blocks = encoder.blocks[first:]

        def stack(read: Callable[[str], Any], key: str) -> Tensor:
            return to_device(np.stack([read(f"{block}.{key}") for block in self._blocks])).float()

        self.words = to_device(encoder.embed(np.arange(encoder.config["vocab_size"])))
        self._positions = to_device(encoder.positions())
        self._norm = list(map(to_device, encoder.layer("embeddings.LayerNorm")))
        self._frozen = [
            [to_device(encoder.tensor(f"{block}.{key}")) for key in _WEIGHTS]
            for block in encoder.blocks[:first]
        ]
        self.weights = {key: stack(encoder.tensor, key) for key in _WEIGHTS}
        keys = (f"{layer}.lora_{side}" for layer in LINEAR_LAYERS for side in "AB")
        self.adapter = {key: stack(params.__getitem__, key) for key in keys}
        self.output = {key: to_device(params[key]).float() for key in ("output_W", "output_b")}
        self._centre, self._gain = to_device(model.centre), to_device(model.gain)

    def merge_adapter(self) -> None:
        """Add the adapter to the blocks, whose own weights then learn in its place."""
        self.weights, self.adapter = self._adapted(), {}

    def score(self, batch: Batch, dropout: float = 0.0, *, compiled: bool = True) -> list[Tensor]:
        """Return the log-probabilities of each chain's labels, in a row for each word."""
        states = self._read(batch, dropout, _compiled if compiled else run_block)
        W = self.output["output_W"].view(PIECES_READ, self.encoder.width, -1)
        parts = ((states - self._centre) * self._gain) @ W
        reads = to_device(batch.reads)
        scores = self.output["output_b"]
        for i, part in enumerate(parts):
            scores = scores + part.index_select(0, reads[:, i])
        scores[:, len(self.model.shapes)] += INSIDE_PIECE * to_device(batch.inside)
        return [chain.log_softmax(1) for chain in self.split(scores)]

    def split(self, columns: Tensor) -> tuple[Tensor, ...]:
        return columns.split(list(self.model.chains.values()), dim=1)

    def get_block_weights(self) -> dict[str, Floats]:
        return dict(self._unstack(self.weights))

    def update_model(self) -> None:
        """Copy the adapter and the output layer back to the model."""
        output = {key: tensor.detach().cpu().numpy() for key, tensor in self.output.items()}
        set_params(self.model, dict(self._unstack(self.adapter)) | output)

    def _read(self, batch: Batch, dropout: float, run: Callable[..., Tensor]) -> Tensor:
        encoder = self.encoder
        ids, positions, owners = map(to_device, (batch.ids, batch.positions, batch.owners))
        x = self.words[ids] + self._positions[positions]
        x = functional.layer_norm(x, [encoder.width], self._norm[0], self._norm[1], encoder.epsilon)
        # A piece attends only within its own passage.
        mask = torch.where(owners[:, :, None] == owners[:, None], 0.0, -1e9).to(_HALF)[:, None]
        with torch.no_grad():
            for weights in self._frozen:
                x = run(x, mask, weights, encoder.heads, encoder.epsilon, 0.0)
        # Every input asks for its gradient, so one compiled block serves whichever weights learn.
        learns = torch.is_grad_enabled()
        stacks = [
            W if W.requires_grad else W.detach().requires_grad_(learns)
            for W in self._adapted().values()
        ]
        x.requires_grad_(learns)
        for block in zip(*(stack.unbind() for stack in stacks), strict=True):
            x = run(x, mask, list(block), encoder.heads, encoder.epsilon, dropout)
        return x.flatten(0, 1)

    def _adapted(self) -> dict[str, Tensor]:
        weights = dict(self.weights)
        for layer in LINEAR_LAYERS if self.adapter else ():
            A, B = (self.adapter[f"{layer}.lora_{side}"] for side in "AB")
            key = f"{layer}.weight"
            weights[key] = weights[key].baddbmm(B, A, alpha=self.model.scale)
        return weights

    def _unstack(self, stacks: dict[str, Tensor]) -> Iterator[tuple[str, Floats]]:
        for key, stack in stacks.items():
            for block, array in zip(self._blocks, stack.detach().cpu().numpy(), strict=True):
                yield f"{block}.{key}", array
