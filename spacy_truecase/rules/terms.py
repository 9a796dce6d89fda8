"""A user's term always gets exactly its case, and no mark inside."""

from .constraints import MARKED, Constraints, Stages, Text


def apply(text: Text, says: Constraints) -> Stages:
    found = list(text.terms.find(text.words, text.edits.gaps(marks=False))) if text.terms else []
    for start, forms in found:
        says.no_mark_after.update(range(start, start + len(forms) - 1))
    yield MARKED
    for start, forms in found:
        says.forced.update(enumerate(forms, start))
