"""Count the forms that a text shows for its words, also in the parts of it that are gone."""

import re
from collections import Counter, defaultdict
from itertools import islice, pairwise

from .case import MIXED, TITLE, CaseMap, case_map, lookup_key, normalize, stem
from .gaps import read_gap
from .words import split_words

DEFINED = 1000  # what an acronym counts for where the text defines it
_MAX_WORDS = 30_000  # that are remembered
_TITLE_SHARE = 0.6  # a sentence with more inner capitals than this is a heading, or shouted
_LEAST_NAMES = 0.005  # the share of words with a capital, below which lower case shows nothing
_ALONE = 4
_WORD = re.compile(r"\.?[^\W_][\w'’.&+#]*+")

Counts = dict[str, Counter[str]]  # by `lookup_key`


def count_typed(forms: list[str], gaps: list[str], case: CaseMap) -> tuple[Counts, set[int]]:
    """Count the forms inside the sentences that have capitals. Also return those words."""
    counts: Counts = defaultdict(Counter)
    words, counted = list(map(case.lower, forms)), set[int]()
    starts = [i for i, gap in enumerate(gaps[1:-1], 1) if gap != " " and _may_open(gap)]
    for start, end in pairwise([0, *starts, len(forms)]) if forms != words else ():
        capitals = sum(forms[i] != words[i] for i in range(start + 1, end))
        is_title = end - start > 3 and capitals > _TITLE_SHARE * (end - start - 1)
        is_shouted = end - start > 1 and all(
            forms[i] == case.upper(forms[i]) for i in range(start, end)
        )
        if (capitals or forms[start] != words[start]) and not is_title and not is_shouted:
            counted.update(range(start + (case.shape(forms[start]) <= TITLE), end))
    # A phone gives first capitals and "I" to text whose names are all in lower case.
    names = sum(
        forms[i] != words[i] and normalize(words[i]).partition("'")[0] != "i" for i in counted
    )
    if names <= _LEAST_NAMES * len(counted):
        counted = {i for i in counted if forms[i] != words[i]}
    for i in counted:
        # A part of a longer name, such as "Supreme Court", says less of the word alone.
        is_alone = forms[i] != words[i] and all(
            forms[j] == words[j] or j not in counted for j in (i - 1, i + 1) if 0 <= j < len(forms)
        )
        counts[lookup_key(words[i])][stem(forms[i])] += _ALONE if is_alone else 1
    for i in (i for i, gap in enumerate(gaps[:-1]) if gap[-1:] == "(" and gaps[i + 1][:1] == ")"):
        if _is_defined(words, i):
            counts[words[i]][
                forms[i] if case.shape(forms[i]) == MIXED else case.upper(words[i])
            ] += DEFINED
    return counts, counted


def _may_open(gap: str) -> bool:
    info = read_gap(gap)
    return info.has_stop or info.breaks_line or any(sign in gap for sign in ':"“|')


def _is_defined(words: list[str], i: int) -> bool:
    """Say whether a word in brackets is the initials of those before it, but for small ones."""
    letters, before = list(words[i]), words[max(i - 2 * len(words[i]), 0) : i]
    while letters and before:
        if (word := before.pop())[0] == letters[-1]:
            letters.pop()
        elif len(word) > 3 or len(letters) == len(words[i]):
            return False
    return not letters and len(words[i]) > 1 and words[i].isalpha()


class TypedForms:
    """The counts of a long text or a stream so far. The words unseen for longest are forgotten."""

    def __init__(self) -> None:
        self._counts: Counts = {}

    def add(self, text: str) -> None:
        if "(" not in text and (text.islower() or text.isupper()):
            return
        words = split_words(text)
        for key, found in count_typed(words.forms(text), words.gaps(text), case_map(""))[0].items():
            self._counts[key] = self._counts.pop(key, Counter()) + found
        for key in list(islice(self._counts, max(len(self._counts) - _MAX_WORDS, 0))):
            del self._counts[key]

    def of(self, text: str) -> Counts:
        """Return the counts of this text's words."""
        found = _WORD.findall(text.lower()) if self._counts else ()
        keys = {lookup_key(word.rstrip(".'’")) for word in found}
        return {key: self._counts[key] for key in keys if key in self._counts}
