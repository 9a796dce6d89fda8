"""A linear-chain CRF (Lafferty et al. 2001) over padded batches.

It runs on the host even while a model trains on a GPU: its steps are many, and each is tiny.
"""

from collections.abc import Iterable
from itertools import accumulate, pairwise

import numpy as np

from ...text.arrays import Array
from .padding import Padding


class CRF:
    """p(y) is proportional to exp(sum_t emissions[t, y_t] + transitions[y_(t-1), y_t]).

    Emissions are (time, batch, labels). The mask is (time, batch): true, then false on padding.

    Several transition matrices make as many independent chains, with their labels side by side.
    They share each step, and on a short text the steps are nearly all of the cost.
    """

    def __init__(self, *transitions: Array) -> None:
        bounds = list(accumulate(map(len, transitions), initial=0))
        self.chains = [slice(*pair) for pair in pairwise(bounds)]
        self.transitions = np.zeros((bounds[-1],) * 2, transitions[0].dtype)
        self.same_chain = np.zeros(self.transitions.shape)
        for chain, matrix in zip(self.chains, transitions, strict=True):
            self.transitions[chain, chain], self.same_chain[chain, chain] = matrix, 1

    @staticmethod
    def flat(sizes: Iterable[int]) -> list[Array]:
        """Make transitions that are all zero, with which a CRF is a softmax at each step."""
        return [np.zeros((size, size), "float32") for size in sizes]

    def max_marginals(self, emissions: Array, mask: Array) -> Array:
        """Return the score of the best sequence that has each label at each step.

        The best label at each step is Viterbi's, and the others show how far behind they are.
        """
        # With the batch last, NumPy takes each maximum over whole rows, which is far quicker.
        scores = emissions.transpose(0, 2, 1).astype("float64")
        moves = np.where(self.same_chain, self.transitions, -np.inf)[:, :, None]
        before, after = scores.copy(), np.zeros_like(scores)
        for previous, step in pairwise(before):
            step += (previous[:, None] + moves).max(axis=0)
        for t in range(len(scores) - 1, 0, -1):
            after[t - 1] = np.where(mask[t], (moves + scores[t] + after[t]).max(axis=1), 0)
        return (before + after).transpose(0, 2, 1)

    def marginals(self, emissions: Array, mask: Array) -> Array:
        """Return the probability of each label at each step."""
        return self._expect(emissions, mask, pairs=False)[1]

    def loss(self, emissions: Array, mask: Array, allowed: Array) -> tuple[float, Array, Array]:
        """Return -log p(every label is an allowed one), and its gradients for emissions and
        transitions.

        `allowed` is shaped like the emissions. One label a step gives the usual likelihood.
        """
        log_z, labels, pairs = self._expect(emissions, mask, pairs=True)
        gold_labels = (allowed & mask[:, :, None]).astype(emissions.dtype)
        if np.count_nonzero(gold_labels) == mask.sum() * len(self.chains):  # one sequence is right
            rows = gold_labels.reshape(-1, len(pairs))
            batch = mask.shape[1]
            gold_pairs = (rows[:-batch].T @ rows[batch:] * self.same_chain).astype(pairs.dtype)
            gold_log_z = emissions[gold_labels > 0].sum(dtype="float64")
            gold_log_z += (gold_pairs * self.transitions).sum(dtype="float64")
        else:
            gold = np.where(allowed | ~mask[:, :, None], emissions, -np.inf)
            gold_log_z, gold_labels, gold_pairs = self._expect(gold, mask, pairs=True)
        return float(log_z - gold_log_z), labels - gold_labels, pairs - gold_pairs

    def mean_loss(
        self, rows: Array, padding: Padding, allowed: Array
    ) -> tuple[float, Array, Array]:
        """Return `loss` per item, for emissions and allowed labels with a row for each item."""
        grid, size = padding.forward, len(rows)
        loss, d_grid, d_moves = self.loss(rows[grid], padding.mask, allowed[grid])
        return loss / size, padding.flatten(d_grid) / size, d_moves / size

    def _expect(self, emissions: Array, mask: Array, *, pairs: bool) -> tuple[Array, Array, Array]:
        """Run forward-backward, for log Z, and the expected labels and transitions.

        Rescaling each step, in double precision, spares a logarithm for each pair of labels.
        """
        peaks = np.empty_like(emissions)
        by_label = emissions.transpose(2, 0, 1).copy()  # a maximum over a short last axis is slow
        for chain in self.chains:
            peaks[..., chain] = by_label[chain].max(axis=0)[..., None]
        emit = np.exp((emissions - peaks).astype("float64"))
        move = np.exp(self.transitions.astype("float64")) * self.same_chain
        real = mask[:, :, None]
        alpha, scales = emit.copy(), np.empty_like(emit)
        previous = None
        for step, scale in zip(alpha, scales, strict=True):
            if previous is not None:
                step *= previous.dot(move)
            step /= step.dot(self.same_chain, out=scale)
            previous = step
        emit *= real / scales
        beta, back = np.ones_like(emit), move.T.copy()
        beta[:-1] = ~real[1:]  # it is one from a sequence's last step on
        for step, following, emitted in zip(beta[-2::-1], beta[::-1], emit[::-1], strict=False):
            step += (emitted * following).dot(back)
        transitions = None
        if pairs:
            n = len(move)
            after = (emit * beta)[1:].reshape(-1, n)
            transitions = (alpha[:-1].reshape(-1, n).T @ after * move).astype(emissions.dtype)
        log_z = ((np.log(scales) + peaks) * real / self.same_chain.sum(axis=0)).sum()
        return log_z, (alpha * beta * real).astype(emissions.dtype), transitions
