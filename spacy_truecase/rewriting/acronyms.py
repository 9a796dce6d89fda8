"""`acronyms`: join the letters that a speaker spelt: "f b i" is FBI, and "r and d" R&D."""

import re
from itertools import takewhile

from ..text.case import UPPER
from ..text.languages import DETERMINERS
from .draft import Draft

_LETTER = re.compile(r"[a-z](?:'s)?")
# The "i" or the "a" before one of these is a word, and no letter.
_AFTER_WORD = {
    "i": frozenset(
        """am think have had was will would can could do did don't mean know want need guess said
        saw just believe hope got went""".split()
    ),
    "a": frozenset("lot few little bit couple year month week day".split()),
}
_MAX_LETTERS = 8
_AMPERSAND = re.compile(r"((?:[a-z] ){1,2})and ([a-z])(?:('s)|(?! [^ai\W]\b))(?: |$)")
_GLUE = ("-", "'", "/")
_TAKE_AN = "aefhilmnorsx"
_USUAL_COUNT = 5  # a model has seen "X&Y" less often


def rewrite(draft: Draft) -> None:
    for start, word in enumerate(draft.words):
        if len(word) == 1 and "and" in draft.words[start + 1 : start + 3]:
            _join_with_ampersand(draft, start)
    for start, word in enumerate(draft.words):
        if (
            len(word) == 1
            and len(draft.word(start + 1)) in (1, 3)
            and draft.gaps[start][-1:] not in _GLUE
        ):
            letters = list(takewhile(_LETTER.fullmatch, draft.phrase(start, _MAX_LETTERS + 1)))
            end = start + len(letters)
            if (
                letters
                and letters[-1] in _AFTER_WORD
                and draft.after(end - 1) in _AFTER_WORD[letters[-1]]
                and not _is_usual(draft, "".join(letters))
            ):
                end -= 1
            if len(letters) > _MAX_LETTERS or "-" in draft.gaps[end][:1] * (end - start < 3):
                draft.taken.update(range(start, end))
            elif found := _choose(draft, start, end):
                joined, apostrophe, s = "".join(draft.words[found.start : found.stop]).partition(
                    "'"
                )
                draft.respell(found.start, found.stop, joined.upper() + apostrophe + s)


def _join_with_ampersand(draft: Draft, start: int) -> None:
    """Join a known one, such as AT&T. Two letters in their order, as of vitamins, are a list."""
    before = draft.before(start)
    is_article = before == "a" and draft.words[start] not in _TAKE_AN
    is_inside = draft.gaps[start][-1:] in _GLUE or (len(before) == 1 and not is_article)
    if not is_inside and (match := _AMPERSAND.match(" ".join(draft.phrase(start, 5)))):
        first, last = match[1].replace(" ", ""), match[2]
        is_list = len(first) == 1 and first < last and before not in DETERMINERS
        if not is_list and draft.case_counts(f"{first}&{last}")[UPPER] > _USUAL_COUNT:
            text = f"{first}&{last}".upper() + (match[3] or "")
            draft.respell(start, start + len(first) + 2, text)


def _is_usual(draft: Draft, letters: str) -> bool:
    """Say whether an acronym is not far rarer than it is without its last letter, as USI is."""
    whole, shorter = (draft.case_counts(word)[UPPER] for word in (letters, letters[:-1]))
    return len(letters) > 2 and 4 * whole > shorter


def _choose(draft: Draft, start: int, end: int) -> range:
    """Leave out an "a" or an "i" at either end, unless it makes a known acronym."""
    words = draft.words
    firsts = (
        [start, start + 1]
        if words[start] in "ai" and draft.before(start) not in DETERMINERS
        else [start]
    )
    lasts = [end, end - 1] if words[end - 1] in "ai" else [end]
    choices = [range(a, b) for a in firsts for b in lasts]
    known = (
        own
        for own in choices
        if len(own) > 1 and draft.is_acronym("".join(words[own.start : own.stop]))
    )
    chosen = next(known, choices[-1])
    is_time = (
        words[chosen.start : chosen.stop] in (["a", "m"], ["p", "m"])
        and draft.before(chosen.start) not in DETERMINERS
    )
    return chosen if len(chosen) > 1 and not is_time else range(0)
