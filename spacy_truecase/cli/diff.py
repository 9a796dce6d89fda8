"""Show the changes to a text."""

from bisect import bisect_left, bisect_right

from ..text.edits import Edits, Insertion
from .terminal import defuse

DOUBT = 0.7  # a change that is less likely than this is marked

# For a sure change, and for a doubtful one.
COLOURS = ("\x1b[32m{}\x1b[0m", "\x1b[33;4m{}\x1b[0m")
BRACKETS = ("[{}]", "{{{}}}")


def show_changes(
    edits: Edits, marks: list[Insertion], start: int, end: int | None, *, styles: tuple[str, str]
) -> str:
    stop = len(edits.source) if end is None else end
    apostrophes = {mark.word: mark.offset for mark in marks if mark.text == "'"}
    changes = [
        (mark.offset, mark.offset, mark.text, 1 if mark.leading else edits.mark_probs[mark.word])
        for mark in marks
        if mark.text != "'"
    ]
    for i in range(bisect_right(edits.ends, start), bisect_left(edits.starts, stop)):
        a, b = max(int(edits.starts[i]), start), min(int(edits.ends[i]), stop)
        form = edits.cased[a:b]
        if i in apostrophes:
            form = f"{form[: apostrophes[i] - a]}'{form[apostrophes[i] - a :]}"
        if form != edits.source[a:b]:
            changes.append((a, b, form, edits.case_probs[i]))
    parts: list[str] = []
    for a, b, text, prob in sorted(changes):
        parts += (defuse(edits.cased[start:a]), styles[bool(prob < DOUBT)].format(defuse(text)))
        start = b
    return "".join(parts) + defuse(edits.cased[start:stop])
