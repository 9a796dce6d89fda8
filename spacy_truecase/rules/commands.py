"""A command keeps its case before its flag, as in `ls -l`, and no mark parts the two."""

from .constraints import Constraints, Text


def apply(text: Text, says: Constraints) -> None:
    if " -" in text.edits.source:
        for i in (i for i, word in enumerate(text.words[1:]) if word[0] == "-"):
            says.no_mark_after.add(i)
            says.fixed[i] |= text.typed[i] == text.words[i]
