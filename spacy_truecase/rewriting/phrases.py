"""`replace`: a user's own spelling in the place of a phrase, in any language."""

from collections.abc import Sequence

from ..text.case import CaseMap, lookup_key, stem
from ..text.gaps import read_gap
from ..text.terms import Terms
from ..text.words import split_words
from .draft import Draft


class Phrases:
    """A matcher of whole words, as that of terms is."""

    def __init__(self, pairs: Sequence[tuple[str, str]], case: CaseMap) -> None:
        self._terms = Terms([phrase for phrase, _ in pairs], case, "replace")
        self._spellings = {
            tuple(map(lookup_key, split_words(phrase).forms(case.lower(phrase)))): spelling
            for phrase, spelling in pairs
        }

    def __call__(self, draft: Draft) -> None:
        for start, forms in self._terms.find(draft.words, draft.gaps) if self._terms else ():
            end = start + len(forms)
            words, inner = draft.words[start:end], range(start + 1, end)
            is_parted = any(
                i in draft.breaks or read_gap(draft.gaps[i]).breaks_paragraph for i in inner
            )
            if is_parted or not draft.taken.isdisjoint(range(start, end)):
                continue
            spelling = self._spellings[tuple(map(lookup_key, words))]
            written = draft.edits.source[draft.starts[end - 1] : draft.ends[end - 1]]
            possessive = written[len(stem(written)) :].lower() * (stem(spelling) == spelling)
            draft.respell(start, end, spelling + possessive) if spelling else draft.drop(start, end)
