"""A line that is only an address, a number, a date or a version gets no mark and no capital.

Nor does a link at a line's end get a stop, which would be pasted with it.
"""

import re

from ..formats.values import is_value
from ..text.gaps import find_lines, read_gap
from .state import State, Text

_MAX_WORDS = 8
_LINK = re.compile(r"\w+://|www\.|mailto:|[\w.+-]+@|[\w-]+(?:\.[\w-]+)+/")


def apply(text: Text, state: State) -> None:
    edits, stands_apart = text.edits, not text.context.cut_start
    if text.options.style == "name":
        return
    for line in find_lines(text.gaps):
        before = read_gap(text.gaps[line.start])
        stands_apart = stands_apart or before.breaks_paragraph or before.has_stop
        is_candidate = len(line) <= _MAX_WORDS and edits.starts[line.start] >= text.context.given
        written = edits.source[edits.starts[line.start] : edits.ends[line[-1]]]
        # A wrapped sentence may end in a number, but a stop would spoil an address anywhere.
        if stands_apart := is_candidate and stands_apart and is_value(written):
            state.set_aside(line)
        elif is_candidate and edits.fixed[line.start : line.stop].all():
            state.no_mark_after.update(line)
        elif edits.fixed[line[-1]] and _LINK.match(text.words[line[-1]]):
            state.no_mark_after.add(line[-1])
