"""Degrees, legal forms and names with a dot have one spelling, which a model seldom sees."""

from ..names.casing import QUALIFIERS
from ..text.protected import DOTTED_NAMES
from .state import MARKED, Stages, State, Text

_FORMS = {form.lower(): form for form in (*QUALIFIERS, *DOTTED_NAMES)}


def apply(text: Text, state: State) -> Stages:
    yield MARKED
    if not _FORMS.keys().isdisjoint(text.words):
        for i, word in enumerate(text.words):
            # One that is also an acronym, such as MSC, needs a comma or "an" before it.
            is_plain = (
                "." in word
                or "," in text.gaps[i]
                or text.words[i - 1] in ("a", "an", "her", "his", "my")
            )
            if word in _FORMS and (is_plain or not state.form(i).isupper()):
                state.proposed[i] = _FORMS[word]
