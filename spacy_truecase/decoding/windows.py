"""Run a model on passages of any length, in batches of bounded size."""

import multiprocessing
import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from spacy.training.batchers import minibatch_by_padded_size

from ..models.contract import RestorerModel, Window
from ..text.case import CaseMap
from ..text.passages import Passage, Reading
from ..text.predictions import Prediction, join
from .predictions import nothing, predict

BATCH_WORDS = 2048
_MAX_ASKED_ABOUT = 1  # words. A rule may ask the model what a lone one is, such as a label.
_BATCHES_A_THREAD = 8  # or more, so that the threads finish together


class _Part(NamedTuple):
    """The words that one window reads, and those that it decides."""

    passage: Passage
    keep: slice
    is_idle: bool


def predict_in_windows(
    model: RestorerModel,
    readings: Sequence[Reading],
    case: CaseMap | None = None,
    threads: int | None = None,
) -> Iterator[Prediction]:
    """Predict each reading. Where one is cut depends on its length, never on its batch mates."""
    parts = [list(_cover(reading, model.window)) for reading in readings]
    # A pipeline's Docs may repeat, as may a text's paragraphs. Each different one is read once.
    passages = list(
        {_key(p.passage): p.passage for own in parts for p in own if not p.is_idle}.values()
    )

    def run(batch: list[Passage]) -> list[Prediction]:
        return predict(model, batch, case)

    shares = model.shares_threads and len(passages) > 1
    threads = min(threads or default_threads(), len(passages)) if shares else 1
    if threads > 1:
        size = sum(len(passage.words) for passage in passages) // (_BATCHES_A_THREAD * threads)
        batches = list(_batch(passages, min(size, BATCH_WORDS)))[::-1]
        # The pool lives for this call alone, so a later fork has no thread to lose.
        with ThreadPoolExecutor(threads) as pool:
            found = list(pool.map(run, batches))
    else:
        found = list(map(run, batches := list(_batch(passages, BATCH_WORDS))))
    by_key = dict(zip(map(_key, chain(*batches)), chain(*found), strict=True))

    def prediction(part: _Part) -> Prediction:
        whole = nothing(model, part.passage.words) if part.is_idle else by_key[_key(part.passage)]
        return whole if part.keep == slice(0, len(whole.forms)) else whole.cut(part.keep)

    return (join(list(map(prediction, own))) for own in parts)


def default_threads() -> int:
    if multiprocessing.parent_process():  # its siblings have the other cores
        return 1
    if (stated := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return max(int(stated), 1)
    return count_cores()


def count_cores() -> int:
    """Count those that this process may use, within any container's quota."""
    from loky import cpu_count

    return cpu_count()


def _key(passage: Passage) -> Hashable:
    return *passage.words, *passage.gaps, *passage.typed


def _cover(reading: Reading, window: Window) -> Iterator[_Part]:
    keep, length = reading.keep, len(reading.passage.words)
    count = -(-len(keep) // window.size)
    for i in range(count):
        first, last = (keep.start + len(keep) * n // count for n in (i, i + 1))
        start, end = max(first - window.margin, 0), min(last + window.margin, length)
        idle = reading.idle[first - keep.start : last - keep.start]
        is_idle = len(idle) > _MAX_ASKED_ABOUT and all(idle)
        yield _Part(reading.passage.cut(start, end), slice(first - start, last - start), is_idle)


def _batch(passages: list[Passage], size: int) -> Iterable[list[Passage]]:
    """Put passages of like length together, so that little is padding."""
    return minibatch_by_padded_size(
        passages, size, len(passages) + 1, get_length=lambda p: len(p.words)
    )
