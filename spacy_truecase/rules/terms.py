"""A user's term always gets exactly its case, and no mark inside."""

from .state import MARKED, Stages, State, Text


def apply(text: Text, state: State) -> Stages:
    found = list(text.terms.find(text.words, text.edits.gaps(marks=False))) if text.terms else []
    for start, forms in found:
        state.no_mark_after.update(range(start, start + len(forms) - 1))
    yield MARKED
    for start, forms in found:
        for i, form in enumerate(forms, start):
            state.force(i, form)
