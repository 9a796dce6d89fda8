"""Find the blocks of code in Markdown and HTML, which are no text to restore."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_MATTER = re.compile(
    r"\A\ufeff?(---|\+\+\+)[ \t]*\r?\n(?=[\w\"'-]+ ?[:=])(?:[^\n]*\n){1,500}?\1[ \t]*(?![^\r\n])"
)
# In HTML, these run to their end tag whatever they hold. After a backtick, one is only named.
_RAW_HTML = re.compile(
    r"(?<!`)(?:(<(script|style|pre|textarea)(?:\s[^<>]{0,500})?>).*?(?:</\2\s*>|\Z)"
    r"|(<!--).*?(?:-->|\Z))",
    re.IGNORECASE | re.DOTALL,
)


class Code(NamedTuple):
    """A block of code, at `text[start:end]`."""

    start: int
    end: int
    opener: str  # what makes the text after it code


def find_code(text: str) -> list[Code]:
    """Return the blocks in order. One that is never closed runs to the end of the text."""
    blocks = [Code(*front.span(), "")] if (front := _FRONT_MATTER.match(text)) else []
    if "```" in text or "~~~" in text:
        lines = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
        for token in _parser().parse(text):
            start, end = (lines[min(line, len(lines) - 1)] for line in token.map or (0, 0))
            if token.type == "fence" and not (blocks and start < blocks[-1].end):
                fence_end = text.index(token.markup, start) + len(token.markup)
                blocks.append(Code(start, end, text[start:fence_end][-200:] + "\n"))
    if "<" in text:
        found = _RAW_HTML.finditer(hide_code(text, blocks))
        blocks += [Code(*raw.span(), raw[1] or raw[3]) for raw in found]
    return sorted(blocks)


def hide_code(text: str, blocks: Sequence[Code]) -> str:
    """Return a text of the same length, with a paragraph's break in the place of each block."""
    parts: list[str] = []
    done = 0
    for start, end, opener in blocks:
        start, end = max(start, done), max(end, done)
        filler = "" if opener == "<!--" else "\n\n"  # a sentence goes on after a comment
        parts += (text[done:start], filler.ljust(end - start)[: end - start])
        done = end
    return "".join(parts) + text[done:] if parts else text


@cache
def _parser() -> Any:
    """Make a CommonMark parser of blocks. Indentation alone is no code here: prose has it too."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["fence", "blockquote", "list"]).disable("inline")
