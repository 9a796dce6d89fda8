"""Batches of examples of like length."""

import random
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import partial

from spacy.util import minibatch


def create_batcher_v1(
    *, size: int = 2048, buffer: int = 8192
) -> Callable[[Iterable[Sized]], Iterator[list[Sized]]]:
    """As `spacy.batch_by_padded`, but shuffled: that one yields each buffer from short to long.

    size: the words in a batch, padding included.
    buffer: the examples that are sorted and shuffled together.
    """
    return partial(_batch, size=size, buffer=buffer)


def _batch(items: Iterable[Sized], *, size: int, buffer: int) -> Iterator[list[Sized]]:
    for pool in minibatch(items, buffer):
        random.shuffle(pool)
        batches: list[list[Sized]] = [[]]
        for item in sorted(pool, key=len):
            if batches[-1] and (len(batches[-1]) + 1) * len(item) > size:
                batches.append([])
            batches[-1].append(item)
        random.shuffle(batches)
        yield from batches
