"""Make batches of examples of like length."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example
from spacy.training.batchers import minibatch_by_padded_size
from spacy.util import minibatch


def create_batcher_v1(
    *, size: int = 2048, buffer: int = 8192, count: int = 0, characters: bool = False
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Make a batcher like `spacy.batch_by_padded`, but one that shuffles its batches.

    size (int): The words in a batch, padding included.
    buffer (int): The examples that are sorted and shuffled together.
    count (int): If not 0, the examples in a batch, in place of `size`. They go by their characters.
    characters (bool): Whether `size` counts characters, as suits a model that reads them.
    RETURNS (Callable): A function from examples to batches.

    >>> sorted(map(len, create_batcher_v1(size=4)(["a", "b", "ccc"])))
    [1, 2]
    """
    length = _count_characters if characters or count else len
    return partial(_batch, size=size, buffer=buffer, count=count, length=length)


def _batch(
    items: Iterable[Example],
    *,
    size: int,
    buffer: int,
    count: int,
    length: Callable[[Example], int],
) -> Iterator[list[Example]]:
    for pool in minibatch(items, buffer):
        random.shuffle(pool)
        if count:
            batches = list(minibatch(sorted(pool, key=length), count))
        else:
            batches = list(minibatch_by_padded_size(pool, size, buffer, get_length=length))
        random.shuffle(batches)
        yield from batches


def _count_characters(example: Example) -> int:
    return len(example.text)
