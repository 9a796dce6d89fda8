"""Run a model on passages of any length, in batches of bounded size."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .interface import Passage, Prediction, RestorerModel

WINDOW = 160  # the words that one window decides, at most
MARGIN = 20  # the words of context on each side of them
BATCH_WORDS = 2048


class _Window(NamedTuple):
    passage: int
    start: int
    end: int
    keep: slice


def predict(model: RestorerModel, passages: Sequence[Passage]) -> list[Prediction]:
    """Where a passage is cut depends on its length alone, never on its batch mates."""
    windows = [w for i, passage in enumerate(passages) for w in _cover(i, len(passage.words))]
    results: dict[tuple[int, int], Prediction] = {}
    for batch in _batch(windows):
        predictions = model.predict([passages[w.passage].cut(w.start, w.end) for w in batch])
        for window, prediction in zip(batch, predictions, strict=True):
            kept = Prediction._make(part[window.keep] for part in prediction)
            results[window.passage, window.start] = kept
    parts: list[list[Prediction]] = [[] for _ in passages]
    for window in windows:
        parts[window.passage].append(results[window.passage, window.start])
    return [join(own) for own in parts]


def join(parts: Sequence[Prediction]) -> Prediction:
    """Predictions end to end."""
    if len(parts) == 1:
        return parts[0]
    forms, *arrays = zip(*parts, strict=True)
    return Prediction([form for part in forms for form in part], *map(np.concatenate, arrays))


def _cover(passage: int, length: int) -> Iterator[_Window]:
    count = -(-length // WINDOW)
    for i in range(count):
        first, last = length * i // count, length * (i + 1) // count
        start = max(first - MARGIN, 0)
        yield _Window(
            passage, start, min(last + MARGIN, length), slice(first - start, last - start)
        )


def _batch(windows: list[_Window]) -> Iterator[list[_Window]]:
    """Windows of like length go together, so that little is padding."""
    batch: list[_Window] = []
    for window in sorted(windows, key=lambda w: w.end - w.start):
        if (len(batch) + 1) * (window.end - window.start) > BATCH_WORDS:
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch
