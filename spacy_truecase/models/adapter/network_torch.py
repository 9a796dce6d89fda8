"""The encoder of `network` in torch, for its gradients and for a GPU."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import torch
from thinc.api import get_array_module
from torch import Tensor
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

from ...text.arrays import Array
from ..layers.padding import pad
from .calibration import Calibration
from .encoder import CONTRACT, EXPAND, KEY, LINEAR_LAYERS, MERGE, QUERY, VALUE, Encoder
from .int8_torch import Int8Linear
from .network import read_block
from .pieces import EncodedPassage

_ROW_SIZE = 1200  # pieces that a CPU reads together
_PIECE_BYTES = 2_000_000  # about what learning takes for each
_MAX_PADDING = 3  # how many times a row's size its grid for attention may be
_ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "gelu": functional.gelu,
    "gelu_tanh": partial(functional.gelu, approximate="tanh"),
    "relu": functional.relu,
}


class TorchEncoder:
    """An encoder's frozen weights, on the device of the array `like`.

    precision: That of the linear layers: "float32", "bfloat16" or, on a CPU, "int8".
    """

    def __init__(self, encoder: Encoder, like: Array, precision: str) -> None:
        encoder.verify()
        self.encoder, self.precision = encoder, precision
        self._xp, self._device = get_array_module(like), torch.from_dlpack(like).device
        self._dtype = torch.bfloat16 if precision == "bfloat16" else torch.float32
        self._row_size = _ROW_SIZE
        if self._device.type == "cuda":  # fewer rows make fewer calls, so use half its memory
            memory = torch.cuda.get_device_properties(self._device).total_memory
            self._row_size = memory // 2 // _PIECE_BYTES
        self._positions = self._tensor(encoder.positions())
        self._linear = dict(self._int8_layers() if precision == "int8" else self._float_layers())
        norms = (f"{b}.{part}output" for b in encoder.blocks for part in ("attention.", ""))
        self._norms = {
            name: list(map(self._tensor, encoder.layer(f"{name}.LayerNorm")))
            for name in ("embeddings", *norms)
        }

    def _float_layers(self) -> Iterator[tuple[str, Callable[[Tensor], Tensor]]]:
        for name in self.encoder.linear_layers():
            W, b = (self._tensor(array).to(self._dtype) for array in self.encoder.layer(name))
            yield name, partial(functional.linear, weight=W, bias=b)

    def _int8_layers(self) -> Iterator[tuple[str, Callable[[Tensor], Tensor]]]:
        calibration = Calibration(self.encoder)
        for block in self.encoder.blocks:
            attend, *others = calibration.measure(read_block(self.encoder, block))
            for layer, balance in zip(LINEAR_LAYERS, [attend] * 3 + others, strict=True):
                name = f"{block}.{layer}"
                yield name, Int8Linear(self.encoder.layer(name), balance)

    def read(
        self, passages: Sequence[EncodedPassage], adapter: Mapping[str, Array], scale: float
    ) -> Array:
        """Return the states of the pieces that each word is read from."""
        params = {name: torch.from_dlpack(array) for name, array in adapter.items()}
        with torch.no_grad():
            rows = _rows(passages, self._row_size)
            states = [self._states(row, params, scale, 0.0) for row in rows]
        return self._xp.from_dlpack(torch.cat(states))

    def read_for_update(
        self,
        passages: Sequence[EncodedPassage],
        adapter: Mapping[str, Array],
        scale: float,
        dropout: float,
    ) -> tuple[Array, Callable[[Array], dict[str, Array]]]:
        """Return the same, and a function from their gradient to the adapter's."""
        params = {
            name: torch.from_dlpack(array).requires_grad_() for name, array in adapter.items()
        }
        read = partial(self._states, params=params, scale=scale, dropout=dropout)
        first, *rest = _rows(passages, self._row_size)
        # All rows but the first are read again for their gradient, so memory holds only one.
        # That one is read last, so that the backward pass frees it first.
        later = [checkpoint(read, row, use_reentrant=False) for row in rest]
        states = torch.cat([read(first), *later])

        def backprop(d_states: Array) -> dict[str, Array]:
            found = torch.autograd.grad(states, list(params.values()), torch.from_dlpack(d_states))
            pairs = zip(params, found, strict=True)
            return {name: self._xp.from_dlpack(tensor.contiguous()) for name, tensor in pairs}

        return self._xp.from_dlpack(states.detach()), backprop

    def _states(
        self, row: list[EncodedPassage], params: Mapping[str, Tensor], scale: float, dropout: float
    ) -> Tensor:
        """Read passages end to end, so that only attention, which costs little, has padding."""
        encoder, padding = self.encoder, pad(np.array([len(passage.ids) for passage in row]))
        to_grid, from_grid = map(self._tensor, (padding.forward.ravel(), padding.from_forward))
        mask = self._tensor(padding.mask.T.copy())[:, None, None]

        def linear(name: str, x: Tensor) -> Tensor:
            y = self._linear[name](x)
            if f"{name}.lora_A" not in params:
                return y
            A, B = (params[f"{name}.lora_{side}"].to(self._dtype) for side in "AB")
            # With B as it is, the product for its gradient takes ten times as long on a CPU.
            return y.addmm_(x @ A.T, B.T.contiguous(), alpha=scale)

        def normalize(name: str, x: Tensor, y: Tensor) -> Tensor:
            x = x + functional.dropout(y, dropout)
            weight, bias = self._norms[name]
            return functional.layer_norm(x, [encoder.width], weight, bias, encoder.epsilon)

        def attend(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
            # In float32: on a CPU, attention in bfloat16 takes three times as long.
            grids = (x.float().index_select(0, to_grid) for x in (q, k, v))
            shape = (*padding.mask.shape, encoder.heads, -1)
            q, k, v = (grid.view(shape).permute(1, 2, 0, 3) for grid in grids)
            heads = functional.scaled_dot_product_attention(q, k, v, mask, dropout)
            cells = heads.permute(2, 0, 1, 3).reshape(-1, encoder.width)
            return cells.index_select(0, from_grid).to(self._dtype)

        ids, places = np.unique(np.concatenate([p.ids for p in row]), return_inverse=True)
        embeddings = self._tensor(encoder.embed(ids))[self._tensor(places)]
        x = normalize("embeddings", self._positions[from_grid // len(row)], embeddings)
        for block in encoder.blocks:
            y = x.to(self._dtype)
            y = attend(*(linear(f"{block}.{name}", y) for name in (QUERY, KEY, VALUE)))
            y = linear(f"{block}.{MERGE}", y)
            x = normalize(f"{block}.attention.output", x, y)
            y = _ACTIVATIONS[encoder.activation](linear(f"{block}.{EXPAND}", x.to(self._dtype)))
            x = normalize(f"{block}.output", x, linear(f"{block}.{CONTRACT}", y))
        starts = padding.forward[0]
        reads = np.concatenate(
            [passage.reads + start for passage, start in zip(row, starts, strict=True)]
        )
        return x[self._tensor(reads)]

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self._device)


def _rows(passages: Sequence[EncodedPassage], limit: int) -> list[list[EncodedPassage]]:
    rows: list[list[EncodedPassage]] = []
    size = longest = limit
    for passage in passages:
        size, longest = size + len(passage.ids), max(longest, len(passage.ids))
        if size > limit or longest * (len(rows[-1]) + 1) > _MAX_PADDING * limit:
            rows.append([])
            size = longest = len(passage.ids)
        rows[-1].append(passage)
    return rows
