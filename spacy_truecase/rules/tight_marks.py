"""A mark that was typed with no space after it: "it is shut.we open,so come"."""

import re
from itertools import chain

from .state import MARKED, Stages, State, Text

_MARKS = frozenset(".,;?!")
_PATH = re.compile(r"(?<![\w/])\w++(?:/\w++){2,}")
_STOP = 2.5  # the log-odds of a stop at a dot that has no space after it


def apply(text: Text, state: State) -> Stages:
    words, dots = text.words, []
    for i, gap in enumerate(text.gaps[1:-1] if text.options.style != "name" else ()):
        if gap not in _MARKS or state.fixed[i] or state.fixed[i + 1]:
            continue
        if gap == "." and not text.scheme.takes_dot(words[i]):
            dots.append(i)
            state.doubt_mark(i, _STOP)  # it may be code
        elif len(words[i]) > 1 and words[i + 1][0].isalpha():  # not P!nk
            state.gaps[i + 1] += " "
    yield MARKED
    code = [range(i, i + 2) for i in dots if not text.opens[i + 1]]  # df.head
    for path in _PATH.finditer(text.edits.source) if "/" in text.edits.source else ():
        parts = range(*text.edits.starts.searchsorted(path.span()))
        if any(state.form(i) == words[i] for i in parts):
            code.append(parts)  # a path, where a list would have names alone
    for i in chain(*code):
        state.propose(i, words[i])
