"""All that has a say in the case and the marks beside the model, in the one order in which it runs.

To add a rule, write a file like `hashtags.py`, and name it here.
"""

from importlib import import_module

from .state import Rule

_NAMES = (
    # What is no prose, or must stay as it is.
    "protect edges foreign markup values speakers hashtags numbers "
    # What the speaker's timing and the typed capitals and marks show.
    "pauses slips headlines capitals tight_marks ellipses short_forms quotes letters repunctuate "
    # What is known of some words.
    "commands units clitics abbreviations postcodes vocabulary own_spellings "
    # How far all that may change what the writer typed, and how the language writes it.
    "writer conventions "
    # What the user asked for.
    "hyphens hints names terms"
)
RULES: dict[str, Rule] = {
    name: import_module(f".{name}", __name__).apply for name in _NAMES.split()
}
