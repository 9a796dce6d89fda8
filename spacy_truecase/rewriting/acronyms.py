"""`acronyms`: join the letters that a speaker spelt: "f b i" is FBI, and "r and d" R&D."""

import re
from itertools import takewhile

from ..text.case import UPPER
from ..text.written import Written
from .cardinals import SMALL
from .draft import Draft, Labels, Reading

_LETTER = re.compile(r"[a-z](?:'s)?")
_AMPERSAND = re.compile(r"((?:[a-z] ){1,2})and ([a-z])(?:('s)|(?! [^ai\W]\b))(?: |$)")
_MAX_LETTERS = 8
_GLUE = ("-", "'", "/")
_WORDS = ("a", "i")
_USUAL_COUNT = 5  # a model has seen "X&Y" less often
_FAR_COMMONER = 10

_STARTS: Labels = (Written.STARTS,)
_JOINS: Labels = (Written.JOINS,)
_WORD: Labels = (Written.WORD, Written.STUTTER)


def rewrite(draft: Draft) -> None:
    letters = [i for i, word in enumerate(draft.words) if len(word) == 1 and word.isalpha()]
    for start in letters:
        if "and" in draft.words[start + 1 : start + 3]:
            _join_with_ampersand(draft, start)
    for start in letters:
        if _LETTER.fullmatch(draft.word(start + 1)) and draft.gaps[start][-1:] not in _GLUE:
            _join(draft, start)


def _join(draft: Draft, start: int) -> None:
    end = start
    for word in takewhile(_LETTER.fullmatch, draft.phrase(start, _MAX_LETTERS + 1)):
        end += 1
        if len(word) > 1:
            break
    if end - start == 2 and draft.gaps[end].startswith("-"):  # an x-ray
        end -= 1
    if 2 <= end - start <= _MAX_LETTERS:
        whole = range(start, end)
        if _is_far_commonest(draft, whole):
            own = whole
        else:
            readings = [_reading(whole, own) for own in _spans(draft, whole)]
            may_be_words = any(draft.words[i] in _WORDS for i in (start, end - 1))
            own = draft.choose(start, readings, range(0) if may_be_words else whole)
        joined, apostrophe, s = "".join(draft.words[own.start : own.stop]).partition("'")
        is_time = joined in ("am", "pm") and _may_be_hour(draft.before(own.start))
        if own and not is_time:
            draft.respell(own.start, own.stop, joined.upper() + apostrophe + s)
    draft.taken.update(range(start, end))


def _spans(draft: Draft, whole: range) -> list[range]:
    """List the acronyms that the letters may hold. An "a" or an "i" at an end may be a word."""
    start, end, words = whole.start, whole.stop, draft.words
    firsts = [i for i in range(start, end) if all(word in _WORDS for word in words[start:i])]
    lasts = [i for i in range(end, start, -1) if all(word in _WORDS for word in words[i:end])]
    return [range(0), *(range(a, b) for a in firsts for b in lasts if b - a > 1)]


def _reading(whole: range, own: range) -> Reading[range]:
    labels = [_STARTS if i == own.start and own else _JOINS if i in own else _WORD for i in whole]
    return Reading(own, labels)


def _is_far_commonest(draft: Draft, whole: range) -> bool:
    """Say whether an acronym needs no context, as it is far commoner than any that it holds."""
    spans = _spans(draft, whole)[1:]
    count, *others = (_count(draft, "".join(draft.words[own.start : own.stop])) for own in spans)
    return len(whole) > 2 and count > _FAR_COMMONER * max(others, default=0)


def _count(draft: Draft, letters: str) -> int:
    return int(draft.case_counts(letters.partition("'")[0])[UPPER])


def _may_be_hour(word: str) -> bool:
    return word[-1:].isdigit() or word in SMALL


def _join_with_ampersand(draft: Draft, start: int) -> None:
    """Join a known one, such as AT&T. Two letters in their order may be a list."""
    before = draft.before(start)
    if draft.gaps[start][-1:] in _GLUE or (len(before) == 1 and before not in _WORDS):
        return
    if not (match := _AMPERSAND.match(" ".join(draft.phrase(start, 5)))):
        return
    first, last = match[1].replace(" ", ""), match[2]
    if _count(draft, f"{first}&{last}") > _USUAL_COUNT:
        may_be_words = len(first) == 1 and (first < last or last in _WORDS)
        if draft.is_sure(start + len(first), [_JOINS] * 2, usually=not may_be_words):
            draft.respell(
                start, start + len(first) + 2, f"{first}&{last}".upper() + (match[3] or "")
            )
