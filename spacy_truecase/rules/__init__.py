"""All that has a say in the case and the marks beside the model, in the one order in which it runs.

To add a rule, write a file like `hashtags.py`, and give it a line here.
"""

from . import (
    abbreviations,
    bare_runs,
    capitals,
    censored,
    clitics,
    commands,
    conventions,
    earlier_text,
    ellipses,
    foreign,
    hashtags,
    hints,
    names,
    numbers,
    pauses,
    postcodes,
    speakers,
    terms,
    tight_marks,
)
from .constraints import Rule

RULES: tuple[Rule, ...] = (
    # What is no prose, or must stay as it is.
    earlier_text.apply,
    foreign.apply,
    commands.apply,
    speakers.apply,
    hashtags.apply,
    numbers.apply,
    # What the speaker's timing and the writer's typing show.
    pauses.apply,
    capitals.apply,
    tight_marks.apply,
    ellipses.apply,
    bare_runs.apply,
    # What is known of some words, and of the language.
    clitics.apply,
    abbreviations.apply,
    postcodes.apply,
    censored.apply,
    conventions.apply,
    # What the user asked for.
    hints.apply,
    names.apply,
    terms.apply,
)
