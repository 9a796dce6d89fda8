"""Cut a text of any length into chunks that can be restored apart."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from .code import find_code
from .inventory import PLAIN_MARKS
from .timing import TimedSpan
from .typed_forms import TypedForms

SIZE = 32_000  # characters in a chunk, at most
CONTEXT = 600  # on each side of a cut inside a paragraph: more than any tag is long

_LAST_BLANK_LINE = re.compile(r".*\n[^\S\n]*\n", re.DOTALL)
# It ends before any mark.
_LAST_WORD_END = re.compile(rf".*[^\s{PLAIN_MARKS}](?=[{PLAIN_MARKS}]{{0,3}}\s)", re.DOTALL)


class Context(NamedTuple):
    """The facts of a text beyond its words."""

    cut_start: bool = False  # whether its paragraph began before it, unseen
    cut_end: bool = False
    timings: Sequence[TimedSpan] = ()
    style: str | None = None  # if it has one of its own
    lang: str | None = None  # if its file or its result states one
    given: int = 0  # the characters at its start that were typed before, and take no mark
    cuts: Sequence[int] = ()  # the offsets at which the output is cut, which no rewriting may span
    loose: Sequence[int] = ()  # the offsets of gaps in which marks were dropped with a word
    typed_forms: Mapping[str, Counter[str]] = {}  # how its words were typed before it
    literal: Sequence[int] = ()  # the offsets of words that are not to be rewritten
    is_silent: bool = False  # whether the speaker has paused at its cut end, and may be done
    checks_language: bool = False  # a pipeline states its own, so only the functions do


class Chunk(NamedTuple):
    """The part `text[start:end]`, amid the text that a model needs to see with it.

    A mark at a cut belongs to the later chunk, so that it is decided with the capital it brings.
    """

    text: str
    start: int
    end: int
    context: Context = Context()


def cut_chunks(parts: Iterable[str], before: str = "", *, final: bool = True) -> Iterator[Chunk]:
    """Yield at least one chunk. They end at blank lines where they can, and then need no context.

    before: Earlier text, which the first chunk has for its context.
    final: Whether the text ends with the last part.
    """
    earlier, last = TypedForms(), before[:-CONTEXT]
    for chunk in _cut(parts, before, final):
        earlier.add(last)
        yield chunk._replace(context=chunk.context._replace(typed_forms=earlier.of(chunk.text)))
        last = chunk.text[: chunk.end]


def _cut(parts: Iterable[str], before: str, final: bool) -> Iterator[Chunk]:
    parts = filter(None, parts)
    first = next(parts, "")
    buffer = before[-CONTEXT:] if first else ""
    context = Context(cut_start=len(before) > CONTEXT, given=len(buffer))
    start = len(buffer := buffer + space_after(buffer, first))
    for part in chain([first], parts):
        for offset in range(0, len(part), SIZE):
            buffer += part[offset : offset + SIZE]
            while len(buffer) > start + SIZE + CONTEXT:
                end, opener = _find_clean_cut(buffer[: start + SIZE], start)
                if end:
                    yield Chunk(buffer[:end], start, end, context)
                    buffer, start, context = opener + buffer[end:], len(opener), Context()
                    continue
                word = _LAST_WORD_END.match(buffer, start + SIZE - CONTEXT, start + SIZE)
                end = word.end() if word else start + SIZE
                yield Chunk(buffer[: end + CONTEXT], start, end, context._replace(cut_end=True))
                buffer, start, context = buffer[end - CONTEXT :], CONTEXT, Context(cut_start=True)
    yield Chunk(buffer, start, len(buffer), context._replace(cut_end=not final))


def space_after(before: str, text: str) -> str:
    """Return the space that parts earlier text from a text, if neither brings one."""
    return " " if before[-1:].strip() and text[:1].strip(" \t\r\n:;" + PLAIN_MARKS) else ""


def _find_clean_cut(text: str, start: int) -> tuple[int, str]:
    """Return the last edge of a paragraph or of code, or 0. Inside code, also return its opener."""
    blank = _LAST_BLANK_LINE.match(text, start)
    end = blank.end() if blank else 0
    if not (blocks := find_code(text)):
        return end, ""
    last = blocks[-1]
    if last.end < len(text):
        return (max(end, last.end) if last.end > start else end), ""
    if last.start > start:
        return last.start, ""
    # The block goes on. Its last line may be the start of what closes it.
    line = text.rfind("\n", start + len(last.opener), -1) + 1
    return line or len(text) - 20, last.opener
