"""A model keeps a table of mixed-case words, such as iPhone and McCain."""

from collections.abc import Iterable

from .case import CaseMap, case_map, lookup_key, stem


class Spellings(dict[str, str]):
    """This maps the `lookup_key` of a word to its form."""

    def __init__(self, forms: Iterable[str] = (), case: CaseMap | None = None) -> None:
        lower = (case or case_map("")).lower
        super().__init__((lookup_key(lower(form)), form) for form in forms)

    def learn(self, form: str, case: CaseMap) -> None:
        """Keep the spelling of a mixed-case word, unless one is known."""
        if " " not in stem(form):
            self.setdefault(lookup_key(case.lower(form)), stem(form))

    def forms(self) -> list[str]:
        return sorted(self.values())
