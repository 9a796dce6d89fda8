"""With no sentences to go by, Lui and Wang (2013) read a stream in windows that overlap."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

SIZE, STEP = 18, 6
T = TypeVar("T")


def cover(length: int) -> list[slice]:
    """Each item is in three windows. Those that reach over an end are cut short."""
    return [slice(max(i, 0), min(i + SIZE, length)) for i in range(STEP - SIZE, length, STEP)]


def gather(length: int, results: Iterable[Sequence[T]]) -> list[list[T]]:
    """From a result for each window of `cover`, what each item got, the middle window's first."""
    ballots: list[list[T]] = [[] for _ in range(length)]
    for window, result in zip(cover(length), results, strict=True):
        for ballot, item in zip(ballots[window], result, strict=True):
            ballot.append(item)
    return [[middle, first, last] for first, middle, last in ballots]


def majority(ballot: Sequence[T]) -> T:
    """If all differ, the first."""
    return Counter(ballot).most_common(1)[0][0]
