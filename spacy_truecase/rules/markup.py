"""Know structure from prose. A heading or an item is no sentence, and indented code no text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt

from ..text.speech import count_words
from .state import State, Text

# A line that starts so may have structure, which spares all other texts the parser.
_SIGN = re.compile(r"(?m)^[ \t>]*+(?:[-#*+|=~^.:!\\(\[]|\w{1,9}[.)] )|^(?: {4}|\t|>>)|[=\\<]|::")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|\Z)")
# Lines of other markup than Markdown's: reStructuredText and its kin, LaTeX, and the prompt.
_NO_TEXT = re.compile(
    r"[ \t]*+(?:\.\. [^\s.]|(?:!!!|\?\?\?\+?|:::) ?\w|(?:\|[\w-]++\|\s*+)++$|>>> |\$ [\w./]"
    r"|\\(?!item\b|(?-i:N))[a-z]{2,}+\*?(?:[\[{].*[\]}])?\s*+$|:[\w -]{1,40}:(?:\s*+$| \S++\s*+$))",
    re.IGNORECASE,
)
_FRAGMENT = re.compile(
    r"[ \t]*+(?P<label>\((?:[a-z]|[ivx]{1,5}|\d{1,3})\)|[a-z]\)|\\item|:[\w *-]{1,40}:) "
)
_NUMBERED = re.compile(r"[ \t>#]*+\d{1,9}[.)] ")
_UNDERLINE = re.compile(r"([~^\"'+#*])\1{2,}\s*+$")
_HTML_FRAGMENT = re.compile(
    r"(?is)<(t[dh]|li|dt|h[1-6]|title|summary)\b[^<>]{0,500}>.{0,500}?</\1>"
)
_PAIR = re.compile(r"(?<!\S)[\w.-]{1,64}+=[^\s=<>\u3000-\uffff]++(?!>)", re.ASCII)
_COMMAND = re.compile(r"\\(?!N)[a-zA-Z]{2,}+|:[\w:]{1,30}+(?<=:)(?=`)")
_KEY = re.compile(r"\\(?:cite\w*|ref|label|begin|end|url|input|include\w*)\{[^{}\n]{1,200}\}")
_CODE_SIGNS = re.compile(r"[=;_{}<>$\\]|\w\(|^\s*+#")
_SENTENCE_END = re.compile(r" [^\W\d]+[.?!]$")
_MIN_PROSE = 8  # the words in an indented line that is no code
_WRAPPED = range(50, 90)  # the characters in a line of mail. A caption's has fewer.


def apply(text: Text, state: State) -> None:
    source = text.edits.without_code()
    if text.options.style == "name" or not _SIGN.search(source):
        return
    lines = _LINE.findall(source)
    offsets = list(accumulate(map(len, lines), initial=0))

    def words(start: int, end: int) -> range:
        return range(*text.edits.starts.searchsorted([start, end]).tolist())

    def in_lines(first: int, last: int) -> range:
        return words(offsets[first], offsets[min(last, len(lines))])

    # In subtitles a dash is a speaker's, and a caption may open with any sign.
    for kind, first, last in _find_blocks(source, lines) if not text.context.timings else ():
        block = in_lines(first, last)
        if kind == "code":
            state.set_aside(block)
        else:
            n_label = bool(_NUMBERED.match(lines[first]))
            state.set_aside(block[:n_label])
            state.as_fragment(block[n_label:])
    for match in _HTML_FRAGMENT.finditer(source):
        state.as_fragment(words(*match.span()))
    in_directive = False  # whether the indented lines here follow one, or a "::"
    for n, line in enumerate(lines):
        is_literal = in_directive and line[:1] in " \t" and not _is_prose(line)
        opens_directive = line.startswith(".. ") or "::" in line[-5:]
        in_directive = opens_directive or (in_directive and line[:1].isspace())
        pairs = list(_PAIR.finditer(line)) if "=" in line else []
        is_log = len(pairs) > 1 and 3 * len(pairs) >= count_words(line)
        if is_literal or is_log or _NO_TEXT.match(line):
            state.set_aside(in_lines(n, n + 1))
        elif item := _FRAGMENT.match(line):
            label = words(offsets[n], offsets[n] + item.end("label"))
            state.leave_alone(label)
            end = next((m for m in range(n + 1, len(lines)) if _ends_item(lines[m])), len(lines))
            state.as_fragment(range(label.stop, in_lines(n, end).stop))
            state.breaks.add(label.start)
        elif n and _UNDERLINE.match(line):
            state.as_fragment(in_lines(n - 1, n))
        elif n and line.startswith(">>") and _is_wrapped(lines[n - 1], line):
            for i in in_lines(n, n + 1)[:1]:
                state.join(i)
    for pattern in (_PAIR, _COMMAND, _KEY):
        for match in pattern.finditer(source):
            state.keep_case(found := words(*match.span()))
            state.no_mark_after.update(found if pattern is _COMMAND else found[:-1])


def _find_blocks(source: str, lines: list[str]) -> Iterator[tuple[str, int, int]]:
    """Yield "code" or "fragment", and the lines of each block of Markdown that is no paragraph."""
    tokens = _parser().parse(source)
    # In a bare text with no other structure, a dash opens a line of dialogue.
    dashes_speak = not re.search(r"[.?!:]\s", source) and all(
        token.type.startswith(("paragraph", "inline")) or token.markup == "-" for token in tokens
    )
    depth, has_prose = 0, False
    for token in tokens:
        first, last = token.map or (0, 0)
        if token.type.startswith("list_item") and not dashes_speak:
            depth += token.nesting
        elif token.type == "code_block" and _is_code(lines[first : last + 1], has_prose):
            yield "code", first, last
        elif token.type == "heading_open" or (token.type == "paragraph_open" and depth):
            yield "fragment", first, last
        has_prose = has_prose or token.type == "inline"


def _is_code(lines: list[str], is_after_prose: bool) -> bool:
    """Tell an indented block, which is given with the line after it, from indented prose."""
    runs_on = len(lines) == 2 and bool(lines[1].strip())  # only its first line is indented
    if runs_on or any(map(_is_prose, lines[:-1])):
        return False
    return any(map(_CODE_SIGNS.search, lines[:-1])) or (is_after_prose and lines[0][0] == " ")


def _is_prose(line: str) -> bool:
    is_sentence = count_words(line) >= _MIN_PROSE or _SENTENCE_END.search(line.rstrip())
    return bool(is_sentence) and not _CODE_SIGNS.search(line)


def _ends_item(line: str) -> bool:
    return not line.strip() or bool(_FRAGMENT.match(line))


def _is_wrapped(above: str, line: str) -> bool:
    """Tell quoted mail from captions, in which `>>` is a new speaker."""
    return above.startswith(">>") and len(above) in _WRAPPED and len(line) < _WRAPPED.stop


@cache
def _parser() -> Any:
    blocks = ["code", "blockquote", "list", "heading", "lheading", "hr"]
    return MarkdownIt("zero").enable(blocks).disable("inline")
