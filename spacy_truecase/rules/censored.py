"""A censored word, such as d**n, is no name."""

from .constraints import MARKED, Constraints, Stages, Text


def apply(text: Text, says: Constraints) -> Stages:
    yield MARKED
    if "*" in text.edits.source:
        says.proposed |= {i: word for i, word in enumerate(text.words) if "*" in word}
