"""Describe the gap after each word by the times and the speakers around it."""

from collections.abc import Sequence

import numpy as np

from ..text.arrays import Floats
from ..text.edits import Edits
from ..text.timing import TimedSpan

_NEARBY = 30  # the words on each side that show how a recogniser gives its times


def describe(edits: Edits, timings: Sequence[TimedSpan]) -> tuple[Floats, Floats, Floats]:
    """Describe the gap after each word.

    RETURNS: A row of features, whether anything is known of it, and whether a speaker's turn ends.
    """
    start, end, speaker = _time_words(edits, timings)
    length = np.where(end >= start, end - start, np.nan)
    pause, step = _shift(start, 1) - end, _shift(start, 1) - start
    step[~np.isnan(pause) | (step < 0)] = np.nan  # it serves where words have only their starts
    is_timed = ~np.isnan(pause)
    change = np.where(np.isnan(speaker + _shift(speaker, 1)), np.nan, speaker != _shift(speaker, 1))
    letters = np.log(np.minimum(edits.ends - edits.starts, 20) + 2.0)
    pace = np.log(length + 0.05) - letters
    slowness = pace - _nearby(pace)
    silence = np.log1p(pause.clip(0, 5) * 10) / 2
    resumes = np.any([_shift(speaker, n) == speaker for n in range(2, 6)], axis=0) & (change == 1)
    columns = [
        *(_shift(silence, n) for n in (-1, 0, 1)),
        *(_shift(slowness, n) for n in (0, 1)),
        *(_shift(change, n) for n in (-1, 0, 1)),
        np.log1p((-pause).clip(0, 5) * 10) / 2,  # an overlap
        np.log(length.clip(0, 5) + 0.05) + 1,
        np.log(step.clip(0, 5) + 0.05) + 1,
        letters - 2,
        resumes,
        3 * _nearby(np.where(is_timed, pause > 0.02, np.nan)),  # do the times run on?
        3 * _nearby(np.where(np.isnan(length), np.nan, length == 0)),  # are they coarse?
        _nearby(is_timed * 1.0),  # are they of segments?
        5 * _nearby(change),
        *(np.isnan(column) for column in (pause, length, _shift(length, 1), step, change)),
    ]
    informed = is_timed | ~np.isnan(length) | ~np.isnan(step) | (change == 1)
    informed[-1] = False
    # A word or two that is given to another speaker may be an interruption, or a mistake.
    is_aside = np.any([_shift(resumes * 1.0, -n) == 1 for n in (1, 2)], axis=0)
    ends_turn = (change == 1) & ~resumes & ~is_aside
    return np.nan_to_num(np.array(columns, float).T), informed, ends_turn


def _time_words(edits: Edits, timings: Sequence[TimedSpan]) -> Floats:
    """Return each word's start, end and speaker's number, or NaN. A word may be several items."""
    found = np.full((3, len(edits.starts)), np.nan)
    numbers: dict[object, int] = {}
    firsts = edits.ends.searchsorted([span.first for span in timings], "right").tolist()
    lasts = edits.starts.searchsorted([span.last for span in timings]).tolist()
    previous = 0
    for first, last, span in zip(firsts, lasts, timings, strict=True):
        start, end, speaker = span.timing
        if first < last:
            if start is not None and first >= previous:
                found[0, first] = start
            if end is not None:
                found[1, last - 1] = end
            if speaker is not None:
                found[2, first:last] = numbers.setdefault(speaker, len(numbers))
            previous = last
    return found


def _shift(values: Floats, by: int) -> Floats:
    """Give each word the value of the one that is `by` words later."""
    padded = np.pad(values, abs(by), constant_values=np.nan)
    return padded[abs(by) + by :][: len(values)]


def _nearby(values: Floats) -> Floats:
    """Return the mean of the known values around each."""
    known, window = ~np.isnan(values), np.ones(2 * _NEARBY + 1)
    total, count = (
        np.convolve(v, window)[_NEARBY:-_NEARBY] for v in (np.nan_to_num(values), known)
    )
    return total / np.maximum(count, 1)
