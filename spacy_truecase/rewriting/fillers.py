"""`fillers`: drop "um" and "er", the first of two copies of some words, and an idle "you know"."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from ..text.written import Written
from .cardinals import SMALL
from .draft import Draft

_FILLER = re.compile(r"u+[hm]+|e+r+m*")
_ASSENT = frozenset(["huh", "hum", "oh"])  # uh huh, um hum, uh oh
_DROPPED = (Written.FILLER, Written.STUTTER)
_MAX_REPEAT = 3  # words
# One who hesitates within so many words stutters more often than the text that a model learns from.
_NEAR, _HESITANT_ODDS, _FLUENT_ODDS = 24, 60.0, 2.0


def rewrite(draft: Draft) -> None:
    dropped = {i for i, word in enumerate(draft.words) if _is_filler(draft, i, word)}
    dropped.update(_find_asides(draft))
    repeats: set[int] = set()
    for _ in range(2):  # one may hide another: "it's been it's it's been"
        repeats.update(_find_repeats(draft, dropped | repeats))
    _drop_runs(draft, dropped | repeats, repeats)


def _is_filler(draft: Draft, i: int, word: str) -> bool:
    if i in draft.taken or not _FILLER.fullmatch(word):
        return False
    typed, is_shouted = draft.typed(i), draft.is_shouted(i)
    is_after_title = i > 0 and draft.gaps[i] == ". " and draft.takes_dot(draft.words[i - 1])
    has_capital = typed != word and (typed.isupper() or is_after_title or not draft.opens(i))
    is_part = draft.after(i) in _ASSENT or "-" in (draft.gaps[i], draft.gaps[i + 1])
    is_unit = word == "um" and draft.before(i).isdigit()
    if (has_capital and not is_shouted and not _is_set_off(draft, i, i + 1)) or is_part or is_unit:
        return False
    # "Er" is also the ER, and "uh uh" may mean no.
    is_doubtful = word == "er" or word == "uh" in (draft.before(i), draft.after(i))
    is_set_off = _is_set_off(draft, i, i + 1)
    if is_set_off and not (is_doubtful or is_after_title):  # its writer has shown what it is
        return True
    return draft.is_sure(i, [_DROPPED], usually=is_set_off or not is_doubtful)


def _is_set_off(draft: Draft, start: int, end: int) -> bool:
    is_acronym = draft.typed(start).isupper() and not draft.is_shouted(start)
    is_after_mark = draft.opens(start) or "," in draft.gaps[start]
    return is_after_mark and draft.gaps[end].startswith(",") and not is_acronym


def _find_asides(draft: Draft) -> Iterator[int]:
    for i, word in enumerate(draft.words):
        is_free = word == "you" and draft.phrase(i, 2) == ["you", "know"]
        if is_free and draft.is_sure(i, [_DROPPED] * 2, usually=_is_set_off(draft, i, i + 2)):
            yield from (i, i + 1)


def _find_repeats(draft: Draft, gone: set[int]) -> Iterator[int]:
    """Yield the first of two copies of up to three words, among those that are not gone."""
    spoken = [i for i in range(len(draft.words)) if i not in gone]
    words = [draft.words[i] for i in spoken]
    for n, word in enumerate(words):
        if word not in words[n + 1 : n + 1 + _MAX_REPEAT]:
            continue
        is_fluent = gone.isdisjoint(range(spoken[n] - _NEAR, spoken[n] + _NEAR))
        odds = _FLUENT_ODDS if is_fluent else _HESITANT_ODDS
        for size in range(_MAX_REPEAT, 0, -1):
            first = spoken[n : n + size]
            is_twice = words[n : n + size] == words[n + size : n + 2 * size]
            if is_twice and _is_stutter(draft, first, spoken[n + 2 * size - 1], odds):
                yield from first
                break


def _is_stutter(draft: Draft, first: list[int], last: int, odds: float) -> bool:
    inner = range(first[0] + 1, last + 1)
    if first[0] in draft.taken or any(i in draft.taken or i in draft.breaks for i in inner):
        return False
    if any(draft.gaps[i].strip() not in ("", ",") or draft.opens(i) for i in inner):
        return False
    if any(draft.words[i] in SMALL or not draft.words[i][0].isalpha() for i in first):
        return False  # a digit that is said twice is meant twice
    return draft.is_sure(first[0], [_DROPPED] * (first[-1] + 1 - first[0]), odds=odds)


def _drop_runs(draft: Draft, words: set[int], repeats: set[int]) -> None:
    for _, run in groupby(enumerate(sorted(words)), lambda pair: pair[1] - pair[0]):
        found = [i for _, i in run]
        cuts = [
            i
            for i in found[1:]
            if draft.gaps[i].strip() not in ("", ",", ".")
            or "\n" in draft.gaps[i]
            or draft.opens(i)
        ]
        for start, end in pairwise([found[0], *cuts, found[-1] + 1]):
            draft.drop(start, end, keeps_comma=start in repeats)
