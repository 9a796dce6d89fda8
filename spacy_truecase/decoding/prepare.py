"""Prepare a text for a model: what it reads, and what it may not decide."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..text.case import LOWER, CaseMap
from ..text.edits import Edits
from ..text.gaps import BOUNDARY, closing, opening, read_gap
from ..text.lines import find_speakers
from ..text.passages import Passage
from ..text.scripts import is_foreign
from ..text.terms import Terms
from ..text.typed import Overwrite, release_capitals
from .marks import MarkPositions


class Truncation(NamedTuple):
    """This says whether there is more text, unseen, before the start or after the end."""

    start: bool = False
    end: bool = False


class PreparedText(NamedTuple):
    """This is a text ready for a model. Each list but the passages has an item for each word."""

    edits: Edits
    words: list[str]  # in lower case
    forms: list[str]  # with the capitals that must stay
    fixed: list[bool]
    terms: dict[int, str]
    positions: MarkPositions
    passages: list[Passage]


def prepare_text(
    edits: Edits,
    truncation: Truncation,
    case: CaseMap,
    overwrite: Overwrite,
    terms: Terms,
    scripts: Sequence[str] | None,
) -> PreparedText:
    gaps, fixed = edits.gaps(), edits.fixed.tolist()
    sources, words = edits.forms(edits.source), edits.forms(case.lower(edits.source))
    size = len(words)
    breaks = {i for i in range(1, size) if gaps[i] != " " and read_gap(gaps[i]).breaks_paragraph}

    # No mark goes inside a term or a speaker's label, nor among words of an unknown script.
    untouched = _find_foreign(edits.source, words, scripts)
    no_mark_after = {i for i in untouched if i + 1 in untouched or i - 1 in untouched or size == 1}
    for label in find_speakers(sources, gaps) if ":" in edits.source else ():
        if label.start or not truncation.start:
            untouched.update(label)
            no_mark_after.update(label)
            breaks.update((label.start, label.stop))
    term_forms: dict[int, str] = {}
    for start, cased in terms.find(words, edits.gaps(marks=False)) if terms else ():
        term_forms.update(enumerate(cased, start))
        no_mark_after.update(range(start, start + len(cased) - 1))

    for i in untouched:
        fixed[i] = True
    forms = release_capitals(edits.forms(edits.cased), gaps, fixed, overwrite, case)
    # An earlier component's capitals stay, but are no evidence: it saw the same text.
    typed = [
        case.shape(form) if form != word and form == source else LOWER
        for form, word, source in zip(forms, words, sources, strict=True)
    ]
    passages = []
    for a, b in pairwise(sorted({0, size, *breaks})):
        first = " " + gaps[a] if a == 0 and truncation.start else opening(gaps[a])
        if b < size:
            last = closing(gaps[b])
        else:
            last = gaps[b] + " " if truncation.end else closing(gaps[b] + BOUNDARY)
        passages.append(Passage(words[a:b], [first, *gaps[a + 1 : b], last], typed[a:b]))
    positions = MarkPositions(
        words, [gap for passage in passages for gap in passage.gaps[1:]], no_mark_after
    )
    return PreparedText(edits, words, forms, fixed, term_forms, positions, passages)


def _find_foreign(text: str, words: list[str], scripts: Sequence[str] | None) -> set[int]:
    if not scripts or (text.isascii() and "LATIN" in scripts):
        return set()
    return {i for i, word in enumerate(words) if is_foreign(word, scripts)}
