"""`spoken_marks`: write the marks, quotes, brackets and line breaks that a person dictates."""

from collections.abc import Iterator
from typing import NamedTuple

from ..text.languages import DETERMINERS
from ..text.written import COMMANDS, Written
from .draft import Draft

_SIGNS = {tuple(name.split()): sign for sign, names in COMMANDS.items() for name in names}
_FIRST_WORDS = {words[0] for words in _SIGNS}
_LONGEST = max(map(len, _SIGNS))
# These name something else too, so only a model can tell a command from a noun.
_EVERYDAY = ("period", "colon", "dash", "quote", "new line")
_OPENERS = {")": "(", "]": "[", "”": "“"}
_SPELLINGS = {"“": '"', "”": '"', "—": " — "}
_MARKS = ",.?!:;"
_DICTATED = 4.0  # the odds that asking for spoken marks gives them


class _Command(NamedTuple):
    start: int
    end: int
    sign: str


def rewrite(draft: Draft) -> None:
    found = list(_find(draft))
    meant: set[_Command] = set()
    openers: dict[str, _Command] = {}
    for command in found:
        start, end, sign = command
        # One name of a mark may be a mention. Several show that the text is dictated.
        is_plain = len(found) > 1 and " ".join(draft.words[start:end]) not in _EVERYDAY
        usually = is_plain and draft.before(start) not in DETERMINERS
        labels = [(Written.COMMAND,)] * (end - start)
        if draft.is_sure(start, labels, usually=usually, odds=_DICTATED):
            meant.add(command)
        opener = openers.pop(_OPENERS.get(sign, ""), None)
        if opener and opener.end == start:  # "her quote unquote friend"
            meant -= {opener, command}
        elif opener and command in meant:
            meant.add(opener)
            draft.tie([*range(*opener[:2]), *range(start, end)])
        elif sign in _OPENERS.values():
            openers[sign] = command
    for command in sorted(meant):
        _write(draft, *command)


def _find(draft: Draft) -> Iterator[_Command]:
    end = 0
    for i, word in enumerate(draft.words):
        if i < end or word not in _FIRST_WORDS:
            continue
        words = tuple(draft.phrase(i, _LONGEST))
        name = next((words[:n] for n in range(len(words), 0, -1) if words[:n] in _SIGNS), None)
        if name and (i or _SIGNS[name] in _OPENERS.values()):
            yield _Command(i, end := i + len(name), _SIGNS[name])


def _write(draft: Draft, start: int, end: int, sign: str) -> None:
    """Put the sign against its word. A recogniser may have put marks of its own around the name."""
    before, after = draft.gaps[start].rstrip(), draft.gaps[end]
    takes_space = sign.isspace() or sign in ("-", "—", *_OPENERS.values())
    last = draft.ends[end - 1] + len(after)
    last -= len(after.lstrip(_MARKS + " " if takes_space else _MARKS if sign in _MARKS else ","))
    if sign in _OPENERS.values():
        first = draft.starts[start]
    elif sign.isspace():
        first = draft.ends[start - 1] + len(before)
    else:
        first = draft.ends[start - 1] + len(before.rstrip("," if sign in _OPENERS else _MARKS))
    draft.replace(range(start, end), first, last, _SPELLINGS.get(sign, sign))
