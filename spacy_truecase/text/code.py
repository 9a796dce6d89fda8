"""Find what Markdown, MDX and HTML set apart from prose: code, maths, tables and definitions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

_BLOCK_SIGN = re.compile(r"```|~~~|\$\$|\]:|\|[ :]*-|(?m:^(?:im|ex)port )")
_SPAN_SIGN = re.compile(r"(?<![\w\\`])`+|(?<![\w\\$])\$+(?![\d{])")
PARAGRAPH = re.compile(r"(?s)\S.*?(?=\n[^\S\n]*\n|\Z)")
_QUOTED = re.compile(r"'[^']*\s`+$")
_MDX = re.compile(r"""import .{1,200} from ['"]|import ['"]|export (?:const|default|function) \w""")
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
    if _BLOCK_SIGN.search(text):
        lines = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
        for token in _parser().parse(_mask_rules(text)):
            start, end = (lines[min(line, len(lines) - 1)] for line in token.map or (0, 0))
            opener = _opener(token, text[start:end])
            if opener is not None and not (blocks and start < blocks[-1].end):
                blocks.append(Code(start, end, opener))
    if "<" in text:
        blocks += _find_raw_html(hide_code(text, blocks))
    return sorted(blocks)


def _opener(token: Any, block: str) -> str | None:
    """Return what would open a block again after a cut, or None if it is prose."""
    if token.type == "fence":
        return block[: block.index(token.markup) + len(token.markup)][-200:] + "text\n"
    if token.type == "table_open":
        return "".join(block.splitlines(keepends=True)[:2])
    # "[SPEAKER_1]: hello" is a definition too, to CommonMark.
    is_link = token.type == "definition" and re.search(r"[/#]|\w[.:]\w", token.meta["url"])
    is_paragraph = token.type == "paragraph_open"  # as maths is that a cut has left open
    if token.type.startswith("math_block") or (is_paragraph and re.match(r"\$\$\s*\n", block)):
        return "$$\n"
    return "" if is_link or (is_paragraph and _MDX.match(block)) else None


def find_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the offsets of code and maths inside paragraphs. The parser's tokens have none."""
    for paragraph in PARAGRAPH.finditer(text) if "`" in text or "$" in text else ():
        parser, offset = _parser(), paragraph.start()
        state = StateInline(paragraph[0], parser, {}, [])
        while sign := _SPAN_SIGN.search(state.src, state.pos):
            state.pos = sign.start()
            is_found = any(rule(state, True) for rule in parser.inline.ruler.getRules(""))
            span = state.src[sign.start() : state.pos]
            # A backtick may be an opening quote, as in `this' and `that'.
            if is_found and span.strip("`") and not _QUOTED.search(span):
                yield offset + sign.start(), offset + state.pos
            else:
                state.pos = sign.end()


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
    """Make a CommonMark parser. Indentation alone is no code here: prose has it too."""
    parser = MarkdownIt("zero", {"inline_definitions": True})
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    rules = ["fence", "blockquote", "list", "table", "reference", "backticks"]
    return parser.enable(rules).disable(["inline", "text"])
