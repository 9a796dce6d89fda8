"""A mark that was typed with no space after it: "it is shut.we open,so come"."""

from .state import MARKED, Stages, State, Text

_MARKS = frozenset(".,;?!")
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
    for i in dots:
        if not text.opens[i + 1]:  # then it is code, such as df.head
            state.proposed.update(enumerate(words[i : i + 2], i))
