"""Prepare a text for a model: what it reads, and what it may not decide."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..text.case import LOWER, CaseMap
from ..text.edits import Edits
from ..text.gaps import BOUNDARY, closing, opening, read_gap
from ..text.languages import find_dutch_clitics
from ..text.lines import find_speakers
from ..text.numbers import find_digit_groups, find_units
from ..text.passages import Passage
from ..text.postal import find_regions
from ..text.scripts import is_foreign
from ..text.stretches import Context
from ..text.terms import Terms
from ..text.typed import release_capitals
from .marks import MarkPositions
from .options import Options

_DIGIT = re.compile(r"\d")


class PreparedText(NamedTuple):
    """This is a text ready for a model. `words`, `forms` and `fixed` have an item for each word."""

    edits: Edits
    context: Context
    options: Options
    case: CaseMap
    words: list[str]  # in lower case
    forms: list[str]  # with the capitals that must stay
    fixed: list[bool]
    terms: dict[int, str]
    hints: list[tuple[int, list[str]]]  # where each starts, and its forms
    regions: list[int]  # the words that look like a state's code before its postcode
    clitics: list[int]  # the words that never take a capital, such as Dutch 's
    positions: MarkPositions
    passages: list[Passage]


def prepare_text(
    edits: Edits,
    context: Context,
    options: Options,
    case: CaseMap,
    terms: Terms,
    hints: Terms,
    scripts: Sequence[str],
) -> PreparedText:
    source, gaps, fixed = edits.source, edits.gaps(), edits.fixed.tolist()
    sources, words = edits.forms(source), edits.forms(case.lower(source))
    if "&#" in source:  # a numbered reference has no case until it is decoded
        words = list(map(case.lower, words))
    size = len(words)
    breaks = {i for i in range(1, size) if gaps[i] != " " and read_gap(gaps[i]).breaks_paragraph}

    # No mark goes among words of an unknown script, before a command's flag, or inside a speaker's
    # label, a number or a term.
    untouched = _find_foreign(source, words, scripts)
    no_mark_after = {i for i in untouched if i + 1 in untouched or i - 1 in untouched or size == 1}
    if " -" in source:
        commands = [i for i, word in enumerate(words[1:]) if word[0] == "-"]
        no_mark_after.update(commands)
        untouched.update(i for i in commands if sources[i] == words[i])
    for label in find_speakers(sources, gaps) if ":" in source or "(" in source else ():
        if label.start or not context.cut_start:
            untouched.update(label)
            no_mark_after.update(label)
            breaks.update((label.start, label.stop))
    regions: list[int] = []
    if _DIGIT.search(source):
        no_mark_after.update(find_digit_groups(words, gaps))
        units = list(find_units(sources))
        untouched.update(units)
        no_mark_after.update(i - 1 for i in units if words[i].isalpha())
        regions += find_regions(words, gaps, in_prose=True)
    clitics = find_dutch_clitics(words, gaps) if case.lang == "nl" else []
    no_mark_after.update(clitics)
    term_forms: dict[int, str] = {}
    for start, cased in terms.find(words, edits.gaps(marks=False)) if terms else ():
        term_forms.update(enumerate(cased, start))
        no_mark_after.update(range(start, start + len(cased) - 1))
    hinted = list(hints.find(words, edits.gaps(marks=False))) if hints else []

    for i in untouched:
        fixed[i] = True
    overwrite = "auto" if options.overwrite is None else options.overwrite
    if (context.style or options.style) == "name":  # no capital of a field is evidence
        overwrite = True
    so_far = sources if edits.cased is source else edits.forms(edits.cased)
    forms = release_capitals(so_far, gaps, fixed, overwrite, case)
    # An earlier component's capitals stay, but are no evidence: it saw the same text.
    typed = [
        case.shape(form) if form != word and form == as_typed else LOWER
        for form, word, as_typed in zip(forms, words, sources, strict=True)
    ]
    passages = _cut_passages(Passage(words, gaps, typed), breaks, context)
    after = [gap for passage in passages for gap in passage.gaps[1:]]
    positions = MarkPositions(words, after, no_mark_after)
    found = term_forms, hinted, regions, clitics
    return PreparedText(
        edits, context, options, case, words, forms, fixed, *found, positions, passages
    )


def _cut_passages(whole: Passage, breaks: set[int], context: Context) -> list[Passage]:
    """Cut the words before each break, and say in each outer gap whether the text ends there."""
    gaps, size = whole.gaps, len(whole.words)
    passages = []
    for a, b in pairwise(sorted({0, size, *breaks})):
        passage = whole.cut(a, b)
        passage.gaps[0] = " " + gaps[a] if a == 0 and context.cut_start else opening(gaps[a])
        if b < size:
            passage.gaps[-1] = closing(gaps[b])
        else:
            passage.gaps[-1] = gaps[b] + " " if context.cut_end else closing(gaps[b] + BOUNDARY)
        passages.append(passage)
    return passages


def _find_foreign(text: str, words: list[str], scripts: Sequence[str]) -> set[int]:
    if not scripts or (text.isascii() and "LATIN" in scripts):
        return set()
    return {i for i, word in enumerate(words) if is_foreign(word, scripts)}
