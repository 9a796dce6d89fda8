"""A clitic such as Dutch 's takes no mark, and leaves a sentence's capital to the next word."""

from .state import MARKED, Stages, State, Text


def apply(text: Text, state: State) -> Stages:
    known = text.language.clitics
    found = [
        i
        for i, word in enumerate(text.words[:-1] if known else ())
        if word in known and text.gaps[i].endswith(("'", "’"))
    ]
    state.no_mark_after.update(found)
    state.passes_capital += found
    yield MARKED
    for i in found:
        state.propose(i, text.words[i])
