"""Dictation, in which each utterance may correct the sentence that it goes on with."""

import re
from collections import deque
from typing import Any, NamedTuple

from ..options import check_language
from ..text.alignment import shared_start
from ..text.chunks import CONTEXT, Chunk, cut_chunks
from ..text.edits import Edits
from ..text.languages import AUTO
from ..text.speech import space_between
from ..text.written import COMMANDS
from .keywords import takes_options
from .restorer import check_edges, get_restorer

_NAMES = sorted(["scratch that", "literal", *(name for own in COMMANDS.values() for name in own)])
_LITERAL = re.compile(rf"\bliteral\s+({'|'.join(_NAMES[::-1])})\b", re.IGNORECASE)
_SCRATCH = re.compile(r"\W*scratch that\W*", re.IGNORECASE)
_MAX_SCRATCHES = 100  # in a row
_MAX_OPEN, _KEPT_OPEN = 100, 30  # words of a sentence that does not end


class Edit(NamedTuple):
    """What a keyboard types: `delete` characters come off the end, and then `insert` goes on."""

    delete: int
    insert: str


class _Draft(NamedTuple):
    """A dictation after some utterance."""

    parts: int  # how many are settled
    before: str  # the end of the text that is settled
    said: str  # the last sentence, as it was spoken
    literal: tuple[int, ...]  # the offsets in it of words that are no command
    written: str  # and as it stands


@takes_options
class Dictation:
    """A text that is spoken an utterance at a time. Only its last sentence may still change.

    "scratch that", said alone, removes the last utterance. "literal" keeps the next words from
    being a command. For English, `rewrite` is by default "all" with "spoken_marks".

    before (str): Earlier text, which is read, and is no part of `text`.
    **options

    >>> session = Dictation()
    >>> session.say("it costs twenty")
    Edit(delete=0, insert='It costs 20.')
    >>> session.say("five dollars")
    Edit(delete=3, insert='$25.')
    >>> session.text
    'It costs $25.'
    """

    def __init__(self, *, before: str = "", **options: Any) -> None:
        if check_language(options.get("lang")) in (None, "en", AUTO):
            options.setdefault("rewrite", ["all", "spoken_marks"])
        self._router = get_restorer(**options)._router
        self._settled: list[str] = []
        self._draft = _Draft(0, check_edges(before, True)[0][-CONTEXT - 1 :], "", (), "")
        self._earlier: deque[_Draft] = deque(maxlen=_MAX_SCRATCHES)

    @property
    def text(self) -> str:
        """Return all that has been dictated, as the edits so far have typed it."""
        return "".join(self._settled) + self._draft.written

    def say(self, utterance: str) -> Edit:
        """Add what the speaker said next.

        utterance (str): Whole words, with or without a space before them.
        RETURNS (Edit): What to type at the end of the text.
        """
        if not isinstance(utterance, str):
            raise TypeError(f"`utterance` must be a str, not {type(utterance).__name__}.")
        old = self._draft
        if _SCRATCH.fullmatch(utterance):
            self._draft = self._earlier.pop() if self._earlier else old
            gone = "".join(self._settled[self._draft.parts :])
            del self._settled[self._draft.parts :]
            return _edit(gone + old.written, self._draft.written)
        if utterance.strip():
            self._draft = self._restore(*_add(old, utterance.strip()))
            self._earlier.append(old)
        return _edit(old.written, "".join(self._settled[old.parts :]) + self._draft.written)

    def _restore(self, said: str, literal: list[int]) -> _Draft:
        """Restore what is not settled, and settle all but its last sentence."""
        before, chunks, done = self._draft.before, [], 0
        for chunk in cut_chunks([said], before):
            own = [at - done + chunk.start for at in literal]
            chunks.append(chunk._replace(context=chunk.context._replace(literal=own)))
            done += chunk.end - chunk.start
        *earlier, (last, edits) = zip(chunks, self._router.edit(chunks), strict=True)
        parts = [own.restored_text(chunk.start, chunk.end) for chunk, own in earlier]
        cut = _last_sentence(last, edits)
        parts.append(edits.restored_text(last.start, cut))
        self._settled.append(settled := "".join(parts))
        done = len(said) - (last.end - cut)
        return _Draft(
            len(self._settled),
            (before + settled)[-CONTEXT - 1 :],
            said[done:],
            tuple(at - done for at in literal if at >= done),
            edits.restored_text(cut),
        )


def _add(draft: _Draft, utterance: str) -> tuple[str, list[int]]:
    """Return the open words with the utterance, and the offsets of those after a "literal"."""
    said = draft.said + space_between(draft.said or draft.before, utterance)
    literal, done = list(draft.literal), 0
    for match in _LITERAL.finditer(utterance):
        said += utterance[done : match.start()]
        literal += (len(said) + word.start() for word in re.finditer(r"\S+", match[1]))
        said, done = said + match[1], match.end()
    return said + utterance[done:], literal


def _last_sentence(chunk: Chunk, edits: Edits) -> int:
    """Return the offset from which the text stays open to change."""
    first, size = int(edits.starts.searchsorted(chunk.start)), len(edits.starts)
    start = max((i for i in range(first + 1, size) if edits.opens[i]), default=first)
    if size - start > _MAX_OPEN:  # its mark is decided again, with the words after it
        cut = int(edits.tails[size - _KEPT_OPEN])
    else:
        cut = int(edits.heads[start]) if start > first else chunk.start
    return next((a for a, b, *_ in edits.replaced if chunk.start <= a < cut < b), cut)


def _edit(old: str, new: str) -> Edit:
    same = shared_start(old, new)
    return Edit(len(old) - same, new[same:])
