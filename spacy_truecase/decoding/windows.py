"""Run a model on passages of any length, in batches of bounded size."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..models.contract import RestorerModel, Window
from ..text.case import CaseMap
from ..text.passages import Passage
from .predictions import Prediction, join, predict

BATCH_WORDS = 2048


class _Part(NamedTuple):
    """These are the words of a passage that one window reads, and those that it decides."""

    passage: int
    start: int
    end: int
    keep: slice


def predict_in_windows(
    model: RestorerModel, passages: Sequence[Passage], case: CaseMap | None = None
) -> list[Prediction]:
    """Predict each passage. Where one is cut depends on its length, never on its batch mates."""
    parts = [part for i, p in enumerate(passages) for part in _cover(i, len(p.words), model.window)]
    results: dict[tuple[int, int], Prediction] = {}
    for batch in _batch(parts):
        cuts = [passages[part.passage].cut(part.start, part.end) for part in batch]
        found = predict(model, cuts, case)
        for part, prediction in zip(batch, found, strict=True):
            results[part.passage, part.start + part.keep.start] = prediction.cut(part.keep)
    by_passage: list[list[Prediction]] = [[] for _ in passages]
    for (passage, _), prediction in sorted(results.items()):
        by_passage[passage].append(prediction)
    return [join(own) for own in by_passage]


def _cover(passage: int, length: int, window: Window) -> Iterator[_Part]:
    count = -(-length // window.size)
    for i in range(count):
        first, last = length * i // count, length * (i + 1) // count
        start, end = max(first - window.margin, 0), min(last + window.margin, length)
        yield _Part(passage, start, end, slice(first - start, last - start))


def _batch(parts: list[_Part]) -> Iterator[list[_Part]]:
    """Put parts of like length together, so that little is padding."""
    batch: list[_Part] = []
    for part in sorted(parts, key=lambda part: part.end - part.start):
        if batch and (len(batch) + 1) * (part.end - part.start) > BATCH_WORDS:
            yield batch
            batch = []
        batch.append(part)
    if batch:
        yield batch
