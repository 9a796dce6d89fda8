"""A model keeps a table of mixed-case words, such as iPhone and McCain."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from .case import MIXED, CaseMap, case_map, lookup_key, stem

_MAX_LENGTH = 30


class Spellings(dict[str, str]):
    """A map from the `lookup_key` of a word to its form."""

    def __init__(self, forms: Iterable[str] = (), case: CaseMap | None = None) -> None:
        lower = (case or case_map("")).lower
        super().__init__((lookup_key(lower(form)), form) for form in forms)

    @classmethod
    def from_counts(cls, forms: Counter[str], case: CaseMap) -> Self:
        """Keep the commonest spelling of each mixed-case word."""
        spellings = cls()
        for form, _ in forms.most_common():
            spellings.learn(form, case)
        return spellings

    def learn(self, form: str, case: CaseMap) -> None:
        """Keep the spelling of a word if it is in mixed case, unless one is known."""
        if case.shape(form) == MIXED and len(form) <= _MAX_LENGTH and " " not in stem(form):
            size = case.elision(form)  # "L'Europe" has its first capital from its sentence
            self.setdefault(
                lookup_key(case.lower(form)), case.lower(form[:size]) + stem(form)[size:]
            )

    def forms(self) -> list[str]:
        return sorted(self.values())
