"""Cut a text of any length into stretches that can be restored apart."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .timing import TimedSpan
from .words import FENCE, MAX_CODE

SIZE = 32_000  # characters in a stretch, at most
CONTEXT = 600  # on each side of a cut inside a paragraph: more than any tag is long

_FENCE = re.compile(FENCE)
_LAST_BLANK_LINE = re.compile(r".*\n[^\S\n]*\n", re.DOTALL)
_LAST_WORD_END = re.compile(r".*\S(?=\s)", re.DOTALL)


class Context(NamedTuple):
    """This is what is known of a text beyond its words."""

    cut_start: bool = False  # whether its paragraph began before it, unseen
    cut_end: bool = False
    timings: Sequence[TimedSpan] = ()
    style: str | None = None  # if it has one of its own


class Stretch(NamedTuple):
    """A stretch is `text[start:end]`, amid the text that a model needs to see with it.

    A mark at a cut belongs to the later stretch, so that it is decided with the capital it brings.
    """

    text: str
    start: int
    end: int
    context: Context = Context()


def _find_paragraph_end(text: str, start: int, end: int) -> int:
    """Return the end of the last blank line, or the start of a block of code that is still open."""
    fences = [fence.start() for fence in _FENCE.finditer(text, start, end)]
    if len(fences) % 2 and fences[-1] > max(start, end - MAX_CODE):
        return fences[-1]
    blank = _LAST_BLANK_LINE.match(text, start, end)
    if not blank:
        return 0
    before = bisect_left(fences, blank.end())
    return fences[before - 1] if before % 2 and fences[before - 1] > start else blank.end()


def cut_stretches(chunks: Iterable[str]) -> Iterator[Stretch]:
    """Yield at least one stretch.

    They end at blank lines where they can, and then need no context.
    """
    buffer, start = "", 0
    for chunk in chunks:
        for offset in range(0, len(chunk), SIZE):
            buffer += chunk[offset : offset + SIZE]
            while len(buffer) > start + SIZE + CONTEXT:
                if end := _find_paragraph_end(buffer, start, start + SIZE):
                    yield Stretch(buffer[:end], start, end, Context(start > 0))
                    buffer, start = buffer[end:], 0
                    continue
                word = _LAST_WORD_END.match(buffer, start + SIZE - CONTEXT, start + SIZE)
                end = word.end() if word else start + SIZE
                yield Stretch(buffer[: end + CONTEXT], start, end, Context(start > 0, True))
                buffer, start = buffer[end - CONTEXT :], CONTEXT
    yield Stretch(buffer, start, len(buffer), Context(start > 0))
