"""Match terms: words and phrases that always get one case."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .case import CaseMap, lookup_key, stem
from .words import split_words


class _Term(NamedTuple):
    forms: list[str]
    gaps: list[str]  # without their spaces


@dataclass(slots=True)
class _Node:
    """In a tree of words, this holds the terms that end here and the words that may follow."""

    terms: list[_Term] = field(default_factory=list)
    following: dict[str, "_Node"] = field(default_factory=dict)


def check_terms(terms: Iterable[str], setting: str = "terms") -> tuple[str, ...]:
    if isinstance(terms, Mapping):
        raise ValueError(
            f"`{setting}` must be a list of spellings, and not a mapping. Give its values, or give "
            "it as `replace`."
        )
    checked = tuple(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else None
    if checked is None or not all(isinstance(term, str) for term in checked):
        raise ValueError(
            f'`{setting}` must be a list of strings, such as ["spaCy"]; got {terms!r}.'
        )
    return checked


class Terms:
    """A matcher of whole words, whatever their case and spacing, and with a final 's."""

    def __init__(self, terms: Sequence[str], case: CaseMap, setting: str = "terms") -> None:
        self._case = case
        self._root = _Node()
        for text in reversed(terms):  # the later of two spellings wins
            words = split_words(text)
            if not words:
                raise ValueError(f"{text!r} has no word in it. Remove it from `{setting}`.")
            forms, node = words.forms(text), self._root
            for form in forms:
                node = node.following.setdefault(lookup_key(case.lower(form)), _Node())
            node.terms.append(_Term(forms, [_squeeze(gap) for gap in words.gaps(text)]))
            node.terms.sort(key=lambda term: -len("".join(term.gaps)))

    def __bool__(self) -> bool:
        return bool(self._root.following)

    def find(self, words: list[str], gaps: list[str]) -> Iterator[tuple[int, list[str]]]:
        """Yield the longest matches among lowercase words: the index of each, and its forms."""
        keys = [lookup_key(word) for word in words]
        free = 0
        for i, key in enumerate(keys):
            if i < free or key not in self._root.following:
                continue
            for term in self._starting_at(keys, i):
                end = i + len(term.forms)
                if _fits(term, words[i:end], gaps[i : end + 1]):
                    yield i, list(map(self._case.copy_case, term.forms, words[i:end]))
                    free = end
                    break

    def _starting_at(self, keys: list[str], start: int) -> list[_Term]:
        """Return the terms whose words stand there, the longest first."""
        found: list[_Term] = []
        node = self._root
        for i in range(start, len(keys)):
            if keys[i] not in node.following:
                break
            node = node.following[keys[i]]
            found = node.terms + found
        return found


def _fits(term: _Term, words: list[str], gaps: list[str]) -> bool:
    first, *inner, _ = map(_squeeze, gaps)
    return (
        first.endswith(term.gaps[0])  # .NET is not the word "net"
        # The marks of a term, as in "St. Ives" or "Yahoo!", may be what the text has lost.
        and all(gap in ("", expected) for gap, expected in zip(inner, term.gaps[1:-1], strict=True))
        and all(w != stem(w) or f == stem(f) for w, f in zip(words, term.forms, strict=True))
    )


def _squeeze(gap: str) -> str:
    return re.sub(r"\s+", "", gap)
