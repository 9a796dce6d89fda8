"""All that has a say in the case and the marks beside the model, in the one order in which it runs.

To add a rule, write a file like `hashtags.py`, and give it a line here.
"""

from . import (
    abbreviations,
    capitals,
    censored,
    clitics,
    commands,
    conventions,
    edges,
    ellipses,
    foreign,
    hashtags,
    headlines,
    hints,
    hyphens,
    known_forms,
    letters,
    markup,
    names,
    numbers,
    own_spellings,
    pauses,
    postcodes,
    quotes,
    repunctuate,
    short_forms,
    slips,
    speakers,
    terms,
    tight_marks,
    units,
    values,
    vocabulary,
    writer,
)
from .state import Rule

RULES: tuple[Rule, ...] = (
    # What is no prose, or must stay as it is.
    edges.apply,
    foreign.apply,
    markup.apply,
    values.apply,
    speakers.apply,
    hashtags.apply,
    numbers.apply,
    # What the speaker's timing and the typed capitals and marks show.
    pauses.apply,
    slips.apply,
    headlines.apply,
    capitals.apply,
    tight_marks.apply,
    ellipses.apply,
    short_forms.apply,
    quotes.apply,
    letters.apply,
    repunctuate.apply,
    # What is known of some words.
    commands.apply,
    units.apply,
    known_forms.apply,
    clitics.apply,
    abbreviations.apply,
    postcodes.apply,
    censored.apply,
    vocabulary.apply,
    own_spellings.apply,
    # How far all that may change what the writer typed, and how the language writes it.
    writer.apply,
    conventions.apply,
    # What the user asked for.
    hyphens.apply,
    hints.apply,
    names.apply,
    terms.apply,
)
