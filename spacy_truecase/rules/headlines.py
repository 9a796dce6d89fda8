"""With `style="headline"`, first capitals say nothing, all others stay, and no mark is added."""

from ..text.case import TITLE
from .state import MARKED, Stages, State, Text


def apply(text: Text, state: State) -> Stages:
    if text.options.style != "headline":
        return
    state.no_mark_after.update(range(len(text.words)))
    if text.edits.source.isupper() or text.options.overwrite is False:
        return
    typed = list(state.forms)
    for i, form in enumerate(typed):
        is_plain = not state.fixed[i] and not any(map(str.isdigit, form))
        if is_plain and text.case.shape(form) == TITLE:
            state.forms[i] = text.words[i]
    yield MARKED
    if typed != text.words:  # a word keeps its capital or loses it, and gains none
        for i, word in enumerate(text.words):
            state.propose(i, typed[i] if state.form(i) != word else word)
