"""Earlier text takes no mark but at its very end, and a text that goes on none at its own."""

from bisect import bisect_left

from ..text.gaps import read_gap
from .state import State, Text

_SILENCE, _NEVER = 1.0, -50.0  # log-odds


def apply(text: Text, state: State) -> None:
    state.no_mark_after.update(range(bisect_left(text.edits.tails, text.context.given)))
    if not text.context.cut_end or read_gap(text.gaps[-1]).breaks_paragraph:
        return
    if text.context.is_silent:  # only a stop cannot wait for the next words
        state.vote_marks([_NEVER if label.text else 0.0 for label in text.scheme.labels], -1)
        state.favour_stops(-1, _SILENCE - _NEVER)
    else:
        state.no_mark_after.add(len(text.words) - 1)
