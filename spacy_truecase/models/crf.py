"""A linear-chain CRF (Lafferty et al. 2001) over padded batches, on NumPy or CuPy arrays."""

from typing import Any

from thinc.util import get_array_module

from .padding import Padding

Array = Any


class CRF:
    """p(y) is proportional to exp(sum_t emissions[t, y_t] + transitions[y_(t-1), y_t]).

    Emissions are (time, batch, labels). The mask is (time, batch): true, then false on padding.
    """

    def __init__(self, transitions: Array) -> None:
        self.transitions = transitions
        self.xp = get_array_module(transitions)

    def decode(self, emissions: Array, mask: Array) -> Array:
        """The likeliest labels, by Viterbi, as (time, batch)."""
        xp = self.xp
        # With the batch last, NumPy takes each maximum over whole rows, which is far quicker.
        best = emissions.transpose(0, 2, 1).copy()
        moves = self.transitions[:, :, None]
        for t in range(1, len(best)):
            best[t] += (best[t - 1, :, None] + moves).max(axis=0)
        # For each step and each label that may follow it, the label to come from.
        sources = (best[:-1, :, None] + moves * mask[1:, None, None]).argmax(axis=1)
        labels = xp.empty(mask.shape, dtype="int64")
        labels[-1] = best[-1].argmax(axis=0)
        batch = xp.arange(mask.shape[1])
        for t in range(len(best) - 2, -1, -1):
            labels[t] = sources[t][labels[t + 1], batch]
        return labels

    def marginals(self, emissions: Array, mask: Array) -> Array:
        """The probability of each label at each step."""
        return self._expect(emissions, mask, pairs=False)[1]

    def loss(self, emissions: Array, mask: Array, allowed: Array) -> tuple[float, Array, Array]:
        """-log p(every label is an allowed one), and its gradients for emissions and transitions.

        `allowed` is shaped like the emissions. One label a step gives the usual likelihood.
        """
        gold = self.xp.where(allowed | ~mask[:, :, None], emissions, -self.xp.inf)
        log_z, labels, pairs = self._expect(emissions, mask, pairs=True)
        gold_log_z, gold_labels, gold_pairs = self._expect(gold, mask, pairs=True)
        return float(log_z - gold_log_z), labels - gold_labels, pairs - gold_pairs

    def mean_loss(
        self, rows: Array, padding: Padding, allowed: Array
    ) -> tuple[float, Array, Array]:
        """`loss` per item, for emissions and allowed labels that have a row for each item."""
        on_device = Padding._make(map(self.xp.asarray, padding))
        grid, size = on_device.forward, len(rows)
        loss, d_grid, d_moves = self.loss(
            rows[grid], on_device.mask, self.xp.asarray(allowed)[grid]
        )
        return loss / size, on_device.flatten(d_grid) / size, d_moves / size

    def _expect(self, emissions: Array, mask: Array, *, pairs: bool) -> tuple[Array, Array, Array]:
        """Forward-backward: log Z, and the expected labels and transitions.

        Rescaling each step, in double precision, spares a logarithm for each pair of labels.
        """
        xp = self.xp
        peaks = emissions.max(axis=2, keepdims=True)
        emit = xp.exp((emissions - peaks).astype("float64"))
        move = xp.exp(self.transitions.astype("float64"))
        real = mask[:, :, None]
        alpha, scales, ones = emit.copy(), xp.empty(peaks.shape), xp.ones((len(move), 1))
        previous = None
        for step, scale in zip(alpha, scales, strict=True):
            if previous is not None:
                step *= previous.dot(move)
            step /= step.dot(ones, out=scale)
            previous = step
        emit *= real / scales
        beta, padded = xp.ones_like(emit), (~real).astype("float64")
        for t in range(len(emit) - 1, 0, -1):
            xp.add((emit[t] * beta[t]).dot(move.T), padded[t], out=beta[t - 1])
        transitions = None
        if pairs:
            n = len(move)
            after = (emit * beta)[1:].reshape(-1, n)
            transitions = (alpha[:-1].reshape(-1, n).T @ after * move).astype(emissions.dtype)
        log_z = ((xp.log(scales) + peaks) * real).sum()
        return log_z, (alpha * beta * real).astype(emissions.dtype), transitions
