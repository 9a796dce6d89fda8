"""Restore speech as it arrives."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy.util import minibatch

from ..text.stretches import Stretch
from .engine import Settings, get_engine
from .functions import check_words

_HISTORY = 32  # the words before the undecided ones that the model sees
_WORD = re.compile(r"\s*+\S++")


class Stream:
    """This takes text in parts and returns it restored, in parts that are final and never revised.

    How the input is cut into parts changes nothing.

    lookahead (int): A word is returned at the latest when this many more have arrived.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A saved pipeline, in place of the bundled English weights.

    >>> stream = Stream()
    >>> stream.feed(["we", "flew", "to", "paris"]) + stream.flush()
    'We flew to Paris.'
    """

    def __init__(
        self,
        lookahead: int = 8,
        *,
        case: bool = True,
        punct: bool = True,
        terms: Sequence[str] = (),
        model: str | Path | None = None,
    ) -> None:
        if not isinstance(lookahead, int) or lookahead < 1:
            raise ValueError(f"`lookahead` must be a whole number, 1 or more; got {lookahead!r}.")
        self._engine = get_engine(Settings.of(case, punct, terms, model))
        self._lookahead = lookahead
        self._stride = max(lookahead // 4, 1)  # words that one run of the model decides
        self._reset()

    def _reset(self) -> None:
        self._words: list[str] = []  # each with the space before it
        self._decided = 0  # how many of them have their case
        self._cut = False  # whether earlier words have been forgotten
        self._partial = ""  # what follows the last whole word
        self._held = ""  # the last decided word, whose mark is decided with the next

    def feed(self, words: str | Iterable[str]) -> str:
        """Add a list of whole words, or a str of raw text, which may end inside a word."""
        if isinstance(words, str):
            self._add(words, complete=False)
        else:
            for word in check_words(words):
                is_first = not (self._words or self._partial)
                has_space = word[:1].isspace() or self._partial[-1:].isspace()
                self._add(word if is_first or has_space else " " + word, complete=True)
        stretches = []
        while (seen := self._decided + self._lookahead) <= len(self._words):
            stretches.append(self._stretch(self._decided + self._stride, seen))
            self._decided += self._stride
        restored = self._held
        for batch in minibatch(stretches, 256):
            pairs = zip(batch, self._engine.edit(batch), strict=True)
            restored += "".join(edits.restored_text(s.start, s.end) for s, edits in pairs)
        if (forgotten := self._decided - _HISTORY) > 0:
            del self._words[:forgotten]
            self._decided, self._cut = _HISTORY, True
        last = restored.rsplit(maxsplit=1)[-1] if restored else ""
        ready = restored[: len(restored) - len(last)].rstrip()
        self._held = restored[len(ready) :]
        return ready

    def flush(self) -> str:
        """End the text, and return the rest of it. The next word starts a new one."""
        self._words.append(self._partial)
        stretch = self._stretch(len(self._words), len(self._words))._replace(cut_end=False)
        rest = self._held + self._engine.edit([stretch])[0].restored_text(stretch.start)
        self._reset()
        return rest

    def _add(self, text: str, *, complete: bool) -> None:
        text = self._partial + text
        words = _WORD.findall(text.rstrip())
        if words and not complete and not text[-1].isspace():
            words.pop()
        self._words += words
        self._partial = text[sum(map(len, words)) :]

    def _stretch(self, end: int, seen: int) -> Stretch:
        """Return the undecided words up to `end`, amid their history and the words up to `seen`."""
        first = max(self._decided - _HISTORY, 0)
        before, own, after = (
            "".join(self._words[a:b])
            for a, b in ((first, self._decided), (self._decided, end), (end, seen))
        )
        cut = self._cut or first > 0
        return Stretch(before + own + after, len(before), len(before + own), cut, True)
