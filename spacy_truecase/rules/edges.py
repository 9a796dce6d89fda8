"""Earlier text takes no mark but at its very end, and a text that goes on none at its own."""

from bisect import bisect_left

from ..text.gaps import read_gap
from .state import State, Text


def apply(text: Text, state: State) -> None:
    state.no_mark_after.update(range(bisect_left(text.edits.tails, text.context.given)))
    if text.context.cut_end and not read_gap(text.gaps[-1]).breaks_paragraph:
        state.no_mark_after.add(len(text.words) - 1)
