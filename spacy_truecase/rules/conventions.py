"""Write the chosen marks by the conventions of the text's language."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..text.gaps import read_gap
from ..text.inventory import OPENERS
from ..text.languages import MULTILINGUAL
from ..text.scripts import KANA, UNSPACED, foreign_script
from .lang import BY_SCRIPT, language
from .state import MARKED, Stages, State, Text


def apply(text: Text, state: State) -> Stages:
    yield MARKED
    known = text.model.scheme
    if not text.options.punct or text.options.style == "name":
        return
    leading = np.array(["", *known.leading])[text.prediction.leading.argmax(axis=1)].tolist()
    if text.model.lang != MULTILINGUAL:  # a model of one language knows its own
        _fit_leading(text, state, leading if known.leading else [])
        return
    _pair_marks(text, state, leading)
    spellings = language(_spelling_language(text)).marks
    # An abbreviation's dot stays a dot.
    state.after = [
        mark if mark == "." and not ends else mark[:-1] + spellings.get(mark[-1:], mark[-1:])
        for mark, ends in zip(state.after, [*text.opens[1:], True], strict=True)
    ]


def _spelling_language(text: Text) -> str:
    """Return the language in which marks are spelt. With none, the script may still show it."""
    lang, source = text.options.lang or "", text.edits.source
    if lang != MULTILINGUAL:
        return lang
    if len(UNSPACED.findall(source)) > source.count(" "):
        return "ja" if KANA.search(source) else "zh"
    return BY_SCRIPT.get(foreign_script(source, ["LATIN"]), lang)


def _fit_leading(text: Text, state: State, leading: list[str]) -> None:
    """Add those of the model's leading marks that the user allows and the text has room for."""
    for i, (mark, gap) in enumerate(zip(leading, text.gaps, strict=False)):
        is_free = not text.model.scheme.read_leading(gap) and (i == 0 or not read_gap(gap).glued)
        if mark in text.scheme.leading and is_free:
            state.before[i] = mark


def _pair_marks(text: Text, state: State, leading: Sequence[str]) -> None:
    """Add ¿ and ¡ only in whole pairs. `leading` has those that the model would add."""
    before, after, size = state.before, state.after, len(leading)
    opens, allowed = text.opens, text.scheme.marks
    inverts = text.language.inverts
    if not inverts and text.case.lang != MULTILINGUAL:
        return
    gaps = [read_gap(gap) for gap in text.gaps]
    # A quoted question may end inside a sentence.
    ends = [i for i in range(1, size) if opens[i] or OPENERS.keys() & set(gaps[i].plain)]
    for start, end in pairwise([0, *ends, size]):
        words = [i for i in range(start, end) if i == 0 or not gaps[i].glued]
        words = [i for i in words if not state.fixed[i] or i not in state.no_mark_after]
        typed = "".join(gap.plain for gap in gaps[start:end])
        is_cut = end == size and text.context.cut_end  # its end is still to come
        for closer, opener in ((mark, OPENERS[mark]) for mark in allowed if mark in OPENERS):
            wanted = [i for i in words if leading[i] == opener]
            is_closed = closer in gaps[end].plain + after[end - 1]
            if opener in typed:
                after[end - 1] = closer if after[end - 1] == "." else after[end - 1]
            elif wanted and (is_closed or (is_cut and closer == "?")):
                before[wanted[0]] += opener
            elif words and is_closed and inverts:
                # It may follow a vocative or a lead-in: Oye, ¿vienes?
                clauses = [i for i in words if i == words[0] or gaps[i].has_mark]
                odds = text.prediction.leading[clauses, 1:].sum(axis=1)
                before[clauses[odds.argmax()]] += opener
