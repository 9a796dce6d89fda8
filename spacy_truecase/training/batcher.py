"""Batches of examples of like length."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example
from spacy.util import minibatch


def create_batcher_v1(
    *, size: int = 2048, buffer: int = 8192, count: int = 0
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """As `spacy.batch_by_padded`, but shuffled: that one yields each buffer from short to long.

    size: the words in a batch, padding included.
    buffer: the examples that are sorted and shuffled together.
    count: if not 0, the examples in a batch, in place of `size`. They go by their characters.
    """
    return partial(_batch, size=size, buffer=buffer, count=count)


def _batch(
    items: Iterable[Example], *, size: int, buffer: int, count: int
) -> Iterator[list[Example]]:
    for pool in minibatch(items, buffer):
        random.shuffle(pool)
        if count:
            batches = list(minibatch(sorted(pool, key=lambda item: len(item.text)), count))
        else:
            batches = [[]]
            for item in sorted(pool, key=len):
                if batches[-1] and (len(batches[-1]) + 1) * len(item) > size:
                    batches.append([])
                batches[-1].append(item)
        random.shuffle(batches)
        yield from batches
