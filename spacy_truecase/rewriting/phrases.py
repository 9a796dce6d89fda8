"""`replace`: a user's own spelling in the place of a phrase, in any language."""

from collections.abc import Sequence

from ..text.case import CaseMap, stem
from ..text.gaps import read_gap
from ..text.terms import Terms
from ..text.words import split_words
from .draft import Draft

_JOINERS = ("-", "‐", "/", "'", "’")


class Phrases:
    """A matcher of whole words, whatever their case and spacing."""

    def __init__(self, pairs: Sequence[tuple[str, str]], case: CaseMap) -> None:
        self._terms = Terms([phrase for phrase, _ in pairs], case, "replace")
        # By a phrase's words: its spelling, and the signs that it has before and after them.
        self._spellings: dict[tuple[str, ...], tuple[str, str, str]] = {}
        for phrase, spelling in pairs:
            words = split_words(phrase)
            key = tuple(words.forms(case.lower(phrase).replace("’", "'")))
            gaps = words.gaps(phrase)
            self._spellings[key] = spelling, gaps[0].strip(), gaps[-1].strip()

    def __call__(self, draft: Draft) -> None:
        for start, forms in self._terms.find(draft.words, draft.gaps) if self._terms else ():
            end = start + len(forms)
            if _is_whole(draft, start, end):
                self._replace(draft, start, end)

    def _replace(self, draft: Draft, start: int, end: int) -> None:
        *words, last = draft.words[start:end]
        key = (*words, last) if (*words, last) in self._spellings else (*words, stem(last))
        if key not in self._spellings:
            return
        spelling, head, tail = self._spellings[key]
        possessive = draft.typed(end - 1)[len(key[-1]) :].lower() if key[-1] != last else ""
        if not spelling:
            if not possessive:
                draft.drop(start, end)
            return
        # A phrase's own signs go with it, but for a dot that also ends the sentence.
        goes_on = end < len(draft.words) and draft.typed(end)[0] == draft.words[end][0]
        has_tail = bool(tail) and draft.gaps[end].startswith(tail) and goes_on
        draft.respell(start, end, spelling + possessive, len(head), len(tail) if has_tail else 0)


def _is_whole(draft: Draft, start: int, end: int) -> bool:
    """Say whether the words are free, in one phrase, and no part of a compound."""
    is_parted = any(
        i in draft.breaks or read_gap(draft.gaps[i]).breaks_paragraph for i in range(start + 1, end)
    )
    is_joined = any(0 < i < len(draft.words) and draft.gaps[i] in _JOINERS for i in (start, end))
    return not (is_parted or is_joined) and draft.taken.isdisjoint(range(start, end))
