"""Find the blocks of code in Markdown and HTML, which are no text to restore."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_MATTER = re.compile(
    r"\A\ufeff?(---|\+\+\+)[ \t]*\r?\n(?=[\w\"'-]+ ?[:=])(?:[^\n]*\n){1,500}?\1[ \t]*(?![^\r\n])"
)
# In HTML, these run to their end tag whatever they hold. After a backtick, one is only named.
_RAW_HTML = re.compile(r"(?<!`)(?:<(script|style|pre|textarea)(?:\s[^<>]{0,500})?>|<!--)", re.I)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_MENTION = re.compile(r"[,.]? +[^\W\d]+ ")
_TILDES = re.compile(
    r"(?m)^(?P<frame>[ \t>]*+(?:[-*+] |\d+\. )?)(?P<fence>~{3,}+)(?P<info>[^\r\n]*+)"
)


class Code(NamedTuple):
    """A block of code, at `text[start:end]`."""

    start: int
    end: int
    opener: str  # what makes the text after it code


def find_code(text: str) -> list[Code]:
    """Return the blocks in order. One that is surely code and is never closed runs to the end."""
    blocks = [Code(*front.span(), "")] if (front := _FRONT_MATTER.match(text)) else []
    if "```" in text or "~~~" in text:
        lines = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
        for token in _parser().parse(_mask_rules(text)):
            start, end = (lines[min(line, len(lines) - 1)] for line in token.map or (0, 0))
            if token.type == "fence" and not (blocks and start < blocks[-1].end):
                fence_end = text.index(token.markup, start) + len(token.markup)
                opener = text[start:fence_end][-200:] + "text\n"  # which is surely a fence
                blocks.append(Code(start, end, opener))
    if "<" in text:
        blocks += _find_raw_html(hide_code(text, blocks))
    return sorted(blocks)


def _mask_rules(text: str) -> str:
    """Blank out the tildes that underline a title or part two scenes, and are no fence."""
    found, done, is_open = list(_TILDES.finditer(text)), 0, False
    parts: list[str] = []
    for match in found:
        above = text[max(match.start() - 200, 0) : match.start()].splitlines()[-1:]
        below = text[match.end() : match.end() + 200].splitlines()[1:2]
        underlines = 0 < len("".join(above).strip()) <= len(match["fence"]) > 3
        holds_code = bool("".join(below).strip()) and not underlines and match is not found[-1]
        if is_open:
            is_open = bool(match["info"].strip())
        elif not (
            is_open := "~" not in match["info"] and (bool(match["info"].strip()) or holds_code)
        ):
            parts += (text[done : match.start("fence")], "." * len(match["fence"]))
            done = match.end("fence")
    return "".join(parts) + text[done:]


def _find_raw_html(text: str) -> Iterator[Code]:
    """Yield scripts, comments and the like, but no tag that a sentence only mentions."""
    ends: dict[str, int] = {}  # where each kind is next closed, so that no text is searched twice
    position = 0
    while tag := _RAW_HTML.search(text, position):
        name, position = (tag[1] or "").lower(), tag.end()
        if ends.get(name, 0) < position:
            closer = re.compile(rf"</{name}\s*>" if name else "-->", re.I).search(text, position)
            ends[name] = closer.end() if closer else len(text) + 1
        before = text[max(tag.start() - 80, 0) : tag.start()].rpartition("\n")[2].rstrip()
        is_in_sentence = before[-1:] not in ("", ">")
        if ends[name] > len(text):
            is_code = not is_in_sentence and not (name and _MENTION.match(text, position))
        else:
            is_code = not is_in_sentence or not _BLANK_LINE.search(text, position, ends[name])
        if is_code:
            yield Code(tag.start(), position := min(ends[name], len(text)), tag[0])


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
