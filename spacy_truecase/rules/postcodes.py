"""A state's code gets capitals between its town and a postcode."""

from ..names.postal import find_regions
from .state import MARKED, Stages, State, Text


def apply(text: Text, state: State) -> Stages:
    yield MARKED
    for i in find_regions(text.words, text.gaps, in_prose=True):
        town = state.form(i - 1)
        if town.isalpha() and not (town.islower() and state.forms[i - 1].islower()):
            state.vote_form(i, text.case.upper(text.words[i]), 10.0)
