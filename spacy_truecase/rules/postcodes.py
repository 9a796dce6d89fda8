"""A state's code gets capitals between its town and a postcode."""

from ..names.postal import find_regions
from .constraints import MARKED, Constraints, Stages, Text


def apply(text: Text, says: Constraints) -> Stages:
    yield MARKED
    for i in find_regions(text.words, text.gaps, in_prose=True):
        town = says.form(i - 1)
        if town.isalpha() and not (town.islower() and says.forms[i - 1].islower()):
            says.proposed[i] = text.case.upper(text.words[i])
