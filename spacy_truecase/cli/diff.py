"""Show the changes to a file: in its text with `--diff`, or as rows with `--explain`.

Each change is first written into the text between halves of surrogate pairs, which no decoded text
has. It then passes through any format, and the output is made safe for a terminal in one place.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence

from ..formats.reading import DELIMITERS
from ..formats.text_files import TextFile
from ..inference.files import FileOptions, restore_texts
from ..inference.runner import Runner
from ..text.changes import Change, list_changes
from ..text.edits import Edits, Splice
from .terminal import defuse

DOUBT = 0.7  # a change that is less likely than this is marked

# For a sure change, for a doubtful one, and for what was removed.
COLOURS = ("\x1b[32m{}\x1b[0m", "\x1b[33;4m{}\x1b[0m", "\x1b[31;9m{}\x1b[0m")
BRACKETS = ("[{}]", "{{{}}}", "[-{}-]")
_HIDE = {code: 0xD800 + code for code in range(128)}
_SHOW = {hidden: code for code, hidden in _HIDE.items()}
_CHANGE = re.compile("\udbfe([\ud800-\ud87f]*)(.*?)\udbfd", re.DOTALL)
_CONTEXT = 24  # characters on each side of a change


def mark_changes(edits: Edits, splices: Sequence[Splice], start: int, end: int | None) -> str:
    parts: list[str] = []
    for change in list_changes(edits, splices, start, end):
        hidden = json.dumps(change).translate(_HIDE)
        parts += (edits.source[start : change.start], f"\udbfe{hidden}{change.new}\udbfd")
        start = change.end
    return "".join(parts) + edits.source[start:end]


def show_file(source: TextFile, kind: str, runner: Runner, options: FileOptions) -> Iterator[str]:
    """Yield a file with its changes shown. Of rows and results, a reader needs only the texts."""
    sure, doubtful, removed = BRACKETS if os.environ.get("NO_COLOR") else COLOURS
    for segment, text in restore_texts(source, kind, runner, options):
        if kind not in ("json", "jsonl", "xml", *DELIMITERS):
            text = segment.before + text + segment.after
        elif text and segment.text:
            text += "\n"
        for plain, change in _split(text):
            yield defuse(plain)
            if change and change.old and change.kind != "case":
                yield removed.format(defuse(change.old))
            if change and change.new:
                yield (doubtful if change.prob < DOUBT else sure).format(defuse(change.new))


def explain_file(
    source: TextFile, kind: str, runner: Runner, options: FileOptions
) -> Iterator[str]:
    """Yield a row of cells between tabs for each change. `line` is where its text stands."""
    yield "line\tkind\told\tnew\tprob\tcause\tcontext\n"
    line = 1
    for segment, text in restore_texts(source, kind, runner, options):
        line += segment.before.count("\n")
        whole, offset, own_line = _CHANGE.sub(r"\2", text), 0, line
        for plain, change in _split("" if segment.is_copy else text):
            offset, own_line = offset + len(plain), own_line + plain.count("\n")
            if change:
                around = _around(whole, offset, offset + len(change.new))
                cells = change.kind, change.old, change.new, f"{change.prob:.3f}", change.cause
                yield "\t".join([str(own_line), *map(_as_cell, (*cells, around))]) + "\n"
                offset, own_line = offset + len(change.new), own_line + change.old.count("\n")
        line = line + segment.raw.count("\n") if segment.raw else own_line
        line += segment.after.count("\n")


def _split(text: str) -> Iterator[tuple[str, Change | None]]:
    """Yield each change with the unchanged text before it, and last the rest."""
    done = 0
    for match in _CHANGE.finditer(text):
        yield text[done : match.start()], Change(*json.loads(match[1].translate(_SHOW)))
        done = match.end()
    yield text[done:], None


def _around(text: str, start: int, end: int) -> str:
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:  # leave out a word that is cut
        before = before.split(" ", 1)[-1]
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0]
    return f"{before}[{text[start:end]}]{after}".strip()


def _as_cell(text: str) -> str:
    return defuse(text).replace("\t", "\\t").replace("\r", "").replace("\n", "\\n")
