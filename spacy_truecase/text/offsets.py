"""Lead from an offset in a text to one in its changed version, and back."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any, Self

import numpy as np


class OffsetMap:
    """The ranges in which two texts differ, in order: a start and an end in one, then the other."""

    def __init__(self, rows: Any) -> None:
        self.rows = np.asarray(rows, "int64").reshape(-1, 4)

    @classmethod
    def of(cls, changes: Iterable[tuple[int, int, str]]) -> Self:
        """Map a text to itself with each range replaced. One inside another follows it."""
        rows, shift, done = [], 0, 0
        for start, end, text in changes:
            start, done = max(start, done), max(end, done)
            rows.append((start, done, start + shift, start + shift + len(text)))
            shift += len(text) - (done - start)
        return cls(rows)

    def inverse(self) -> Self:
        return type(self)(self.rows[:, [2, 3, 0, 1]])

    def start(self, offset: int) -> int:
        """Map the start of a range. One inside a replacement moves to its start."""
        rows = self.rows
        i = bisect_right(rows[:, 1], offset)
        if i < len(rows) and rows[i, 0] <= offset:
            return int(rows[i, 2])
        return int(offset + (rows[i - 1, 3] - rows[i - 1, 1] if i else 0))

    def end(self, offset: int) -> int:
        """Map the end of a range. One inside a replacement moves to its end."""
        if not (i := bisect_left(self.rows[:, 0], offset)):
            return int(offset)
        return int(self.rows[i - 1, 3] + max(offset - self.rows[i - 1, 1], 0))

    def range(self, start: int, end: int) -> tuple[int, int]:
        """Map a range. One that only the first text has becomes empty."""
        return (first := self.start(start)), max(self.end(end), first)
