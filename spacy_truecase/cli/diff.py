"""Show the changes to a text.

A change is first put between two halves of a surrogate pair, which no decoded text has. The whole
output can then be made safe for a terminal in one place, and get its colours after that.
"""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ..formats.reading import DELIMITERS
from ..formats.text_files import TextFile
from ..inference.files import FileOptions, restore_texts
from ..inference.runner import Runner
from ..text.edits import Change, Edits
from .terminal import defuse

DOUBT = 0.7  # a change that is less likely than this is marked

# For a sure change, for a doubtful one, and for what was removed.
COLOURS = ("\x1b[32m{}\x1b[0m", "\x1b[33;4m{}\x1b[0m", "\x1b[31;9m{}\x1b[0m")
BRACKETS = ("[{}]", "{{{}}}", "[-{}-]")
_REMOVED = -1.0  # in the place of a probability
_OPENERS, _CLOSER = "\udbfe\udbff\udbfc", "\udbfd"
_CHANGE = re.compile(f"([{_OPENERS}])(.*?){_CLOSER}", re.DOTALL)


def show_file(source: TextFile, kind: str, runner: Runner, options: FileOptions) -> Iterator[str]:
    """Yield a file with its changes shown. Of rows and results, a reader needs only the texts."""
    styles = BRACKETS if os.environ.get("NO_COLOR") else COLOURS
    for segment, text in restore_texts(source, kind, runner, options):
        if kind in ("json", "jsonl", "xml", *DELIMITERS):
            text += "\n" if text and segment.text else ""
        else:
            text = segment.before + text + segment.after
        start, *rest = _CHANGE.split(text)
        yield defuse(start)
        for opener, change, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            yield styles[_OPENERS.index(opener)].format(defuse(change)) + defuse(after)


def mark_changes(edits: Edits, marks: list[Change], start: int, end: int | None) -> str:
    stop = len(edits.source) if end is None else end
    apostrophes = {mark.word: mark.offset for mark in marks if mark.text == "'"}
    changes = []
    covered: set[int] = set()
    for offset, text, word, leading, length in marks:
        if length:
            covered.update(
                range(bisect_right(edits.ends, offset), bisect_left(edits.starts, offset + length))
            )
            gone = edits.source[offset : offset + length]
            changes += [(offset, offset + length, gone, _REMOVED)]
            changes += [(offset + length, offset + length, text, 1.0)] if text else []
        elif text != "'":
            changes.append((offset, offset, text, 1.0 if leading else edits.mark_probs[word]))
    for i in range(bisect_right(edits.ends, start), bisect_left(edits.starts, stop)):
        a, b = max(int(edits.starts[i]), start), min(int(edits.ends[i]), stop)
        form = edits.cased[a:b]
        if i in apostrophes:
            form = f"{form[: apostrophes[i] - a]}'{form[apostrophes[i] - a :]}"
        if form != edits.source[a:b] and i not in covered:
            changes.append((a, b, form, edits.case_probs[i]))
    parts: list[str] = []
    for a, b, text, prob in sorted(changes, key=lambda change: change[:2]):
        parts += (
            edits.cased[start:a],
            _OPENERS[2 if prob == _REMOVED else bool(prob < DOUBT)],
            text,
            _CLOSER,
        )
        start = max(start, b)
    return "".join(parts) + edits.cased[start:stop]
