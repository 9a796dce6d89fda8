"""Merge a trained adapter into its encoder, and pack that to a ninth of its size.

    python -m recipes.pack_encoder MODEL TEXT OUTPUT.checkpoint

The checkpoint holds the packed encoder, the old output layer and a new adapter, from which `spacy
train` goes on. Linear layers are rounded by GPTQ (Frantar et al. 2022), on inputs from the text.
"""

import argparse
import hashlib
import zlib
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import spacy
import srsly
import torch
from numpy.typing import NDArray
from thinc.api import fix_random_seed
from torch import Tensor
from transformers import AutoModel

from recipes.seed_checkpoint import write_checkpoint
from spacy_truecase.data.corpus import create_corpus_v1
from spacy_truecase.data.examples import for_training
from spacy_truecase.models.adapter.encoder import CONFIG, TOKENIZER, WORDS, FolderEncoder
from spacy_truecase.models.adapter.model import AdapterModel
from spacy_truecase.models.adapter.packed import PACKED, PackedEncoder, Rounded
from spacy_truecase.models.layers.params import set_params
from spacy_truecase.models.storage import model_from_bytes
from spacy_truecase.text.arrays import Floats

# The steps between levels, in standard deviations of a row.
LAYER_STEP, EMBEDDING_STEP = 0.35, 0.6
COMMON_PIECES = 5000  # a vocabulary starts with its commonest, which get a finer step
_MAX_LEVEL = 127
_BLOCK = 128  # columns that pass on their errors together


class Moments:
    """The mean and the covariance of a linear layer's inputs."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        self.count = 0
        self.sums = layer.weight.new_zeros(layer.in_features, dtype=torch.float64)
        self.products = layer.weight.new_zeros(layer.in_features, layer.in_features)
        self._origin: Tensor | None = None  # near the mean, so that float32 loses nothing
        layer.register_forward_pre_hook(lambda _, inputs: self._add(inputs[0].flatten(0, -2)))

    def _add(self, x: Tensor) -> None:
        self._origin = x.mean(0) if self._origin is None else self._origin
        x = x - self._origin
        self.count += len(x)
        self.sums += x.sum(0)
        self.products.addmm_(x.T, x)

    def get(self) -> tuple[Tensor, Tensor]:
        assert self._origin is not None, "the layer has seen no input"
        shift = self.sums / self.count
        return (shift + self._origin).float(), self.products / self.count - shift.outer(shift)


def round_layer(W: Tensor, covariance: Tensor) -> Rounded:
    """Round one column at a time, and let the later ones make up for its error."""
    variances = covariance.diagonal()
    damped = covariance + torch.diag(0.05 * variances + 0.02 * variances.median())
    U = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(damped)), upper=True)
    U, row_steps = U.float(), LAYER_STEP * W.std(dim=1)
    # Finer where an error matters more, but never so fine that a weight is out of range.
    least = (W / row_steps[:, None]).abs().amax(dim=0) / (0.8 * _MAX_LEVEL)
    column_steps = torch.maximum(U.diagonal() / U.diagonal().median(), least)
    columns, levels = W.T.clone(), torch.empty_like(W.T)
    for start in range(0, len(columns), _BLOCK):
        end = min(start + _BLOCK, len(columns))
        errors = W.new_empty(end - start, len(W))
        for j in range(start, end):
            steps = row_steps * column_steps[j]
            levels[j] = (columns[j] / steps).round().clamp(-_MAX_LEVEL, _MAX_LEVEL)
            errors[j - start] = (columns[j] - levels[j] * steps) / U[j, j]
            columns[j + 1 : end] -= U[j, j + 1 : end].outer(errors[j - start])
        columns[end:] -= U[start:end, end:].T @ errors
    arrays = levels.T.to(torch.int8), row_steps, column_steps, torch.zeros(W.shape[1])
    return Rounded(*(np.ascontiguousarray(array.cpu().numpy()) for array in arrays))


def round_embeddings(table: Any) -> Rounded:
    centre = table.mean(axis=0)
    table = table - centre
    steps = EMBEDDING_STEP * table.std(axis=1)
    steps[:COMMON_PIECES] /= 4
    steps = np.maximum(steps, np.abs(table).max(axis=1) / _MAX_LEVEL)
    levels = np.rint(table / steps[:, None]).astype("int8")
    return Rounded(levels, steps, np.ones_like(centre), centre)


def merge_adapter(model: AdapterModel) -> dict[str, Floats]:
    """Return the weights of the encoder's linear layers, with the adapter added to them."""
    merged = {}
    for name in model.encoder.linear_layers(model.settings["frozen_blocks"]):
        A, B = (model.get_param(f"{name}.lora_{side}") for side in "AB")
        merged[f"{name}.weight"] = model.encoder.tensor(f"{name}.weight") + model.scale * B @ A
    return merged


@torch.no_grad()
def pack_encoder(
    model: AdapterModel,
    trained: Mapping[str, Floats],
    samples: Iterable[NDArray[np.int64]],
    device: str = "cpu",
) -> None:
    """Give the model a packed copy of its encoder, and an adapter that changes nothing yet.

    trained: The weights that take the place of the encoder's own.
    samples: The pieces of some passages.
    """
    encoder = model.encoder
    assert isinstance(encoder, FolderEncoder)
    module = AutoModel.from_pretrained(encoder.folder, add_pooling_layer=False, dtype=torch.float32)
    for name, array in trained.items():
        module.get_parameter(name).copy_(torch.from_numpy(array))
    tensors: dict[str, Any] = {name: param.numpy() for name, param in module.state_dict().items()}
    module.to(device)
    layers = {name: module.get_submodule(name) for name in encoder.linear_layers()}
    moments = {name: Moments(layer) for name, layer in layers.items()}
    for ids in samples:
        module(torch.from_numpy(ids)[None].to(device))
    tensors[WORDS] = round_embeddings(tensors[WORDS])
    positions = "embeddings.position_embeddings.weight"
    tensors[positions] = tensors[positions].astype("float16")
    for name, layer in layers.items():
        mean, covariance = moments.pop(name).get()
        tensors[f"{name}.weight"] = rounded = round_layer(layer.weight, covariance)
        error = layer.weight - torch.from_numpy(rounded.rows()).to(device)
        tensors[f"{name}.bias"] = (layer.bias + error @ mean).cpu().numpy()
    config, tokenizer = ((encoder.folder / name).read_bytes() for name in (CONFIG, TOKENIZER))
    model.packed = data = pack(config, tokenizer, tensors)
    model.checksums, model.revision = {PACKED: hashlib.sha256(data).hexdigest()}, ""
    model._encoder = PackedEncoder(data, "", "The new encoder")
    set_params(model, model.new_adapter())
    print(f"Packed the encoder into {len(data) / 1e6:.1f} MB", flush=True)


def pack(config: bytes, tokenizer: bytes, tensors: Mapping[str, Floats | Rounded]) -> bytes:
    """Return the file that `PackedEncoder` reads."""

    def encode(tensor: Floats | Rounded) -> Any:
        if not isinstance(tensor, Rounded):
            return tensor
        # The levels never repeat in runs, so a search for matches would only cost time and space.
        coder = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY, memLevel=9)
        return tensor._asdict() | {
            "levels": coder.compress(tensor.levels.tobytes()) + coder.flush()
        }

    encoded = {name: encode(tensor) for name, tensor in tensors.items()}
    saved = {"config": config, "tokenizer": zlib.compress(tokenizer, 9), "tensors": encoded}
    return srsly.msgpack_dumps(saved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the file of an adapter")
    parser.add_argument("text", type=Path, help="clean text, or a folder of it")
    parser.add_argument("checkpoint", type=Path, help="the file to write")
    parser.add_argument("--weights", type=Path, help="the mixture of the folder's files")
    parser.add_argument("--samples", type=int, default=700)
    args = parser.parse_args()
    fix_random_seed(0)
    model = model_from_bytes(args.model.read_bytes(), origin=str(args.model))
    assert isinstance(model, AdapterModel)
    corpus = create_corpus_v1(args.text, weights=args.weights, seed=0, length=96, spoken=0.3)
    examples = islice(corpus(spacy.blank(model.lang)), 0, 10 * args.samples, 10)
    passages = (p for eg in examples for p in for_training(eg, model.scheme, model.case, Random(0)))
    pack_encoder(model, merge_adapter(model), (sample.ids for sample in model.encode(passages)))
    write_checkpoint(args.checkpoint, model)


if __name__ == "__main__":
    main()
