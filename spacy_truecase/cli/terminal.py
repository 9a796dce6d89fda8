"""Keep the text of a user from giving orders to the terminal."""

import re

# A lone carriage return would overwrite the line, and a bidirectional control would reorder it.
_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    r"|\r(?!\n)"
)


def defuse(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    return _CONTROL.sub(lambda char: _spell(ord(char[0])), text)


def _spell(code: int) -> str:
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"
