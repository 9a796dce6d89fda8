"""What a language may do in its own way."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Language(NamedTuple):
    """A language's conventions and tables."""

    marks: Mapping[str, str] = {}  # its spelling of each mark that differs from the Latin one
    inverts: bool = False  # whether it opens a question with ¿, and an exclamation with ¡
    sure_abbreviations: Sequence[str] = ()  # written so, and their sentence goes on
    short_forms: Collection[str] = ()  # with a dot, these end no sentence by themselves
    clitics: Collection[str] = ()  # words after an apostrophe, which take no capital
    capital_pronoun: str = ""  # one that always has a capital
    open_ended: Collection[str] = ()  # no sentence ends on one of these
    function_words: Collection[str] = ()  # and no line of a caption should on one of these
    reporting_verbs: Collection[str] = ()  # a quotation's sentence goes on before such a clause
    lead_ins: Collection[str] = ()  # these open a line with a colon, and are no speakers
    greetings: tuple[str, ...] = ()  # a letter opens with one
    sign_offs: Collection[str] = ()
    casual_sign_offs: Collection[str] = ()  # these end a letter only if it opens with a greeting
    backchannels: Collection[str] = ()  # a listener says these, and does not take the turn
    paragraph_openers: Mapping[str, float] = {}  # log-odds, by a sentence's first word
