"""The labels of the `written` chain, which says how each spoken word is written.

A label never gives a value. Code reads that from the words, so a model cannot invent a digit.
"""

from enum import IntEnum


class Written(IntEnum):
    """How one word is written. The word in capitals has the label."""

    WORD = 0  # it stays a word: which ONE am i, her COLON
    STARTS = 1  # it opens a number, or spelt letters: FORTY first responders
    CONTINUES = 2  # it goes on with the same value: forty FIRST street
    JOINS = 3  # it opens more digits, or a letter, with nothing between: two FIFTEEN harbor road
    COLON = 4  # it opens more digits after that sign: at two FIFTEEN
    DOT = 5  # it costs nine NINETY nine
    DASH = 6  # we won twenty NINETEEN
    SLASH = 7  # twenty TWENTY vision
    COMMAND = 8  # it is part of a spoken mark: thanks PERIOD
    STUTTER = 9  # it is in the first of two copies: I i think
    FILLER = 10  # it means nothing: we ER left


WRITTEN_LABELS = tuple(label.name.lower() for label in Written)

# What a person who dictates says for each sign.
COMMANDS = {
    ",": ["comma"],
    ".": ["period", "full stop"],
    "?": ["question mark"],
    "!": ["exclamation mark", "exclamation point"],
    ":": ["colon"],
    ";": ["semicolon", "semi colon"],
    "—": ["dash", "em dash"],
    "-": ["hyphen"],
    "(": ["open paren", "open parenthesis", "open parentheses", "open bracket", "left paren"],
    ")": ["close paren", "close parenthesis", "close parentheses", "close bracket", "right paren"],
    "[": ["open square bracket"],
    "]": ["close square bracket"],
    "“": ["open quote", "quote", "begin quote", "open quotes"],
    "”": ["close quote", "end quote", "unquote", "close quotes"],
    "\n": ["new line", "newline"],
    "\n\n": ["new paragraph"],
}
