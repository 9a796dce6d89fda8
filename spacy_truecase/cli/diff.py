"""Show the changes to a text."""

import re

from ..text.edits import Edits

DOUBT = 0.7  # a change that is less likely than this is marked

# For a sure change, and for a doubtful one.
COLOURS = ("\x1b[32m{}\x1b[0m", "\x1b[33;4m{}\x1b[0m")
BRACKETS = ("[{}]", "{{{}}}")

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def defuse(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    return _CONTROL.sub(lambda char: f"\\x{ord(char[0]):02x}", text)


def show_changes(edits: Edits, start: int, end: int | None, *, styles: tuple[str, str]) -> str:
    stop = len(edits.source) if end is None else end
    changes = [
        (mark.offset, mark.offset, mark.text, 1 if mark.leading else edits.mark_probs[mark.word])
        for mark in edits.insertions(start, end)
    ]
    for a, b, prob in zip(
        edits.starts.tolist(), edits.ends.tolist(), edits.case_probs, strict=True
    ):
        a, b = max(a, start), min(b, stop)
        if edits.cased[a:b] != edits.source[a:b]:
            changes.append((a, b, edits.cased[a:b], prob))
    parts: list[str] = []
    for a, b, text, prob in sorted(changes):
        parts += (defuse(edits.cased[start:a]), styles[bool(prob < DOUBT)].format(defuse(text)))
        start = b
    return "".join(parts) + defuse(edits.cased[start:stop])
