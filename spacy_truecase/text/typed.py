"""Tell which of the capitals in a text were meant."""

from collections.abc import Sequence
from itertools import chain, groupby
from typing import Literal

from .case import TITLE, CaseMap
from .gaps import read_gap
from .lines import find_lines

Overwrite = bool | Literal["auto"]

_MIN_UPPER_WORDS = 2
_MIN_TITLE_WORDS = 4  # fewer may well be one name


def release_capitals(
    forms: list[str], gaps: list[str], fixed: Sequence[bool], overwrite: Overwrite, case: CaseMap
) -> list[str]:
    """Return the words, with those whose capitals say nothing in lower case, for a model to decide."""
    lowered = [form if keep else case.lower(form) for form, keep in zip(forms, fixed, strict=True)]
    if overwrite is True or lowered == forms:
        return lowered
    result = list(forms)
    if overwrite is False:
        return result

    def cased_words(line: range) -> list[int]:
        return [i for i in line if not fixed[i] and lowered[i] != case.upper(forms[i])]

    def heads(line: list[int]) -> list[int]:
        """Jean-Paul is one word here."""
        return [i for i in line if i == line[0] or not read_gap(gaps[i]).glued]

    def is_upper(line: list[int]) -> bool:
        return all(forms[i] == case.upper(forms[i]) for i in line)

    def is_title(line: list[int]) -> bool:
        words = heads(line)
        return len(words) >= _MIN_TITLE_WORDS and not any(
            forms[i].islower() and forms[i][0].isalpha() for i in words
        )

    for upper, group in groupby(map(cased_words, find_lines(gaps)), is_upper):
        lines = list(group)
        if not upper:  # NASA and iPhone were still meant
            released = [
                i for line in filter(is_title, lines) for i in line if case.shape(forms[i]) == TITLE
            ]
        elif any(len(heads(line)) >= _MIN_UPPER_WORDS for line in lines):
            released = list(chain(*lines))  # a lone word goes with the lines beside it
        else:
            continue
        for i in released:
            result[i] = lowered[i]
    return result
