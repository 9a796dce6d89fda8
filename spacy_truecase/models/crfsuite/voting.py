"""With no sentences to go by, Lui and Wang (2013) read a stream in windows that overlap."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Voting(NamedTuple):
    """A vote among three windows over each item, which start `step` items apart."""

    step: int = 6

    @property
    def size(self) -> int:
        return 3 * self.step

    def cover(self, length: int) -> list[slice]:
        """Return the windows. Those that reach over an end are cut short."""
        starts = range(self.step - self.size, length, self.step)
        return [slice(max(i, 0), min(i + self.size, length)) for i in starts]

    def gather(self, length: int, results: Iterable[Sequence[T]]) -> list[list[T]]:
        """From a result for each window, return what each item got, the middle window's first."""
        ballots: list[list[T]] = [[] for _ in range(length)]
        for window, result in zip(self.cover(length), results, strict=True):
            for ballot, item in zip(ballots[window], result, strict=True):
                ballot.append(item)
        return [[middle, first, last] for first, middle, last in ballots]


def majority(ballot: Sequence[T]) -> T:
    """Return the commonest item or, if all differ, the first."""
    return Counter(ballot).most_common(1)[0][0]
