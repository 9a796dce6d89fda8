"""With `style="headline"`, first capitals say nothing, all others stay, and no mark is added."""

from ..text.case import TITLE
from .constraints import MARKED, Constraints, Stages, Text


def apply(text: Text, says: Constraints) -> Stages:
    if text.options.style != "headline":
        return
    says.no_mark_after.update(range(len(text.words)))
    if text.edits.source.isupper() or text.options.overwrite is False:
        return
    typed = list(says.forms)
    for i, form in enumerate(typed):
        if text.case.shape(form) == TITLE and not says.fixed[i] and not any(map(str.isdigit, form)):
            says.forms[i] = text.words[i]
    yield MARKED
    if typed != text.words:  # a word keeps its capital or loses it, and gains none
        for i, word in enumerate(text.words):
            says.proposed[i] = typed[i] if says.form(i) != word else word
