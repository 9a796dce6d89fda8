"""An encoder with its adapter and output layer, as a graph for ONNX Runtime.

    x = layer_norm(embeddings + positions)
    for each block:
        x = layer_norm(x + merge(attend(query(x), key(x), value(x))))
        x = layer_norm(x + contract(gelu(expand(x))))
    scores = W [x_first; x_last; x_next]

A linear layer's weights are W + scale * B A (LoRA; Hu et al. 2022). `network_torch` computes the
same for training.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from ...text.arrays import Floats
from ..layers.graph import RUNTIME_DOMAIN, Graph, Session, Value
from .calibration import Balance, Block, Calibration, Layer
from .encoder import LINEAR_LAYERS, Encoder, Splitter
from .pieces import EncodedPassage

_ACTIVATED_ZERO = 32  # the int8 level of zero after an activation, which is never far below it
_RUN_PIECES = 512  # more in one run would only spill out of the processor's cache
_ACTIVATIONS = {"gelu": "Gelu", "gelu_tanh": "FastGelu"}


class Weights(NamedTuple):
    """All that a graph is built from."""

    encoder: Encoder
    params: Mapping[str, Floats]  # the adapter and the output layer
    scale: float
    output: Balance  # what the output layer expects of the last states

    def linear(self, name: str) -> tuple[Floats, Floats]:
        """Return a layer's weights, as (out, in) and with the adapter merged in, and its bias."""
        W, b = self.encoder.layer(name)
        if f"{name}.lora_A" not in self.params:
            return W, b
        A, B = (self.params[f"{name}.lora_{side}"].astype(float) for side in "AB")
        W += (self.scale * B @ A).astype("float32")
        return W, b


def read_block(encoder: Encoder, name: str, linear: Callable[[str], Layer] | None = None) -> Block:
    """Return a block's weights. `linear` reads a layer in the encoder's place."""
    layers = [(linear or encoder.layer)(f"{name}.{layer}") for layer in LINEAR_LAYERS]
    W, b = map(np.concatenate, zip(*layers[:3], strict=True))
    norms = (f"{name}.{layer}output.LayerNorm" for layer in ("attention.", ""))
    return Block([(W, b), *layers[3:]], list(map(encoder.layer, norms)))


def add_network(graph: Graph, weights: Weights, *, int8: bool) -> str:
    """Add the way from the pieces of passages of one length, and from `reads`, to words' scores."""
    encoder = weights.encoder
    calibration = Calibration(encoder) if int8 else None

    def op(kind: str, *values: Value, **attributes: object) -> str:
        return graph.op(kind, *values, domain=RUNTIME_DOMAIN, **attributes)

    def linear(x: str, W: Floats, b: Floats, zero: int = 128) -> str:
        product = graph.int8_product(x, W.T, zero=zero) if int8 else graph.op("MatMul", x, W.T)
        return graph.op("Add", product, b)

    def normalize(x: str, skip: str, norm: tuple[Floats, Floats], balance: Balance) -> str:
        """Add, normalise and balance. The fused SkipLayerNormalization is several times slower."""
        gamma, beta = norm[0] * balance.gain, (norm[1] - balance.centre) * balance.gain
        total = graph.op("Add", x, skip)
        return graph.op("LayerNormalization", total, gamma, beta, epsilon=encoder.epsilon)

    def unbalanced(x: str, balance: Balance) -> str:
        """Undo the gain. The centre comes back with the bias of the layer that is added."""
        return graph.op("Div", x, balance.gain) if int8 else x

    y = encoder.add_embeddings(graph)
    skip = graph.op("Gather", encoder.positions(), graph.input("places", "int64"))
    norm = encoder.layer("embeddings.LayerNorm")
    for name in encoder.blocks:
        block = read_block(encoder, name, weights.linear)
        balances = calibration.measure(block) if calibration else block.no_balances()
        attend, merge, expand, contract = map(Balance.fold, balances, block.linear)
        x = normalize(y, skip, norm, balances[0])
        # Attention averages the values, so their layer can give them balanced.
        (W, b), values = attend, slice(-encoder.width, None)
        W[values] *= balances[1].gain[:, None]
        b[values] = (b[values] - balances[1].centre) * balances[1].gain
        heads = op("MultiHeadAttention", *graph.split(linear(x, W, b), 3), num_heads=encoder.heads)
        y = linear(heads, merge[0], merge[1] + balances[0].centre)
        x = normalize(y, unbalanced(x, balances[0]), block.norms[0], balances[2])
        y = linear(x, *expand)
        kind = _ACTIVATIONS.get(encoder.activation)
        y = op(kind, y) if kind else graph.op("Relu", y)
        y = graph.op("Mul", y, balances[3].gain) if int8 else y
        y = linear(y, contract[0], contract[1] + balances[2].centre, _ACTIVATED_ZERO)
        skip, norm = unbalanced(x, balances[2]), block.norms[1]
    states = normalize(y, skip, norm, weights.output)
    read = graph.op("Gather", graph.op("Flatten", states, axis=2), graph.input("reads", "int64"))
    output = weights.params["output_W"], weights.params["output_b"]
    return graph.op("Gemm", graph.op("Flatten", read, axis=1), *output)


def run_network(session: Session, splitter: Splitter, passages: Sequence[EncodedPassage]) -> Floats:
    """Return the scores of the passages' words. Those of one length share a run.

    Each is then computed exactly as it is alone. Padding would change the order of some sums, and
    int8 makes large differences of small ones.
    """
    by_length: dict[int, list[int]] = defaultdict(list)
    for i, passage in enumerate(passages):
        by_length[len(passage.ids)].append(i)
    scores: dict[int, Floats] = {}
    for length, numbers in by_length.items():
        for group in minibatch(numbers, max(_RUN_PIECES // length, 1)):
            ids = np.array([passages[i].ids for i in group])
            reads = [passages[i].reads + row * length for row, i in enumerate(group)]
            inputs = {"ids": ids, "places": np.arange(length)[None], "reads": np.concatenate(reads)}
            if isinstance(splitter, Encoder):
                inputs["embeddings"] = splitter.embed(inputs.pop("ids").ravel()).reshape(
                    *ids.shape, -1
                )
            (found,) = session.run(None, inputs)
            scores.update(
                zip(group, np.split(found, np.cumsum(list(map(len, reads)))[:-1]), strict=True)
            )
    return np.concatenate([scores[i] for i in range(len(passages))])
