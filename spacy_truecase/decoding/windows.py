"""Run a model on passages of any length, in batches of bounded size."""

import multiprocessing
import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from spacy.training.batchers import minibatch_by_padded_size

from ..models.contract import RestorerModel, Window
from ..text.case import CaseMap
from ..text.passages import Reading
from ..text.predictions import Prediction, join
from .predictions import predict

BATCH_WORDS = 2048
_BATCHES_A_THREAD = 8  # or more, so that the threads finish together


class _Part(NamedTuple):
    """The words of a reading that one window reads, and those that it decides."""

    reading: int
    start: int
    end: int
    keep: slice


def predict_in_windows(
    model: RestorerModel,
    readings: Sequence[Reading],
    case: CaseMap | None = None,
    threads: int | None = None,
) -> Iterator[Prediction]:
    """Predict each reading. Where one is cut depends on its length, never on its batch mates."""
    parts = [
        part for i, reading in enumerate(readings) for part in _cover(i, reading, model.window)
    ]

    def run(batch: list[_Part]) -> list[Prediction]:
        cuts = [readings[part.reading].passage.cut(part.start, part.end) for part in batch]
        return predict(model, cuts, case)

    threads = min(threads or default_threads(), len(parts)) if model.shares_threads else 1
    if threads > 1:
        size = sum(part.end - part.start for part in parts) // (_BATCHES_A_THREAD * threads)
        batches = list(_batch(parts, min(size, BATCH_WORDS)))[::-1]
        # The pool lives for this call alone, so a later fork has no thread to lose.
        with ThreadPoolExecutor(threads) as pool:
            found = list(pool.map(run, batches))
    else:
        found = list(map(run, batches := list(_batch(parts, BATCH_WORDS))))
    by_reading: list[dict[int, Prediction]] = [{} for _ in readings]
    for batch, predictions in zip(batches, found, strict=True):
        for part, prediction in zip(batch, predictions, strict=True):
            by_reading[part.reading][part.start + part.keep.start] = prediction.cut(part.keep)
    return (join([pieces[first] for first in sorted(pieces)]) for pieces in by_reading)


def default_threads() -> int:
    if multiprocessing.parent_process():  # its siblings have the other cores
        return 1
    if (stated := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return max(int(stated), 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _cover(number: int, reading: Reading, window: Window) -> Iterator[_Part]:
    keep, length = reading.keep, len(reading.passage.words)
    count = -(-len(keep) // window.size)
    for i in range(count):
        first, last = (keep.start + len(keep) * n // count for n in (i, i + 1))
        start, end = max(first - window.margin, 0), min(last + window.margin, length)
        yield _Part(number, start, end, slice(first - start, last - start))


def _batch(parts: list[_Part], size: int) -> Iterable[list[_Part]]:
    """Put parts of like length together, so that little is padding."""
    return minibatch_by_padded_size(
        parts, size, buffer=len(parts) + 1, get_length=lambda part: part.end - part.start
    )
