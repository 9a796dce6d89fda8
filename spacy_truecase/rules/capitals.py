"""The capitals of a line in ALL CAPS or Title Case say nothing, so the model decides them."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, groupby, pairwise

from ..names.particles import SMALL_WORDS
from ..text.case import TITLE, UPPER, CaseMap
from ..text.gaps import find_lines, read_gap
from .state import MARKED, Stages, State, Text

_CODE = re.compile(r"[A-Z]{1,3}\d[\dA-Z.]*")  # E11.9, and not 3RD
_SURE = 0.98  # how likely the model must find a shape, to overrule the one that was typed
_MIN_UPPER_WORDS = 2
_UPPER_SHARE = 0.75
_MIN_UPPER_RUNS = 2  # pairs of capital words side by side, in a line that has others too
_EDITED_SHARE = 0.6
_MAX_HEADING = 4  # words
_MIN_TITLE_WORDS = 4  # fewer may well be one name


def apply(text: Text, state: State) -> Stages:
    options, case = text.options, text.case
    is_headline = options.style == "headline" and not text.edits.source.isupper()
    if state.forms == text.words or (is_headline and options.overwrite is not True):
        return
    doubted: dict[int, str] = {}
    overwrite = True if options.style == "name" else options.overwrite
    n_given = bisect_left(text.edits.starts, text.context.given)
    for a, b in pairwise(sorted({0, n_given, len(text.words)})):
        typed, gaps, fixed = state.forms[a:b], text.gaps[a : b + 1], state.fixed[a:b]
        state.forms[a:b], found = _release(typed, gaps, fixed, overwrite, case)
        doubted |= {a + i: typed[i] for i in found}
    yield MARKED
    for i, form in doubted.items():
        loud = text.prediction.shape_probs[i, UPPER:].sum()
        if _CODE.fullmatch(form):
            stays = True
        elif case.shape(form) != TITLE:  # a lone word in capitals may be an acronym
            stays = 1 - _SURE <= loud <= _SURE
        else:  # Fe, and not FE
            stays = case.shape(state.form(i)) > TITLE and (loud < _SURE or len(form) < 3)
        if stays:
            state.propose(i, form)


def _release(
    forms: list[str], gaps: list[str], fixed: Sequence[bool], overwrite: object, case: CaseMap
) -> tuple[list[str], list[int]]:
    """Return the words, with any whose capitals say nothing lowered for a model to decide.

    Also return those of the lowered words whose typed form may yet be right.
    """
    lowered = [form if keep else case.lower(form) for form, keep in zip(forms, fixed, strict=True)]
    if overwrite is True or lowered == forms:
        return lowered, []
    result, doubted = list(forms), []
    if overwrite is False:
        return result, []

    def cased_words(line: range) -> list[int]:
        return [i for i in line if not fixed[i] and lowered[i] != case.upper(forms[i])]

    def heads(line: list[int]) -> list[int]:
        """Jean-Paul is one word here."""
        return [i for i in line if i == line[0] or not read_gap(gaps[i]).glued]

    def is_upper(line: list[int]) -> bool:
        count = sum(forms[i] != lowered[i] for i in line)
        if count < _UPPER_SHARE * len(line):
            return False
        if all(forms[i] == case.upper(forms[i]) for i in line):
            return True
        # McGREGOR and a stray unit do not make a line any less loud. A list of acronyms has commas.
        capitals = [is_loud(forms[i]) for i in line]
        runs = sum(
            a and b and gaps[i] == " "
            for (a, b), i in zip(pairwise(capitals), line[1:], strict=True)
        )
        return runs >= _MIN_UPPER_RUNS and sum(capitals) >= _UPPER_SHARE * len(line)

    def is_loud(form: str) -> bool:
        return 2 * sum(map(str.isupper, form)) > sum(map(str.isalpha, form))

    def is_title(line: list[int]) -> bool:
        words = heads(line)
        lower = [forms[i] for i in words if forms[i].islower() and forms[i][0].isalpha()]
        # Without a small word in capitals, it may as well be an address or a list of names.
        marks = "".join(read_gap(gaps[i + 1]).plain for i in line)
        has_stop = "." in read_gap(gaps[line[-1] + 1]).plain
        is_listing = marks.count(",") > 1 or (bool(lower) and has_stop)
        if not lower:
            is_sure = any(
                lowered[i] in SMALL_WORDS for i in words if len(forms[i]) > 1 and forms[i].istitle()
            )
            return len(words) >= _MIN_TITLE_WORDS and (is_sure or not is_listing)
        is_long = len(words) - len(lower) > _MIN_TITLE_WORDS
        return is_long and not is_listing and SMALL_WORDS.issuperset(lower)

    all_lines = [line for line in map(cased_words, find_lines(gaps)) if line]
    plain = [line for line in all_lines if not is_upper(line) and not is_title(line)]
    # Amid edited prose, a heading or a warning has the capitals that its writer wanted.
    edited = sum(len(line) for line in plain if any(forms[i] != lowered[i] for i in line))
    is_edited = any(read_gap(gaps[line[-1] + 1]).has_stop for line in plain) and edited > 0
    is_mostly = is_edited and edited > _EDITED_SHARE * sum(map(len, all_lines))
    for upper, group in groupby(all_lines, is_upper):
        lines = list(group)
        if is_mostly or (is_edited and (not upper or sum(map(len, lines)) <= _MAX_HEADING)):
            continue
        if not upper:  # NASA and iPhone were still meant
            titles = chain(*filter(is_title, lines))
            released = [i for i in titles if case.shape(forms[i]) == TITLE]
            doubted += released
        elif any(len(heads(line)) >= _MIN_UPPER_WORDS for line in lines):
            # A lone word goes with the lines beside it.
            released = [i for i in chain(*lines) if is_loud(forms[i])]
            doubted += (i for i in released if _CODE.fullmatch(forms[i]))
        elif len(lines) == len(all_lines):
            released = [i for i in chain(*lines) if len(forms[i]) > 1 and forms[i].isalpha()]
            doubted += released
        else:
            continue
        for i in released:
            result[i] = lowered[i]
    return result, doubted
