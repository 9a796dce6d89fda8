"""A character reference may stand inside a word, as in caf&eacute; and don&apos;t.

A model reads the character that it stands for, and the reference itself never changes.
"""

import html
import re
from functools import lru_cache

REFERENCE = r"&(?:[a-z][a-z0-9]{1,31}|#\w{1,7});"

_REFERENCE = re.compile(REFERENCE, re.IGNORECASE)


@lru_cache(maxsize=1024)
def character_of(reference: str) -> str:
    """Return the character that a reference stands for, or "". ALL CAPS text has &APOS; too."""
    found = (html.unescape(spelling) for spelling in (reference, reference.lower()))
    return next((char for char in found if len(char) == 1), "")


def mask_references(text: str) -> str:
    """Return a text of the same length, in which the references inside words look like letters."""

    def mask(match: re.Match[str]) -> str:
        char, (start, end) = character_of(match[0]), match.span()
        is_inside = text[start - 1 : start].isalnum() and text[end : end + 1].isalpha()
        if char.isalpha() or (char in ("'", "’", "&") and is_inside):
            return "ö" * len(match[0])  # no letter of ASCII, which could make an address
        return match[0]

    return _REFERENCE.sub(mask, text) if "&" in text else text


def decode_word(written: str) -> str:
    """Put a character in the place of each reference."""
    return _REFERENCE.sub(lambda match: character_of(match[0]) or match[0], written)


def encode_word(form: str, written: str) -> str:
    """Undo `decode_word`, for a form that may since have changed its case."""
    parts: list[str] = []
    used = position = 0
    for match in _REFERENCE.finditer(written):
        size = match.start() - position
        parts += (form[used : used + size], match[0])
        used += size + (1 if character_of(match[0]) else len(match[0]))
        position = match.end()
    return "".join(parts) + form[used:]
