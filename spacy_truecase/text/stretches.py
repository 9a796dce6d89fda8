"""Cut a text of any length into stretches that can be restored apart."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

SIZE = 32_000  # characters in a stretch, at most
CONTEXT = 600  # on each side of a cut inside a paragraph: more than any tag is long

_LAST_BLANK_LINE = re.compile(r".*\n[^\S\n]*\n", re.DOTALL)
_LAST_WORD_END = re.compile(r".*\S(?=\s)", re.DOTALL)


class Stretch(NamedTuple):
    """A stretch is `text[start:end]`, amid the text that a model needs to see with it.

    A mark at a cut belongs to the later stretch, so that it is decided with the capital it brings.
    """

    text: str
    start: int
    end: int
    cut_start: bool = False  # whether the paragraph began before `text`
    cut_end: bool = False


def cut_stretches(chunks: Iterable[str]) -> Iterator[Stretch]:
    """Yield at least one stretch.

    They end at blank lines where they can, and then need no context.
    """
    buffer, start = "", 0
    for chunk in chunks:
        for offset in range(0, len(chunk), SIZE):
            buffer += chunk[offset : offset + SIZE]
            while len(buffer) > start + SIZE + CONTEXT:
                if blank := _LAST_BLANK_LINE.match(buffer, start, start + SIZE):
                    end = blank.end()
                    yield Stretch(buffer[:end], start, end, start > 0)
                    buffer, start = buffer[end:], 0
                    continue
                word = _LAST_WORD_END.match(buffer, start + SIZE - CONTEXT, start + SIZE)
                end = word.end() if word else start + SIZE
                yield Stretch(buffer[: end + CONTEXT], start, end, start > 0, True)
                buffer, start = buffer[end - CONTEXT :], CONTEXT
    yield Stretch(buffer, start, len(buffer), start > 0)
