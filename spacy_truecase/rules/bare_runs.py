"""Find the runs of bare words inside punctuated text, which Whisper often leaves.

A model trusts the marks that it sees: beside them, it takes a run with none for one long sentence.
So each such run is read apart, with the marks and capitals around it hidden.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..text.case import LOWER
from ..text.gaps import read_gap
from ..text.marks import MarkScheme
from ..text.passages import Passage
from .constraints import SCORED, Constraints, Stages, Text

# The fewest words with no mark that make a bare run,
_SURE = 45  # where nothing else shows it,
_UNFINISHED = 12  # where the text ends with no stop, or begins amid the run,
_UNCASED = 5  # and where a sentence lacks the capital that the others have.


def apply(text: Text, says: Constraints) -> Stages:
    hidden: list[int] = []  # the capitals that the model does not see
    for first, passage in says.passages() if text.options.punct else ():
        size = len(passage.words)
        marked = [
            i for i in range(1, size + 1) if passage.gaps[i] != " " and _is_marked(passage.gaps[i])
        ]
        says.unbiased += [first + i for i in _find_finished(passage, marked, text.scheme)]
        for run in _find_runs(passage, [i for i in marked if i < size], text.scheme):
            says.read_apart.append(range(first + run.start, first + run.stop))
            inside = range(run.start + 1, min(run.stop + 1, size))
            hidden += [first + i for i in inside if passage.typed[i]]
    yield SCORED
    if hidden:  # after a stop every word has a capital, and elsewhere only a name has
        as_name = 1 - text.prediction.shape_probs[hidden, LOWER].clip(0, 0.995)
        says.favour_stops(np.array(hidden) - 1, -np.log(as_name))


def _find_finished(passage: Passage, marked: list[int], scheme: MarkScheme) -> Iterator[int]:
    """Yield the words of each sentence that has its capital and its stop, in punctuated text.

    A lone sentence does not count: a keyboard or a recogniser gives those two to any message.
    """
    typed = passage.typed
    if len(marked) > 1 and any(typed):
        for start, end in pairwise([0, *(i for i in marked if passage.follows_stop(i, scheme))]):
            cuts = [start, *marked[bisect_right(marked, start) : bisect_right(marked, end)]]
            if typed[start] and all(b - a < _SURE for a, b in pairwise(cuts)):
                yield from range(start, end)


def _find_runs(passage: Passage, marked: list[int], scheme: MarkScheme) -> Iterator[range]:
    words, gaps, typed, _ = passage
    size = len(words)
    if not marked:
        return
    is_cased = any(typed)
    for start, end in pairwise([0, *marked, size]):
        has_end = read_gap(gaps[end]).has_mark
        least = _SURE if has_end else _UNFINISHED
        lacks_capital = not typed[start] and words[start][0].islower()
        if is_cased and lacks_capital and passage.follows_stop(start, scheme):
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
