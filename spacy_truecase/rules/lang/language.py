"""What a language may do in its own way."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Language(NamedTuple):
    """A language's conventions."""

    sure_abbreviations: Sequence[str] = ()  # always written so, and their sentence goes on
    clitics: Collection[str] = ()  # words after an apostrophe, which take no capital
    inverts: bool = False  # whether it opens a question with ¿, and an exclamation with ¡
    marks: Mapping[
        str, str
    ] = {}  # its spelling of each mark that it does not write as English does
