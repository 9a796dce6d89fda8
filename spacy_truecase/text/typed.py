"""Which of the capitals in a text were meant."""

from collections.abc import Sequence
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
    """The words, with those whose capitals say nothing in lower case, for a model to decide."""
    lowered = [form if keep else case.lower(form) for form, keep in zip(forms, fixed, strict=True)]
    if overwrite is True or lowered == forms:
        return lowered
    result = list(forms)
    if overwrite is False:
        return result
    was_upper = False
    for line in find_lines(gaps):
        cased = [i for i in line if not fixed[i] and lowered[i] != case.upper(forms[i])]
        # Jean-Paul is one word here. A lone word counts only as the end of a wrapped line.
        heads = [i for i in cased if i == line.start or not read_gap(gaps[i]).glued]
        continues = was_upper and not read_gap(gaps[line.start]).breaks_paragraph
        was_upper = len(heads) >= (1 if continues else _MIN_UPPER_WORDS) and all(
            forms[i] == case.upper(forms[i]) for i in cased
        )
        if was_upper:
            result[line.start : line.stop] = lowered[line.start : line.stop]
        elif len(heads) >= _MIN_TITLE_WORDS and all(
            forms[i] != lowered[i] or not forms[i][0].isalpha() for i in heads
        ):
            for i in cased:
                if case.shape(forms[i]) == TITLE:  # NASA and iPhone were still meant
                    result[i] = lowered[i]
    return result
