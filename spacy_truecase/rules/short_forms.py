"""A shortened word's dot ends a sentence only if the model finds one there."""

import re

from ..text.gaps import read_gap
from ..text.protected import DOUBLED
from .state import MARKED, Stages, State, Text

_SHORT_FORM = re.compile(r"[b-df-hj-np-tv-xz]{2,5}|(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}")
_NO_CAPITAL = -6.0  # the log-odds of a stop with no capital after it, from a writer who types those
_DOT = 2.5  # those at a dot that the model does not see


def apply(text: Text, state: State) -> Stages:
    words, scheme, has_capital = text.words, text.scheme, state.forms[0] != text.words[0]
    known = text.language.short_forms
    for i, gap in enumerate(text.gaps[1:-1] if "." in text.edits.source else ()):
        if gap == " " or not ((info := read_gap(gap)).has_stop or info.breaks_paragraph):
            continue
        is_lower = state.forms[i + 1] == words[i + 1]
        if not is_lower or info.breaks_paragraph or info.plain.rstrip() != "." or info.glued:
            has_capital = not is_lower
        elif scheme.takes_dot(words[i]) and words[i] not in known:  # the model knows this one
            state.favour_stops(i, _NO_CAPITAL if has_capital else 0.0)
        elif words[i] in known or (_SHORT_FORM.fullmatch(words[i]) and not state.fixed[i]):
            log_odds = _DOT if scheme.is_starter(words[i + 1]) else 0.0
            state.doubt_mark(i, _NO_CAPITAL if has_capital else log_odds)
        elif has_capital and _may_be_short(text, i):
            state.doubt_mark(i, _DOT / 2)
        else:
            has_capital = False
    yield MARKED
    for i, word in enumerate(words if text.case.lang == "es" else ()):
        if DOUBLED.fullmatch(word):
            state.propose(i, word.upper())


def _may_be_short(text: Text, i: int) -> bool:
    """Say whether an unknown word and its dot may stand inside a sentence that its writer ended."""
    is_ended = any(read_gap(gap).has_stop for gap in text.gaps[i + 2 : i + 14])
    is_lower = text.words[i + 1][0].islower() and not text.options.repunctuate
    is_short = len(text.words[i]) < 7 and not text.scheme.is_starter(text.words[i + 1])
    return is_ended and is_lower and is_short
