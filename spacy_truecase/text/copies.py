"""A file may hold the same words twice, and both must be restored alike."""

import html
import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from .alignment import Letters, align, shared_start
from .inventory import COMMAS, OPENERS, QUOTES, STOPS
from .words import TAG

TAGS = re.compile(TAG, re.IGNORECASE)
_MARKS = frozenset(STOPS + COMMAS)
_LEADING = "".join(OPENERS.values())
_TAIL = re.compile(rf"[{QUOTES})\]%+#」』）\u0300-\u036f\u0900-\u0dff]*")  # it hangs on a word
_OWN_MARKS = re.compile(rf"[{QUOTES})]*(\u00a0?[{re.escape(STOPS + COMMAS)}]+)")
_TOKEN = re.compile(r"\w+|\W")
_REFERENCE = r"&(?:amp;)?#?\w{1,32};"


def strip_tags(text: str) -> str:
    return TAGS.sub("", text)


def restore_copy(
    source: str,
    restored: str,
    copy: Sequence[str],
    hidden: re.Pattern[str] = TAGS,
    *,
    escaped: bool = False,
) -> list[str]:
    """Give a copy of `source` the case and the marks that `restored` has.

    copy: The copy's parts, in order. It may be cut and spaced in another way, and have marks of its
        own, which stay. So do any words that the source lacks.
    hidden: What in the copy is no text.
    escaped: Whether the copy has character references where the source has characters.
    """
    units = [_split(part, hidden, escaped) for part in copy]
    visible = [unit for part_units in units for unit in (*part_units, [" ", ""]) if unit[0]][:-1]
    old, new = Letters(strip_tags(source)), Letters(strip_tags(restored))
    if old.key != new.key or old.text.count("-") < new.text.count("-"):
        _rewrite(visible, new.text, escaped)
        return _join(units)
    target, opening = Letters("".join(char for char, _ in visible)), ""
    for first, place, size in align(new.key, target.key):
        for i, j in zip(
            range(first, first + size + 1), range(place, place + size + 1), strict=True
        ):
            was, now = old.text[old.gap(i)], new.text[new.gap(i)]
            if now not in ("", " ") or was != now:
                was, own = _remove_marks(was, now, visible[target.gap(j)])
                copied, is_edge = "".join(char for char, _ in own), j in (0, len(target.places))
                offset, after, opening = _edit_gap(was, now, copied, i == len(new.places), is_edge)
                if after and j:
                    [visible[target.gap(j).start - 1], *own][offset][1] += after
            if i < first + size:
                unit, letter = visible[target.places[j]], new.text[new.places[i]]
                unit[1] = opening + (letter if len(unit[1]) == 1 else unit[1])
            opening = ""
    return _join(units)


def _join(units: list[list[list[str]]]) -> list[str]:
    return ["".join(written for _, written in part_units) for part_units in units]


def _remove_marks(old: str, new: str, copied: list[list[str]]) -> tuple[str, list[list[str]]]:
    """Take each mark that was removed out of a gap and its copy, and return what is left."""
    for mark in _MARKS.intersection(old):
        if old.count(mark) > new.count(mark):
            old = re.sub(rf"\u00a0?{re.escape(mark)}", "", old, count=1)
            for unit in [unit for unit in copied if unit[0] == mark][:1]:
                unit[1], copied = "", [other for other in copied if other is not unit]
    return old, copied


def _rewrite(visible: list[list[str]], restored: str, escaped: bool) -> None:
    """Give a line's copy words that were rewritten, and leave its styling where it is."""
    old = list(_TOKEN.finditer("".join(char for char, _ in visible)))
    new = _TOKEN.findall(restored)
    keys = [token[0].lower() for token in old], [token.lower() for token in new]
    for kind, a, b, c, d in SequenceMatcher(None, *keys).get_opcodes():
        own, text = visible[old[a].start() : old[b - 1].end()] if a < b else [], "".join(new[c:d])
        if kind == "equal":
            for unit, char in zip(own, text, strict=False):
                unit[1] = char if len(unit[1]) == 1 else unit[1]
            continue
        for unit in own:
            unit[1] = ""
        text = html.escape(text, quote=False) if escaped else text
        if own or not a:
            (own or visible)[0][1] = text + (own or visible)[0][1]
        else:
            visible[old[a - 1].end() - 1][1] += text


def _split(part: str, hidden: re.Pattern[str], escaped: bool) -> list[list[str]]:
    """Return each character as it reads and as it is written. A hidden run reads as nothing."""
    units, done = [], 0
    if escaped:
        hidden = re.compile(rf"{hidden.pattern}|(?P<reference>{_REFERENCE})", hidden.flags)
    for match in hidden.finditer(part):
        units += [[char, char] for char in part[done : match.start()]]
        meaning = html.unescape(html.unescape(match[0])) if match.lastgroup == "reference" else ""
        units.append([meaning if len(meaning) == 1 else "", match[0]])
        done = match.end()
    return units + [[char, char] for char in part[done:]]


def _edit_gap(
    old: str, new: str, copied: str, is_last: bool, is_edge: bool
) -> tuple[int, str, str]:
    """Return where in the copy's gap to add marks, those marks, and any for the next letter."""
    opening = "".join(mark for mark in _LEADING if mark in new and mark not in copied)
    for mark in (mark for mark in _LEADING if mark not in old):
        new = new.replace(mark, "")
    start = shared_start(old, new)
    added = new[start : start + len(new) - len(old)]
    if copied == old:
        return start, added, opening
    is_spaced = is_last or any(map(str.isspace, old))
    if _MARKS.intersection(copied).difference(old) or not (
        is_edge or any(map(str.isspace, copied)) or (not is_spaced and not copied)
    ):
        return 0, "", opening
    if _MARKS.intersection(copied):
        return len(copied.rstrip()), added, opening
    had = _OWN_MARKS.match(old) if is_spaced or not old.isascii() else None
    tail = _TAIL.match(copied)
    return tail.end() if tail else 0, (had[1] if had else "") + added, opening
