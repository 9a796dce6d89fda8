"""Find the runs of bare words inside punctuated text, which Whisper often leaves.

A model trusts the marks that it sees: beside them, it takes a run with none for one long sentence.
So each such run is read apart, with the marks and capitals around it hidden.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from .case import LOWER
from .gaps import opening, read_gap
from .marks import MarkScheme
from .passages import Passage, Reading

# The fewest words with no mark that make a bare run,
_SURE = 45  # where nothing else shows it,
_UNFINISHED = 12  # where the text ends with no stop, or begins amid the run,
_UNCASED = 5  # and where a sentence lacks the capital that the others have.
_MARGIN = 12  # the words of context on each side of a run


def read_apart(passage: Passage, scheme: MarkScheme) -> tuple[list[Reading], list[int]]:
    """Return readings that decide each word once, and the capitals that those hide."""
    readings, hidden, done, size = [], [], 0, len(passage.words)
    for run in _find_runs(passage, scheme):
        if done < run.start:
            readings.append(_read_as_typed(passage, done, run.start))
        opens = _follows_stop(passage, run.start, scheme)
        first, last = run.start if opens else max(run.start - _MARGIN, 0), run.stop + _MARGIN
        words, gaps, _, _ = passage.cut(first, min(last, size))
        inner = [" " if read_gap(gap).has_mark else gap for gap in gaps[1:-1]]
        gaps = [opening(gaps[0]) if opens else " ", *inner, gaps[-1] if last >= size else " "]
        bare = Passage(words, gaps, [LOWER] * len(words))
        readings.append(Reading(bare, range(run.start - first, run.stop - first)))
        hidden += [i for i in range(run.start + 1, min(run.stop + 1, size)) if passage.typed[i]]
        done = run.stop
    if done < size:
        readings.append(_read_as_typed(passage, done, size))
    return readings, hidden


def find_finished(passage: Passage, scheme: MarkScheme) -> Iterator[int]:
    """Yield the words of each sentence that has its capital and its stop, in punctuated text.

    A lone sentence does not count: a keyboard or a recogniser gives those two to any message.
    """
    gaps, typed, size = passage.gaps, passage.typed, len(passage.words)
    marked = [i for i in range(1, size + 1) if _is_marked(gaps[i])] if any(typed) else []
    if len(marked) > 1:
        for start, end in pairwise([0, *(i for i in marked if _follows_stop(passage, i, scheme))]):
            cuts = [start, *marked[bisect_right(marked, start) : bisect_right(marked, end)]]
            if typed[start] and all(b - a < _SURE for a, b in pairwise(cuts)):
                yield from range(start, end)


def _read_as_typed(passage: Passage, start: int, end: int) -> Reading:
    part = passage.cut(start, end)
    if start and part.typed[0]:
        part.gaps[0] = opening(part.gaps[0])
    return Reading(part, range(end - start))


def _find_runs(passage: Passage, scheme: MarkScheme) -> Iterator[range]:
    words, gaps, typed, _ = passage
    size = len(words)
    marked = [i for i in range(1, size) if gaps[i] != " " and _is_marked(gaps[i])]
    if not marked:
        return
    is_cased = any(typed)
    for start, end in pairwise([0, *marked, size]):
        has_end = read_gap(gaps[end]).has_mark
        least = _SURE if has_end else _UNFINISHED
        lacks_capital = not typed[start] and words[start][0].islower()
        if is_cased and lacks_capital and _follows_stop(passage, start, scheme):
            least = _UNCASED
        elif is_cased and not start and not read_gap(gaps[0]).breaks_paragraph:
            least = min(least, 2 * _UNFINISHED - 4)
        capitals = [i for i in range(start + 1, end) if typed[i]]
        if "i" in words[start:end] and is_cased:
            is_uncased = any(words[i] == "i" and not typed[i] for i in range(start, end))
            least = min(least, _UNFINISHED) if is_uncased else least
        # A run with no capitals ends at the first one, if that is near the writer's next mark.
        if has_end and capitals and capitals[0] - start >= least and end - capitals[0] < _SURE:
            yield range(start, capitals[0])
        elif end - start >= max(least, _UNFINISHED if has_end else 0):
            yield range(start, end - has_end)  # the model must see a mark to say what it is


def _is_marked(gap: str) -> bool:
    return (info := read_gap(gap)).has_mark and not info.glued


def _follows_stop(passage: Passage, i: int, scheme: MarkScheme) -> bool:
    gap = read_gap(passage.gaps[i])
    return gap.breaks_paragraph or gap.is_sure_stop(not i or scheme.takes_dot(passage.words[i - 1]))
