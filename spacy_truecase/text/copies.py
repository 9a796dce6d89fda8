"""A file may hold the same words twice, and both must be restored alike."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from .words import TAG

_TAG = re.compile(TAG, re.IGNORECASE)
# What stands between spaces, but for the no-break one that French puts before some marks.
SPACED_TOKEN = re.compile(r"\S++(?:\u00a0[?!:;]\S*+)*+")


def strip_tags(text: str) -> str:
    return _TAG.sub("", text)


def restore_copy(source: str, restored: str, copy: Sequence[str]) -> list[str]:
    """Make the edits that turned `source` into `restored` in a copy of it.

    copy: The copy's parts, in order. Its tags, spaces and marks may differ from the source's, and
        so may some of its words, which are then left as they are.
    """
    chars = list(whole := " ".join(copy))
    hidden = {i for tag in _TAG.finditer(whole) for i in range(*tag.span())}
    visible = [i for i in range(len(chars)) if i not in hidden]
    tokens = list(SPACED_TOKEN.finditer("".join(chars[i] for i in visible)))
    before, after = (SPACED_TOKEN.findall(strip_tags(text)) for text in (source, restored))
    for i, j in _pair(before, [token[0] for token in tokens]) if len(before) == len(after) else ():
        places = visible[tokens[j].start() : tokens[j].end()]
        for place, new in zip(places, _edit_token(before[i], after[i], tokens[j][0]), strict=True):
            chars[place] = new
    bounds = pairwise(accumulate((len(part) + 1 for part in copy), initial=0))
    return ["".join(chars[start : end - 1]) for start, end in bounds]


def _pair(first: list[str], second: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the indices of the tokens that have the same letters."""
    a, b = (["".join(filter(str.isalnum, t)).casefold() for t in side] for side in (first, second))
    blocks = [(0, 0, len(a))] if a == b else SequenceMatcher(None, a, b).get_matching_blocks()
    return ((i + k, j + k) for i, j, size in blocks for k in range(size))


def _edit_token(source: str, restored: str, copy: str) -> list[str]:
    """Return what each character of the copy becomes."""
    edits: list[str] = []
    leading = ""
    for char in restored:
        if len(edits) < len(source) and _is_same_letter(char, source[len(edits)]):
            edits.append(char if edits else leading + char)
        elif edits:
            edits[-1] += char
        else:
            leading += char
    if len(copy) == len(edits) and copy.casefold() == source.casefold():
        return edits
    # The copy has marks of its own, so it takes only the case.
    letters = (next(filter(str.isalnum, e)) for e in edits if any(map(str.isalnum, e)))
    cased = [next(letters, char) if char.isalnum() else char for char in copy]
    return [new if _is_same_letter(new, old) else old for old, new in zip(copy, cased, strict=True)]


def _is_same_letter(a: str, b: str) -> bool:
    return a.casefold() == b.casefold() or {a, b} in ({"i", "İ"}, {"ı", "I"})
