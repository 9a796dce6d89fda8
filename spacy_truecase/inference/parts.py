"""Cut a chunk's restored text into a part for each item that went in."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..text.changes import Change, list_changes
from ..text.chunks import Chunk
from ..text.edits import Edits, Splice

Render = Callable[[Edits, list[Splice], int, int | None], str]
_HANGING = re.compile(r"\S*+")


class Restored(NamedTuple):
    """A restored part of a text."""

    text: str
    opens: bool = False  # whether a sentence starts with it
    is_merged: bool = False  # whether its words were rewritten into the part before
    line_break: str = ""  # one that was added at its end
    changes: Sequence[Change] = ()  # if they were asked for; their offsets are into the chunk


def split_output(
    edits: Edits,
    chunk: Chunk,
    cuts: Sequence[int] = (),
    lists_changes: bool = False,
    render: Render = Edits.splice,
) -> list[Restored]:
    """Return what comes before the first cut, and then the part from each cut on."""
    last = chunk.end if chunk.end < len(chunk.text) else None
    moved = [_after_replacement(edits, cut) for cut in cuts]
    cuts = list(accumulate((min(cut, chunk.end) for cut, _ in moved), max))
    splices: list[list[Splice]] = [[] for _ in range(len(cuts) + 1)]
    for splice in edits.splices(chunk.start, last):
        # Where no space parts two items, a mark between them stays with its word.
        is_of_next = splice.leading or splice.length or splice.text == "'"
        find = bisect_right if is_of_next else bisect_left
        splices[find(cuts, splice.offset)].append(splice)
    parts = []
    merged = [False, *(is_merged for _, is_merged in moved)]
    for own, a, b, is_merged in zip(
        splices, [chunk.start, *cuts], [*cuts, last], merged, strict=True
    ):
        added = own[-1].text if own and own[-1].text.isspace() else ""
        text = render(edits, own, a, b)
        line_break = added if text.endswith(added) else ""
        listed = list_changes(edits, own, a, b) if lists_changes else ()
        parts.append(Restored(text, _opens(edits, a, b), is_merged, line_break, listed))
    # A mark after earlier text comes before the space that stands for the one that neither has.
    if chunk.start - chunk.context.given == 1 and (
        first := edits.splices(chunk.start - 1, chunk.start)
    ):
        opening = render(edits, first, chunk.start - 1, chunk.start)
        parts[0] = parts[0]._replace(text=opening + parts[0].text)
        if lists_changes:
            mark = list_changes(edits, first, chunk.start - 1, chunk.start)[0]
            mark = mark._replace(start=chunk.start, end=chunk.start, new=mark.new + " ")
            parts[0] = parts[0]._replace(changes=[mark, *parts[0].changes])
    return parts


def _after_replacement(edits: Edits, cut: int) -> tuple[int, bool]:
    """Move a cut out of any words that became one. Say whether they did, or were only dropped."""
    i = bisect_left(edits.replaced, cut, key=lambda row: row[0]) - 1
    is_merged = False
    for start, end, text, *_ in edits.replaced[max(i, 0) : i + 20] if i >= 0 else ():
        if start > cut or end < cut or (end == cut and not text[-1:].strip()):
            break
        hanging = _HANGING.match(edits.source, end) if text[-1:].strip() else None
        cut, is_merged = hanging.end() if hanging else end, is_merged or bool(text.strip())
    return cut, is_merged


def _opens(edits: Edits, start: int, end: int | None) -> bool:
    i = bisect_left(edits.starts, start)
    return i < len(edits.starts) and (end is None or edits.starts[i] < end) and bool(edits.opens[i])
