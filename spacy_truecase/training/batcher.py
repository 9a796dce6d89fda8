"""Make batches of examples of like length."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example
from spacy.util import minibatch


def create_batcher_v1(
    *, size: int = 2048, buffer: int = 8192, count: int = 0
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Make a batcher like `spacy.batch_by_padded`, but one that shuffles its batches.

    size (int): The words in a batch, padding included.
    buffer (int): The examples that are sorted and shuffled together.
    count (int): If not 0, the examples in a batch, in place of `size`. They go by their characters.
    RETURNS (Callable): A function from examples to batches.

    >>> sorted(map(len, create_batcher_v1(size=4)(["a", "b", "ccc"])))
    [1, 2]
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
