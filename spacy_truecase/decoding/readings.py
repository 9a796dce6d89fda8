"""Cut passages into what a model reads, so that it decides each word once."""

from collections import deque
from collections.abc import Iterable, Iterator

from ..text.case import LOWER
from ..text.gaps import opening, read_gap
from ..text.marks import MarkScheme
from ..text.passages import Passage, Reading

_MARGIN = 12  # the words of context on each side of a run that is read apart


def cut_readings(
    passages: Iterable[tuple[int, Passage]], apart: Iterable[range], scheme: MarkScheme
) -> Iterator[Reading]:
    """Yield the readings in order. Each passage comes with the index of its first word."""
    runs = deque(apart)
    for first, passage in passages:
        done, size = 0, len(passage.words)
        while runs and runs[0].start < first + size:
            run = runs.popleft()
            if done < run.start - first:
                yield _read_as_typed(passage, done, run.start - first)
            yield _read_bare(passage, run.start - first, done := run.stop - first, scheme)
        if done < size:
            yield _read_as_typed(passage, done, size)


def _read_as_typed(passage: Passage, start: int, end: int) -> Reading:
    part = passage.cut(start, end)
    if start and part.typed[0]:
        part.gaps[0] = opening(part.gaps[0])
    return Reading(part, range(end - start))


def _read_bare(passage: Passage, start: int, end: int, scheme: MarkScheme) -> Reading:
    opens, size = passage.follows_stop(start, scheme), len(passage.words)
    first, last = start if opens else max(start - _MARGIN, 0), end + _MARGIN
    words, gaps, _, _ = passage.cut(first, min(last, size))
    inner = [" " if read_gap(gap).has_mark else gap for gap in gaps[1:-1]]
    gaps = [opening(gaps[0]) if opens else " ", *inner, gaps[-1] if last >= size else " "]
    return Reading(Passage(words, gaps, [LOWER] * len(words)), range(start - first, end - first))
