"""Restore speech as it arrives."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal

from spacy.util import minibatch

from ..formats.recognisers.recording import check_text, text_of, timing_of
from ..text.stretches import Context, Stretch
from ..text.timing import UNTIMED, TimedSpan, Timing, spread
from .engine import Settings, get_engine

_HISTORY = 24  # the words before the undecided ones that the model sees
_MAX_HELD = 1000  # characters
_WORD_END = re.compile(r"\S\s")
_WORD = re.compile(r"\s*+\S++")


class Stream:
    """This takes text in parts and returns it restored, in parts that are final and never revised.

    How the input is cut into parts changes nothing.

    lookahead (int): A word is returned at the latest when this many more have arrived.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A bundled model, such as "en_trf", or a saved pipeline.
    lang (str | None): The language's code. With no `model`, any but English picks "xx_trf".
    overwrite (bool | str | None): False keeps typed capitals, and True decides every letter. The
        default is a pipeline's own setting, or else "auto": False but in ALL CAPS and Title Case.
    hints (Sequence[str]): Words and phrases that are likely in this case, where the context allows.
    marks (str | None): The marks that may be added. The default is the model's usual ones.
    apostrophes (bool): Whether to restore apostrophes too.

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
        lang: str | None = None,
        overwrite: bool | Literal["auto"] | None = None,
        hints: Sequence[str] = (),
        marks: str | None = None,
        apostrophes: bool = False,
    ) -> None:
        if not isinstance(lookahead, int) or lookahead < 1:
            raise ValueError(f"`lookahead` must be a whole number, 1 or more; got {lookahead!r}.")
        self._engine = get_engine(
            Settings.of(
                model,
                lang,
                case=case,
                punct=punct,
                terms=terms,
                overwrite=overwrite,
                hints=hints,
                marks=marks,
                apostrophes=apostrophes,
            )
        )
        self._lookahead = lookahead
        self._stride = max(lookahead // 2, 1)  # words that one run of the model decides
        self._reset()

    def _reset(self) -> None:
        self._words: list[str] = []  # each with the space before it
        self._timings: list[Timing] = []  # one for each of them
        self._decided = 0  # how many of them have their case
        self._cut = False  # whether earlier words have been forgotten
        self._partial: list[str] = []  # what follows the last whole word, as it arrived
        self._held = ""  # the last decided word, whose mark is decided with the next
        self._spaced = 0  # by how many the listed words that bring a space outnumber the others

    @property
    def preview(self) -> str:
        """Return the words that are held back, as they would read if the text ended here."""
        words = [*self._words, "".join(self._partial)]
        stretch = self._stretch(words, len(words), len(words), cut_end=False)
        return self._held + self._engine.edit([stretch])[0].restored_text(stretch.start)

    def feed(self, words: str | Iterable[Any]) -> str:
        """Add more text, and return what has become final.

        words (str | Iterable): A str of raw text, which may end inside a word, or a list of whole
            words. Each is a str, or a timed word as `restore_transcript` takes.
        RETURNS (str): The next part of the restored text.
        """
        if isinstance(words, str):
            self._add_raw(words)
        else:
            for text, timing in _read_words(words):
                self._add_word(text, timing)
        stretches = []
        while (seen := self._decided + self._lookahead) <= len(self._words):
            stretches.append(self._stretch(self._words, self._decided + self._stride, seen))
            self._decided += self._stride
        if not stretches:
            return ""
        restored = self._held
        for batch in minibatch(stretches, 256):
            pairs = zip(batch, self._engine.edit(batch), strict=True)
            restored += "".join(edits.restored_text(s.start, s.end) for s, edits in pairs)
        if (forgotten := self._decided - _HISTORY) > 0:
            del self._words[:forgotten], self._timings[:forgotten]
            self._decided, self._cut = _HISTORY, True
        last = restored.rsplit(maxsplit=1)[-1]
        # Text with no spaces is one endless word, which would be held for ever.
        ready = restored[: len(restored) - min(len(last), _MAX_HELD)].rstrip()
        self._held = restored[len(ready) :]
        return ready

    def flush(self) -> str:
        """End the text, and return the rest of it. The next word starts a new one."""
        rest = self.preview
        self._reset()
        return rest

    def _add_raw(self, text: str) -> None:
        if not text:
            return
        ends_word = self._partial and not self._partial[-1][-1].isspace() and text[0].isspace()
        self._partial.append(text)
        if ends_word or _WORD_END.search(text):  # else nothing is read again, however long it grows
            self._take_words(UNTIMED, complete=False)

    def _add_word(self, text: str, timing: Timing) -> None:
        """Join words as `restore_words` does: with no space, if most have brought their own."""
        brings_space = text != text.strip()
        is_glued = self._spaced > 0 or not (self._words or self._partial)
        has_space = text[:1].isspace() or (self._partial and self._partial[-1][-1].isspace())
        self._spaced += 1 if brings_space else -1
        if text := text if is_glued or has_space else " " + text:
            self._partial.append(text)
        if text.strip():
            self._take_words(timing, complete=True)

    def _take_words(self, timing: Timing, *, complete: bool) -> None:
        text = "".join(self._partial)
        words = _WORD.findall(text.rstrip())
        if not complete and not text[-1].isspace():
            words.pop()
        self._words += words
        self._timings += spread(timing, len(words))
        rest = text[sum(map(len, words)) :]
        self._partial = [rest] if rest else []

    def _stretch(self, words: list[str], end: int, seen: int, *, cut_end: bool = True) -> Stretch:
        """Return the undecided words up to `end`, amid their history and the words up to `seen`."""
        first = max(self._decided - _HISTORY, 0)
        shown = words[first:seen]
        offsets = list(accumulate(map(len, shown), initial=0))
        spans = map(TimedSpan, offsets, offsets[1:], self._timings[first:seen])
        context = Context(
            self._cut or first > 0, cut_end, [s for s in spans if s.timing != UNTIMED]
        )
        return Stretch(
            "".join(shown), offsets[self._decided - first], offsets[end - first], context
        )


def _read_words(words: Iterable[Any]) -> list[tuple[str, Timing]]:
    """Check every word before the stream takes any."""
    if isinstance(words, bytes | Mapping):
        raise TypeError("`words` must be a str or a list of words. Decode bytes first.")
    return [
        (word, UNTIMED)
        if isinstance(word, str)
        else (check_text(text_of(word), f"Word {i}"), timing_of(word, f"Word {i}"))
        for i, word in enumerate(words)
    ]
