"""Balance the inputs of an encoder's linear layers, so that int8 serves them all.

A few of a layer's inputs are always far larger than the rest, and would take up its whole range.
So each input loses its mean, and hands part of its usual size to the weights (SmoothQuant; Xiao et
al. 2023). A sample text shows the means and the sizes.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...text.arrays import Floats
from .encoder import Encoder

Layer = tuple[Floats, Floats]  # a weight and a bias

# Model-written, and in the manner of what a model reads.
_SAMPLE = (
    " so we got to london on the third and i asked maria what do you think about that she said it"
    " was fine because the company had paid $250 for it in 2019. Yes, Dr. Lee isn't here. wir"
    " haben keine zeit mais je ne sais pas por qué мы остались дома 今天很好 thank you"
)
_TINY = 1e-6


class Balance(NamedTuple):
    """The change that makes `(x - centre) * gain` of a layer's input."""

    centre: Floats
    gain: Floats

    def fold(self, layer: Layer) -> Layer:
        """Return the layer that gives the same output from the changed input."""
        W, b = layer
        return W / self.gain, b + (W * self.centre).sum(axis=1)


class Block(NamedTuple):
    """The weights of one block of an encoder."""

    linear: list[Layer]  # query, key and value as one; then merge, expand and contract
    norms: list[Layer]

    def no_balances(self) -> list[Balance]:
        return [Balance(np.zeros_like(W[0]), np.ones_like(W[0])) for W, _ in self.linear]


class Calibration:
    """The sample on its way through an encoder, one block at a time.

    It is in double precision and its results in half, so the order of a sum cannot show in them.
    """

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        ids = np.array(encoder.tokenizer.encode(_SAMPLE).ids[: encoder.limit])
        x = encoder.embed(ids).astype(float) + encoder.positions()[: len(ids)]
        self._x = self._normalize(x, encoder.layer("embeddings.LayerNorm"))

    def measure(self, block: Block) -> list[Balance]:
        """Pass the sample through the next block, and return a balance for each linear layer."""
        balances = []

        def linear(i: int, x: NDArray[Any]) -> NDArray[Any]:
            W, b = block.linear[i]
            # What follows the activation is mostly zero, and centring it would cost a pass.
            centre = x.mean(axis=0) * (i < 3)
            sizes = np.square(x - centre).mean(axis=0)
            sizes += 0.1 * np.median(sizes) + _TINY  # the sample may have missed an input
            gain = ((np.square(W).mean(axis=0) + _TINY) / sizes) ** 0.25
            balances.append(
                Balance(*(v.astype("float16").astype("float32") for v in (centre, gain)))
            )
            return (W.astype(float) @ x.T).T + b  # twice as quick as `x @ W.T`

        x, heads = self._x, self._encoder.heads
        q, k, v = linear(0, x).reshape(len(x), 3, heads, -1).transpose(1, 2, 0, 3)
        scores = q @ k.mT / q.shape[-1] ** 0.5
        odds = np.exp(scores - scores.max(axis=2, keepdims=True))
        attended = (odds / odds.sum(axis=2, keepdims=True) @ v).swapaxes(0, 1).reshape(x.shape)
        x = self._normalize(x + linear(1, attended), block.norms[0])
        y = linear(2, x)
        y *= (1 + np.tanh(0.851 * y)) / 2  # near enough to each activation
        self._x = self._normalize(x + linear(3, y), block.norms[1])
        return balances

    def _normalize(self, x: NDArray[Any], norm: Layer) -> NDArray[Any]:
        x = x - x.mean(axis=1, keepdims=True)
        return x / np.sqrt(x.var(axis=1, keepdims=True) + self._encoder.epsilon) * norm[0] + norm[1]
