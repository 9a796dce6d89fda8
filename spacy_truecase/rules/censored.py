"""A censored word, such as d**n, is no name."""

from .state import MARKED, Stages, State, Text


def apply(text: Text, state: State) -> Stages:
    yield MARKED
    if "*" in text.edits.source:
        state.proposed |= {i: word for i, word in enumerate(text.words) if "*" in word}
