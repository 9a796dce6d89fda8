"""Quoted speech may end before its sentence does, and has its own mark inside the quotes."""

import re

from ..text.gaps import read_gap
from ..text.marks import QUOTED_QUESTION
from .state import MARKED, Stages, State, Text

_CLOSED = re.compile(r"""[?!][”"’'»]\s""")
_GOES_ON = -8.0  # the log-odds of a stop between a speech and its "she said"


def apply(text: Text, state: State) -> Stages:
    if not any(quote in text.edits.source for quote in "\"”’'»"):
        return
    words, gaps, opened = text.words, text.gaps, None
    speech: list[tuple[int, int]] = []  # the ends of each quotation that has lost its mark
    start, has_capital = 0, state.forms[0] != words[0]  # of the sentence
    for i, gap in enumerate(gaps):
        if gap == " ":
            continue
        info = read_gap(gap)
        if 0 < i < len(words) and _CLOSED.match(info.plain) and state.forms[i] == words[i]:
            is_reported = any(word in text.language.reporting_verbs for word in words[i : i + 4])
            if is_reported or (has_capital and opened == start):
                state.favour_stops(i - 1, _GOES_ON)
        elif info.has_stop and i < len(words):
            start, has_capital = i, state.forms[i] != words[i]
        if opened is not None and gap[:1] in ('"', "”") and i > opened and not info.has_mark:
            speech.append((opened, i - 1))
        opened = i if gap[-1:] in ('"', "“") and i < len(words) and (gap[:-1] or not i) else opened
    yield MARKED
    flags = text.model.scheme.flags
    may_ask = QUOTED_QUESTION in flags and "?" in text.scheme.marks
    for first, last in speech if text.case.lang == "en" else ():
        if text.opens[first]:  # else it is a title or the like, and the mark is the sentence's
            state.marks_inside.append(last)
            if may_ask and state.after[last] == ",":
                prob = float(text.prediction.flags[last, flags.index(QUOTED_QUESTION)])
                if prob > 0.5:
                    state.set_mark(last, "?", prob)
