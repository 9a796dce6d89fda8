"""Prepare a text for a model: what it reads, and what it may not decide."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..models.contract import RestorerModel
from ..options import Options
from ..text.bare_runs import find_finished, read_apart
from ..text.case import LOWER, CaseMap
from ..text.chunks import Context
from ..text.edits import Edits
from ..text.ellipses import find_continuations
from ..text.gaps import BOUNDARY, closing, opening, read_gap
from ..text.languages import MULTILINGUAL, find_abbreviations, find_dutch_clitics
from ..text.lines import find_labels, find_tags
from ..text.numbers import find_digit_groups, find_units
from ..text.passages import Passage, Reading
from ..text.postal import find_regions
from ..text.scripts import is_foreign
from ..text.terms import Terms
from ..text.timing import find_silences
from ..text.typed import release_capitals

_DIGIT = re.compile(r"\d")
_TIGHT_MARKS = frozenset(".,;?!")


@dataclass
class PreparedText:
    """A text that is ready for a model. Each number in it is the index of a word."""

    edits: Edits
    context: Context
    options: Options
    case: CaseMap
    # These have an item for each word.
    words: list[str]  # in lower case
    fixed: list[bool]  # whether its case stays
    forms: list[str] = field(default_factory=list)  # with the capitals that must stay
    gaps_after: list[str] = field(default_factory=list)
    paragraph_sizes: list[float] = field(default_factory=list)

    readings: list[Reading] = field(default_factory=list)
    breaks: set[int] = field(default_factory=set)  # a paragraph starts with each
    no_mark_after: set[int] = field(default_factory=set)
    goes_on: set[int] = field(default_factory=set)  # no sentence ends after these
    finished: list[int] = field(default_factory=list)  # in sentences that the writer punctuated
    tight_stops: list[int] = field(default_factory=list)  # a dot follows, and no space
    hidden_capitals: list[int] = field(default_factory=list)  # typed, and unseen by the model
    doubted: dict[int, str] = field(default_factory=dict)  # typed forms that a sure model changes
    terms: dict[int, str] = field(default_factory=dict)
    abbreviations: dict[int, str] = field(default_factory=dict)
    hints: list[tuple[int, list[str]]] = field(default_factory=list)  # a start, and its forms
    regions: list[int] = field(default_factory=list)  # a state's code before its postcode
    clitics: list[int] = field(default_factory=list)  # these take no capital, such as Dutch 's

    def leave_alone(self, words: Sequence[int]) -> None:
        for i in words:
            self.fixed[i] = True
        self.no_mark_after.update(words)


def prepare_text(
    edits: Edits,
    context: Context,
    options: Options,
    case: CaseMap,
    terms: Terms,
    hints: Terms,
    model: RestorerModel,
) -> PreparedText:
    source, gaps = edits.source, edits.gaps()
    sources, words = edits.forms(source), edits.forms(case.lower(source))
    if "&#" in source:  # a numbered reference has no case until it is decoded
        words = list(map(case.lower, words))
    text = PreparedText(edits, context, options, case, words, edits.fixed.tolist())
    _find_what_stays(text, sources, gaps, model.scripts)
    _find_phrases(text, gaps, terms, hints, model)

    overwrite = "auto" if options.overwrite is None else options.overwrite
    so_far = sources if edits.cased is source else edits.forms(edits.cased)
    n_given = bisect_left(edits.starts, context.given)
    for part in filter(None, (range(n_given), range(n_given, len(words)))):
        a, b = part.start, part.stop
        # No capital of a name's field is evidence.
        arguments = (
            so_far[a:b],
            gaps[a : b + 1],
            text.fixed[a:b],
            options.style == "name" or overwrite,
        )
        forms, doubted = release_capitals(*arguments, case)
        text.forms += forms
        text.doubted |= {a + i: so_far[a + i] for i in doubted}
    text.no_mark_after.update(range(n_given))
    # An earlier component's capitals stay, but are no evidence: it saw the same text.
    typed = [
        case.shape(form) if form != word and form == as_typed else LOWER
        for form, word, as_typed in zip(text.forms, words, sources, strict=True)
    ]
    if options.style != "name":
        _loosen_marks(text, gaps, model)
    _cut_readings(text, Passage(words, gaps, typed), model)
    return text


def _find_what_stays(
    text: PreparedText, sources: list[str], gaps: list[str], scripts: Sequence[str]
) -> None:
    """Find the breaks, the words that keep their case, and the places that take no mark."""
    edits, context, words, source = text.edits, text.context, text.words, text.edits.source
    size = len(words)
    text.breaks = {i for i in range(1, size) if read_gap(gaps[i]).breaks_paragraph}
    text.breaks.update(edits.starts.searchsorted(list(find_silences(context.timings))).tolist())
    for start, end in context.foreign:
        text.leave_alone(range(bisect_left(edits.starts, start), bisect_left(edits.starts, end)))
    if scripts and not (source.isascii() and "LATIN" in scripts):
        foreign = {i for i, word in enumerate(words) if is_foreign(word, scripts)}
        for i in foreign:
            text.fixed[i] = True
        text.no_mark_after.update(i for i in foreign if {i - 1, i + 1} & foreign or size == 1)
    if " -" in source:  # a command and its flag
        for i in (i for i, word in enumerate(words[1:]) if word[0] == "-"):
            text.no_mark_after.add(i)
            text.fixed[i] |= sources[i] == words[i]
    for label in find_labels(sources, gaps) if any(sign in source for sign in ":(*") else ():
        if label.start or not context.cut_start:
            text.leave_alone(label)
            text.breaks.update((label.start, label.stop))
    if "#" in source or "@" in source:
        text.no_mark_after.update(find_tags(words, gaps))
    if _DIGIT.search(source):
        text.no_mark_after.update(find_digit_groups(words, gaps))
        for i in find_units(sources):
            text.fixed[i] = True
            text.no_mark_after.update([i - 1] if words[i].isalpha() else [])
        text.regions += find_regions(words, gaps, in_prose=True)
    if text.case.lang == "nl":
        text.clitics = find_dutch_clitics(words, gaps)
        text.no_mark_after.update(text.clitics)


def _find_phrases(
    text: PreparedText, gaps: list[str], terms: Terms, hints: Terms, model: RestorerModel
) -> None:
    own_gaps = text.edits.gaps(marks=False) if terms or hints else []
    for start, cased in terms.find(text.words, own_gaps) if terms else ():
        text.terms.update(enumerate(cased, start))
        text.no_mark_after.update(range(start, start + len(cased) - 1))
    text.hints += hints.find(text.words, own_gaps) if hints else ()
    if model.lang == MULTILINGUAL:
        text.abbreviations = dict(find_abbreviations(text.words, gaps, text.case.lang))


def _loosen_marks(text: PreparedText, gaps: list[str], model: RestorerModel) -> None:
    """Give the model a space after each mark that was typed without one."""
    words = text.words
    for i, gap in enumerate(gaps[1:-1]):
        if gap not in _TIGHT_MARKS or text.fixed[i] or text.fixed[i + 1]:
            continue
        if gap == "." and not model.scheme.takes_dot(words[i]):
            text.tight_stops.append(i)  # it may be code, so the model judges without it
            gaps[i + 1] = " "
        elif len(words[i]) > 1 and words[i + 1][0].isalpha():  # not P!nk
            gaps[i + 1] += " "


def _cut_readings(text: PreparedText, whole: Passage, model: RestorerModel) -> None:
    """Cut the words before each break, and say in each outer gap whether the text ends there."""
    gaps, size, context = whole.gaps, len(whole.words), text.context
    for a, b in pairwise(sorted({0, size, *text.breaks})):
        passage = whole.cut(a, b)
        cut_start, cut_end = a == 0 and context.cut_start, b == size and context.cut_end
        passage.gaps[0] = " " + gaps[a] if cut_start else opening(gaps[a])
        passage.gaps[-1] = gaps[b] + " " if cut_end else closing(gaps[b] + BOUNDARY * (b == size))
        text.gaps_after += passage.gaps[1:]
        text.paragraph_sizes += [float("inf") if cut_start else b - a] * (b - a)
        text.goes_on.update(a + i for i in find_continuations(passage, model.scheme))
        if text.options.punct:
            readings, hidden = read_apart(passage, model.scheme)
            text.readings += readings
            text.finished += [a + i for i in find_finished(passage, model.scheme)]
            text.hidden_capitals += [a + i for i in hidden]
        else:
            text.readings.append(Reading(passage, range(b - a)))
    for i in text.tight_stops:
        text.gaps_after[i] = "… "  # which takes no mark, and leaves the sentence's end in doubt
