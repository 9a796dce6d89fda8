"""The log-odds that pauses, the lengths of words and changes of speaker add to any model's marks.

A small network reads them beside the model's own probabilities of no mark, a comma and a stop, and
corrects those. `recipes/fit_pauses.py` makes its weights.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from ..text.arrays import Floats
from ..text.edits import Edits
from ..text.marks import MarkScheme
from ..text.timing import TimedSpan
from .lang.en import ENGLISH
from .state import SCORED, Stages, State, Text
from .timing_features import describe

PATH = Path(__file__).with_name("pauses.json")
_LONG_SILENCE = 10.0  # seconds; no sentence runs across one
_ANSWERED = 3.0  # log-odds of a stop, since a listener mostly waits for one before a "yeah"
_TURN_ODDS = 1.5  # the least odds of a stop where a turn ends


def apply(text: Text, state: State) -> Stages:
    if timings := text.context.timings:
        state.breaks.update(text.edits.starts.searchsorted(list(_find_silences(timings))).tolist())
        yield SCORED
        weights = _load()[text.model.pause_network]
        heard = text.edits, timings, text.scheme, weights, text.language.open_ended
        evidence, bias = pause_log_odds(text.mark_probs, *heard)
        state.vote_marks(evidence)
        state.bias += bias
        ends = [span.last for span in timings if span.is_answered]
        state.favour_stops((text.edits.starts.searchsorted(ends) - 1).clip(0), _ANSWERED)


def _find_silences(spans: Sequence[TimedSpan]) -> Iterator[int]:
    """Yield the offset of each item that follows a long silence."""
    for before, after in pairwise(spans):
        start, end, _ = before.timing
        if end is None and start is not None and after.first - before.last < 3:
            end = start + (before.last - before.first) / 5  # ample time to say it
        if end is not None and (after.timing.start or end) - end >= _LONG_SILENCE:
            yield after.first


def pause_log_odds(
    probs: Floats,
    edits: Edits,
    timings: Sequence[TimedSpan],
    scheme: MarkScheme,
    weights: dict[str, Floats],
    open_ended: Collection[str] = ENGLISH.open_ended,
) -> tuple[Floats, Floats]:
    """Return what the timings add to each label: to its probability, and to its bias."""
    features, informed, ends_turn = describe(edits, timings)
    ends_turn &= [word.lower() not in open_ended for word in edits.forms(edits.source)]
    kinds = kinds_of_labels(scheme)
    before = np.maximum(probs @ kinds, 1e-6)
    inputs = np.concatenate([np.log(before) / 4, features], axis=1)
    # With einsum, and so not on the threads of BLAS, which would starve other workers.
    hidden = np.tanh(np.einsum("wi,ij->wj", inputs, weights["hidden_W"]) + weights["hidden_b"])
    change = np.einsum("wi,ij->wj", hidden, weights["output_W"]) + weights["output_b"]
    # The model read on into another speaker's words, and may be too sure that the sentence does.
    after = before * np.exp(change)
    shortfall = np.log(_TURN_ODDS * after[:, :2].sum(axis=1) / after[:, 2])
    change[:, 2] += ends_turn * shortfall.clip(0)
    columns, informed = kinds.argmax(axis=1), informed[:, None]
    return informed * change[:, columns], informed * weights["kind_bias"][columns]


def kinds_of_labels(scheme: MarkScheme) -> Floats:
    """Return a row for each label, with a one under no mark, a comma or a stop."""
    return np.eye(3)[[bool(label.mark) + label.is_stop for label in scheme.labels]]


@cache
def _load() -> dict[str, dict[str, Floats]]:
    networks = json.loads(PATH.read_bytes()).items()
    return {
        key: {name: np.array(value) for name, value in network.items()} for key, network in networks
    }
