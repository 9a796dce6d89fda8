"""The one list of the punctuation marks that the package knows."""

from typing import NamedTuple


class MarkKind(NamedTuple):
    """One mark, as each script writes it."""

    spellings: str  # the Latin one comes first
    is_stop: bool  # whether it can end a sentence
    nearest: str  # what it counts as for a model that lacks it, as in the IWSLT benchmark


# Where a gap holds several marks, the earliest in this list is its label.
MARK_KINDS = (
    MarkKind("?？؟", True, "."),
    MarkKind("!！", True, "."),
    MarkKind(".。।॥։۔", True, "."),
    MarkKind("…", True, "."),
    MarkKind(";；؛", False, "."),
    MarkKind(":：", False, ","),
    MarkKind("—", False, ","),
    MarkKind(",，、،", False, ","),
)
STOPS = "".join(kind.spellings for kind in MARK_KINDS if kind.is_stop)
# The comma, and the other marks that end no sentence.
COMMAS = "".join(kind.spellings for kind in MARK_KINDS if not kind.is_stop)
NEAREST = {kind.spellings[0]: kind.nearest for kind in MARK_KINDS}
LATIN = {mark: kind.spellings[0] for kind in MARK_KINDS for mark in kind.spellings}
# `repunctuate` may take one of these away.
PLAIN_MARKS = "".join(mark for mark, latin in LATIN.items() if latin in ",.?!")
# A model restores these unless its settings name others.
USUAL_MARKS = (",", ".", "?")
# These end a sentence whatever follows them, unless the period is an abbreviation's.
SURE_STOPS = STOPS.replace("…", "")
OPENERS = {"?": "¿", "!": "¡"}
# These stand between words too, and no model restores them by default.
OTHER_SIGNS = ("-–", "([{", ")]}", "¿", "¡")
DOUBLE_QUOTES = '"“”'
QUOTES = "\"'`“”‘’«»„"
# A speaker says these aloud, so a transcript keeps them.
SPOKEN_SYMBOLS = "&%#@/"
