"""Hashtags and handles take no mark in a row, or at an edge of their line."""

from itertools import groupby

from ..text.gaps import find_lines
from .state import State, Text


def apply(text: Text, state: State) -> None:
    words, source = text.words, text.edits.source
    for line in find_lines(text.gaps) if "#" in source or "@" in source else ():
        for is_tag, run in groupby(line, lambda i: words[i][0] in "#@"):
            if is_tag:
                *inner, last = tags = list(run)
                trails = last == line[-1] and (inner or words[last][0] == "#")
                state.no_mark_after.update(tags if trails or tags[0] == line.start else inner)
