"""Terms are words and phrases that always get one case."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .case import CaseMap, lookup_key, stem
from .words import split_words


class _Term(NamedTuple):
    forms: list[str]
    keys: list[str]
    gaps: list[str]  # without their spaces


def check_terms(terms: Iterable[str]) -> tuple[str, ...]:
    checked = tuple(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else None
    if checked is None or not all(isinstance(term, str) for term in checked):
        raise ValueError(f'`terms` must be a list of strings, such as ["spaCy"]; got {terms!r}.')
    return checked


class Terms:
    """This matches whole words, whatever their case and the space between them, and with a final
    's.
    """

    def __init__(self, terms: Sequence[str], case: CaseMap) -> None:
        self._case = case
        self._by_first: dict[str, list[_Term]] = {}
        for text in reversed(check_terms(terms)):  # the later of two spellings wins
            words = split_words(text)
            if not words:
                raise ValueError(f"The term {text!r} has no word in it. Remove it from `terms`.")
            forms = words.forms(text)
            keys = [lookup_key(case.lower(form)) for form in forms]
            term = _Term(forms, keys, [_squeeze(gap) for gap in words.gaps(text)])
            self._by_first.setdefault(keys[0], []).append(term)
        for rivals in self._by_first.values():
            rivals.sort(key=lambda term: (-len(term.keys), -len("".join(term.gaps))))

    def __bool__(self) -> bool:
        return bool(self._by_first)

    def find(self, words: list[str], gaps: list[str]) -> Iterator[tuple[int, list[str]]]:
        """Yield the longest matches among lowercase words: the index of each, and its words as
        cased.
        """
        keys = [lookup_key(word) for word in words]
        free = 0
        for i, key in enumerate(keys):
            for term in self._by_first.get(key, ()) if i >= free else ():
                end = i + len(term.keys)
                if keys[i:end] == term.keys and _fits(term, words[i:end], gaps[i : end + 1]):
                    yield i, list(map(self._case.copy_case, term.forms, words[i:end]))
                    free = end
                    break


def _fits(term: _Term, words: list[str], gaps: list[str]) -> bool:
    first, *inner, _ = map(_squeeze, gaps)
    return (
        first.endswith(term.gaps[0])  # .NET is not the word "net"
        # The marks of a term, as in "St. Ives" or "Yahoo!", may be what the text has lost.
        and all(gap in ("", own) for gap, own in zip(inner, term.gaps[1:-1], strict=True))
        and all(w != stem(w) or f == stem(f) for w, f in zip(words, term.forms, strict=True))
    )


def _squeeze(gap: str) -> str:
    return re.sub(r"\s+", "", gap)
