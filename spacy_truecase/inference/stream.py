"""Restore speech as it arrives."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from typing import Any

from spacy.util import minibatch

from ..formats.recognisers.recording import Recording, check_text, text_of, timing_of
from ..formats.times import check_pace
from ..text.chunks import CONTEXT, Chunk, Context
from ..text.speech import SPOKEN_WORD, Item, Joiner, space_between
from ..text.timing import UNTIMED, TimedSpan, Timing, spread
from .editor import Editor

_HISTORY = 24  # the words before the undecided ones that the model sees


class StreamBuffer:
    """The words of a live text that are held back, with some history for a model to read."""

    def __init__(self, editor: Editor, lookahead: int, before: str) -> None:
        if not isinstance(lookahead, int) or lookahead < 1:
            raise ValueError(f"`lookahead` must be an integer, 1 or more; got {lookahead!r}.")
        self._editor, self._lookahead = editor, lookahead
        self._stride = max(lookahead // 2, 1)  # words that one run of the model decides
        self._lang: str | None = None
        self._reset()
        if before:
            self._before, self._cut = before[-CONTEXT:], len(before) > CONTEXT

    def _reset(self) -> None:
        self._words: list[str] = []  # each with the space before it
        self._timings: list[Timing] = []  # one for each of them
        self._decided = 0  # how many of them have their case
        self._cut = False  # whether earlier words have been forgotten
        self._partial: list[str] = []  # what follows the last whole word, as it arrived
        self._held = ""  # the last decided word, whose mark is decided with the next
        self._before = ""  # what was typed before the first word
        self._joiner = Joiner()

    @property
    def preview(self) -> str:
        """Return the words that are held back, as they would read if the text ended here."""
        words = [*self._words, "".join(self._partial)]
        chunk = self._chunk(words, len(words), len(words), cut_end=False)
        return self._held + self._editor.edit([chunk])[0].restored_text(chunk.start)

    def feed(self, words: str | Iterable[Any]) -> str:
        """Add more text, and return what has become final.

        words (str | Iterable): A str of raw text, which may end inside a word, or a list of whole
            words. Each is a str, or a timed word as `restore_transcript` takes.
        RETURNS (str): The next part of the restored text.
        """
        if isinstance(words, str):
            self._add_raw(words)
        else:
            for text, _, timing in _read_words(words):
                self._add_word(self._joiner.separator(text) + text, timing)
        return self._decide()

    def feed_recording(self, recording: Recording) -> str:
        """Add the words of a result, which knows their spaces and may know their language."""
        self._lang = recording.lang or self._lang
        for i, (text, separator, timing) in enumerate(recording.words):
            if not i:  # a result starts with a whole word
                last = "".join([*self._words[-1:], *self._partial])
                separator = space_between(last, text)
            self._add_word(separator + text, timing)
        return self._decide()

    def _decide(self) -> str:
        chunks = []
        while (seen := self._decided + self._lookahead) <= len(self._words):
            chunks.append(self._chunk(self._words, self._decided + self._stride, seen))
            self._decided += self._stride
        if not chunks:
            return ""
        restored = self._held
        for batch in minibatch(chunks, 256):
            pairs = zip(batch, self._editor.edit(batch), strict=True)
            restored += "".join(edits.restored_text(s.start, s.end) for s, edits in pairs)
        if (forgotten := self._decided - _HISTORY) > 0:
            del self._words[:forgotten], self._timings[:forgotten]
            self._decided, self._cut, self._before = _HISTORY, True, ""
        *_, last = SPOKEN_WORD.finditer(restored)
        ready = restored[: last.start()].rstrip()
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
        is_idle = text.isspace() and (not self._partial or self._partial[-1][-1].isspace())
        self._partial.append(text)
        if not is_idle:  # so that a run of spaces is not read again and again
            self._take_words(UNTIMED, complete=False)

    def _add_word(self, text: str, timing: Timing) -> None:
        if text:
            self._partial.append(text)
        if text.strip():
            self._take_words(timing, complete=True)

    def _take_words(self, timing: Timing, *, complete: bool) -> None:
        text = "".join(self._partial)
        ends = [word.end() for word in SPOKEN_WORD.finditer(text)]
        # The last word may go on, and a bracket or a no-break space may still join its neighbour.
        while ends and not complete and not text[ends[-1] :].strip("\u00a0「『（《“"):
            ends.pop()
        self._words += [text[a:b] for a, b in pairwise([0, *ends])]
        self._timings += spread(timing, len(ends))
        rest = text[ends[-1] :] if ends else text
        self._partial = [rest] if rest else []

    def _chunk(self, words: list[str], end: int, seen: int, *, cut_end: bool = True) -> Chunk:
        """Return the undecided words up to `end`, amid their history and the words up to `seen`."""
        first = max(self._decided - _HISTORY, 0)
        shown, before = words[first:seen], "" if first else self._before
        offsets = list(accumulate(map(len, shown), initial=len(before)))
        spans = map(TimedSpan, offsets, offsets[1:], self._timings[first:seen])
        timings = [span for span in spans if span.timing != UNTIMED]
        context = Context(self._cut or first > 0, cut_end, timings, None, self._lang, len(before))
        bounds = offsets[self._decided - first], offsets[end - first]
        return Chunk(before + "".join(shown), *bounds, context)


def _read_words(words: Iterable[Any]) -> list[Item]:
    """Check every word before the stream takes any."""
    if isinstance(words, bytes | Mapping):
        raise TypeError("`words` must be a str or a list of words. Decode bytes first.")
    items = [
        Item(word)
        if isinstance(word, str)
        else Item(check_text(text_of(word), f"Word {i}"), "", timing_of(word, f"Word {i}"))
        for i, word in enumerate(words)
    ]
    check_pace(items)
    return items
