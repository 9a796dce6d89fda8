"""A clitic such as Dutch 's takes no mark, and leaves a sentence's capital to the next word."""

from .constraints import MARKED, Constraints, Stages, Text
from .lang import language


def apply(text: Text, says: Constraints) -> Stages:
    known = language(text.case.lang).clitics
    found = [
        i
        for i, word in enumerate(text.words[:-1] if known else ())
        if word in known and text.gaps[i].endswith(("'", "’"))
    ]
    says.no_mark_after.update(found)
    says.passes_capital += found
    yield MARKED
    says.proposed |= {i: text.words[i] for i in found}
