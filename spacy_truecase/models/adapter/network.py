"""Run a frozen encoder with a low-rank adapter (LoRA; Hu et al. 2022) on its linear layers.

A layer's weights are W + scale * B A. Thinc owns each A and B, and this module is lent them.
"""

import multiprocessing
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from thinc.api import get_array_module
from torch import Tensor
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

from ..optional import require
from . import int8
from .pieces import Pieces

Array = Any
# These have plain attention, and one learnt vector for each position.
_MODEL_TYPES = ("bert", "roberta", "xlm-roberta", "camembert")
_ATTENTION = "spacy_truecase_unpadded"
_SAMPLE_SIZE = 96  # pieces, which show how large each input of a layer usually is


def _attend(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: None, **kwargs: Any
) -> tuple[Tensor, None]:
    """Attend within each passage of one long row, so that no work goes to padding."""
    parts = (x.split(kwargs["passage_lengths"], dim=2) for x in (query, key, value))
    options = {"dropout_p": kwargs["dropout"], "scale": kwargs["scaling"]}
    outputs = [
        functional.scaled_dot_product_attention(*own, **options).transpose(1, 2)
        for own in zip(*parts, strict=True)
    ]
    return torch.cat(outputs, dim=1), None


transformers.AttentionInterface.register(_ATTENTION, _attend)


class Encoder:
    """This is an encoder on one device. `merge` readies it to score, or `attach` to learn."""

    def __init__(self, folder: Path, like: Array) -> None:
        config = transformers.AutoConfig.from_pretrained(folder)
        if config.model_type not in _MODEL_TYPES:
            raise ValueError(
                f"The encoder in {folder} is of the type {config.model_type!r}. An adapter needs "
                f"one of {', '.join(_MODEL_TYPES)}; `Transformer.v1` takes others."
            )
        self.xp, self.device = get_array_module(like), torch.from_dlpack(like).device
        with _quiet():
            self.module = transformers.AutoModel.from_pretrained(
                folder,
                attn_implementation=_ATTENTION,
                add_pooling_layer=False,
                use_safetensors=True,
                dtype=torch.float32,
            )
        self.module.requires_grad_(False).to(self.device)
        self.width: int = config.hidden_size
        # RoBERTa counts positions from after its padding piece.
        self._first_position = getattr(self.module.embeddings, "padding_idx", -1) + 1
        self.limit: int = config.max_position_embeddings - self._first_position

    def new_adapter(self, rank: int) -> dict[str, Array]:
        """Return an adapter that changes nothing yet."""
        params = {}
        for name, layer in self.module.named_modules():
            if isinstance(layer, torch.nn.Linear):
                bound = layer.in_features**-0.5
                A = np.random.uniform(-bound, bound, (rank, layer.in_features))
                params[f"{name}.lora_A"] = A
                params[f"{name}.lora_B"] = np.zeros((layer.out_features, rank))
        return params

    def merge(self, adapter: Mapping[str, Array], scale: float) -> None:
        """Add the adapter to the weights, so that it costs no time."""
        _spare_other_workers()
        for name in _layer_names(adapter):
            A, B = (torch.from_dlpack(adapter[f"{name}.lora_{side}"]) for side in "AB")
            self.module.get_submodule(name).weight.addmm_(B, A, alpha=scale)

    def quantize(self) -> None:
        """Score in int8 from now on, if the device is quick at it."""
        if int8.is_quick(self.device):
            # A vocabulary starts with its special and its commonest pieces.
            ids = np.arange(min(_SAMPLE_SIZE, self.module.config.vocab_size))
            int8.quantize(self.module, lambda: self._states(Pieces(ids, [len(ids)], ids)))

    def attach(self, adapter: Mapping[str, Array], scale: float) -> None:
        """Put the adapter's layers beside the frozen ones."""
        peft = require("peft", extra="transformers")
        names = _layer_names(adapter)
        rank = len(adapter[f"{names[0]}.lora_A"])
        config = peft.LoraConfig(r=rank, lora_alpha=rank * scale, target_modules=names)
        peft.inject_adapter_in_model(config, self.module).train()

    def read(self, rows: Sequence[Pieces]) -> Array:
        """Return the states of the pieces that each word is read from."""
        _spare_other_workers()
        with torch.no_grad():
            return self.xp.from_dlpack(torch.cat([self._states(row) for row in rows]))

    def read_for_update(
        self,
        rows: Sequence[Pieces],
        adapter: Mapping[str, Array],
        *,
        dropout: float,
        bfloat16: bool,
    ) -> tuple[Array, Callable[[Array], dict[str, Array]]]:
        """Return the same, and a function from their gradient to the adapter's."""
        weights = [self.module.get_parameter(f"{name}.default.weight") for name in adapter]
        for weight, array in zip(weights, adapter.values(), strict=True):
            weight.data = torch.from_dlpack(array)
        for layer in self.module.modules():
            if isinstance(layer, torch.nn.Dropout):
                layer.p = dropout
        with torch.autocast(self.device.type, torch.bfloat16, enabled=bfloat16):
            # All rows but the first are read again for their gradient, so memory holds only one.
            # That one is read last, so that the backward pass frees it first.
            rest = [checkpoint(self._states, row, use_reentrant=False) for row in rows[1:]]
            states = torch.cat([self._states(rows[0]), *rest])

        def backprop(d_states: Array) -> dict[str, Array]:
            gradients = torch.autograd.grad(states, weights, torch.from_dlpack(d_states))
            pairs = zip(adapter, gradients, strict=True)
            return {name: self.xp.from_dlpack(own.contiguous()) for name, own in pairs}

        return self.xp.from_dlpack(states.detach()), backprop

    def _states(self, pieces: Pieces) -> Tensor:
        places = np.concatenate([np.arange(length) for length in pieces.lengths])
        ids, positions, reads = (
            torch.from_numpy(array).to(self.device)
            for array in (pieces.ids, places + self._first_position, pieces.reads)
        )
        output = self.module(
            input_ids=ids[None],
            position_ids=positions[None],
            token_type_ids=torch.zeros_like(ids)[None],
            passage_lengths=pieces.lengths,
        )
        return output.last_hidden_state[0, reads].float()


def _layer_names(adapter: Mapping[str, Array]) -> list[str]:
    return [name.removesuffix(".lora_A") for name in adapter if name.endswith(".lora_A")]


def _spare_other_workers() -> None:
    """Workers share the cores, and torch's threads hang in a fork of a process that used them."""
    if multiprocessing.parent_process():
        torch.set_num_threads(1)


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the bar and the table with which transformers reports the layers that go unused."""
    logging = transformers.logging
    level, has_bar = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if has_bar:
            logging.enable_progress_bar()
