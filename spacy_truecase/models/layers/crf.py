"""This linear-chain CRF (Lafferty et al. 2001) runs over padded batches, in NumPy or CuPy."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from thinc.util import get_array_module

from .padding import Padding

Array = Any


class CRF:
    """p(y) is proportional to exp(sum_t emissions[t, y_t] + transitions[y_(t-1), y_t]).

    Emissions are (time, batch, labels). The mask is (time, batch): true, then false on padding.

    Several transition matrices make as many independent chains, with their labels side by side.
    They share each step, and on a short text the steps are nearly all of the cost.
    """

    def __init__(self, *transitions: Array) -> None:
        self.xp = xp = get_array_module(transitions[0])
        bounds = list(accumulate(map(len, transitions), initial=0))
        self.chains = [slice(*pair) for pair in pairwise(bounds)]
        self.transitions = xp.zeros((bounds[-1],) * 2, transitions[0].dtype)
        self.same_chain = xp.zeros(self.transitions.shape)
        for chain, own in zip(self.chains, transitions, strict=True):
            self.transitions[chain, chain], self.same_chain[chain, chain] = own, 1

    @staticmethod
    def flat(sizes: Iterable[int]) -> list[Array]:
        """Make transitions that are all zero, with which a CRF is a softmax at each step."""
        return [np.zeros((size, size), "float32") for size in sizes]

    def decode(self, emissions: Array, mask: Array) -> Array:
        """Return the likeliest labels of each chain, by Viterbi, as (chains, time, batch)."""
        xp = self.xp
        # With the batch last, NumPy takes each maximum over whole rows, which is far quicker.
        best = emissions.transpose(0, 2, 1).copy()
        moves = xp.where(self.same_chain, self.transitions, -xp.inf)[:, :, None]
        for previous, step in pairwise(best):
            step += (previous[:, None] + moves).max(axis=0)
        # For each step and each label that may follow it, the label to come from.
        moves = xp.where(mask[1:, None, None], moves, xp.where(moves > -xp.inf, 0, moves))
        sources = (best[:-1, :, None] + moves).argmax(axis=1)
        path = [xp.stack([best[-1, chain].argmax(axis=0) + chain.start for chain in self.chains])]
        batch = xp.arange(mask.shape[1])
        for step in sources[::-1]:
            path.append(step[path[-1], batch])
        firsts = xp.asarray([chain.start for chain in self.chains])
        return xp.stack(path[::-1], axis=1) - firsts[:, None, None]

    def marginals(self, emissions: Array, mask: Array) -> Array:
        """Return the probability of each label at each step."""
        return self._expect(emissions, mask, pairs=False)[1]

    def loss(self, emissions: Array, mask: Array, allowed: Array) -> tuple[float, Array, Array]:
        """Return -log p(every label is an allowed one), and its gradients for emissions and
        transitions.

        `allowed` is shaped like the emissions. One label a step gives the usual likelihood.
        """
        gold = self.xp.where(allowed | ~mask[:, :, None], emissions, -self.xp.inf)
        log_z, labels, pairs = self._expect(emissions, mask, pairs=True)
        gold_log_z, gold_labels, gold_pairs = self._expect(gold, mask, pairs=True)
        return float(log_z - gold_log_z), labels - gold_labels, pairs - gold_pairs

    def mean_loss(
        self, rows: Array, padding: Padding, allowed: Array
    ) -> tuple[float, Array, Array]:
        """Return `loss` per item, for emissions and allowed labels with a row for each item."""
        on_device = Padding._make(map(self.xp.asarray, padding))
        grid, size = on_device.forward, len(rows)
        loss, d_grid, d_moves = self.loss(
            rows[grid], on_device.mask, self.xp.asarray(allowed)[grid]
        )
        return loss / size, on_device.flatten(d_grid) / size, d_moves / size

    def _expect(self, emissions: Array, mask: Array, *, pairs: bool) -> tuple[Array, Array, Array]:
        """Run forward-backward, for log Z, and the expected labels and transitions.

        Rescaling each step, in double precision, spares a logarithm for each pair of labels.
        """
        xp = self.xp
        peaks = xp.empty_like(emissions)
        for chain in self.chains:
            peaks[..., chain] = emissions[..., chain].max(axis=2, keepdims=True)
        emit = xp.exp((emissions - peaks).astype("float64"))
        move = xp.exp(self.transitions.astype("float64")) * self.same_chain
        real = mask[:, :, None]
        alpha, scales = emit.copy(), xp.empty_like(emit)
        previous = None
        for step, scale in zip(alpha, scales, strict=True):
            if previous is not None:
                step *= previous.dot(move)
            step /= step.dot(self.same_chain, out=scale)
            previous = step
        emit *= real / scales
        beta, back = xp.ones_like(emit), move.T.copy()
        beta[:-1] = ~real[1:]  # it is one from a sequence's last step on
        for step, following, emitted in zip(beta[-2::-1], beta[::-1], emit[::-1], strict=False):
            step += (emitted * following).dot(back)
        transitions = None
        if pairs:
            n = len(move)
            after = (emit * beta)[1:].reshape(-1, n)
            transitions = (alpha[:-1].reshape(-1, n).T @ after * move).astype(emissions.dtype)
        log_z = ((xp.log(scales) + peaks) * real / self.same_chain.sum(axis=0)).sum()
        return log_z, (alpha * beta * real).astype(emissions.dtype), transitions
