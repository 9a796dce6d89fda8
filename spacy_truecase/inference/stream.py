"""Restore speech as it arrives."""

import time
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import accumulate, pairwise
from math import inf
from typing import Any, NamedTuple

from spacy.util import minibatch

from ..formats.recognisers.recording import Recording, check_text, text_of, timing_of
from ..formats.times import check_pace
from ..text.chunks import CONTEXT, Chunk, Context, space_after
from ..text.edits import Edits
from ..text.gaps import BOUNDARY
from ..text.inventory import PLAIN_MARKS, SURE_STOPS
from ..text.speech import SPOKEN_WORD, Item, Joiner, is_mark, space_between
from ..text.timing import UNTIMED, TimedSpan, Timing, spread
from ..text.typed_forms import TypedForms
from .parts import Restored, split_output
from .recordings import language_of
from .router import Router
from .transcript import Word, make_words

KEPT_BACK = 3
_HISTORY = 24  # the words before the undecided ones that the model sees
_LEAST_TO_REWRITE = 6  # the look-ahead that shows where a number ends
_MOST_TO_REWRITE = 60
_DUE = 0.75  # the share of `max_delay` after which a word is returned

Pair = tuple[Item, Restored]


class Release(NamedTuple):
    """What one call of a stream returned."""

    pairs: Sequence[Pair] = ()
    late_mark: str = ""  # for the last word of an earlier call
    next_start: float | None = None  # when the first word that is still held back starts


class StreamBuffer:
    """The words of a live text that are held back, with some history for a model to read.

    kept_back: How many of the newest words wait for more context while they are not due.
    """

    def __init__(
        self,
        router: Router,
        lookahead: int,
        before: str,
        max_delay: float | None,
        kept_back: int = KEPT_BACK,
    ) -> None:
        if not isinstance(lookahead, int) or lookahead < 1:
            raise ValueError(f"`lookahead` must be an integer, 1 or more; got {lookahead!r}.")
        is_number = isinstance(max_delay, int | float) and not isinstance(max_delay, bool)
        if max_delay is not None and not (is_number and max_delay > 0):
            raise ValueError(f"`max_delay` must be some seconds, over 0; got {max_delay!r}.")
        self._router = router
        # The next word takes a while to say, so one is due somewhat before its time is up.
        self._due = _DUE * (max_delay or inf)
        self._rewrites = router.options.rewrites
        self._lookahead = max(
            lookahead, _LEAST_TO_REWRITE if self._rewrites else 1 + router.options.repunctuate
        )
        self._stride = max(self._lookahead // 2, 1)  # words that one run of the model decides
        self._lang: str | None = None
        self._kept_back = kept_back
        self.last_release = Release()
        if max_delay:  # the first words are not to wait for it
            router.load_encoders()
        self._reset()
        self._before, self._cut = before[-CONTEXT:], len(before) > CONTEXT

    def _reset(self) -> None:
        self._words: list[str] = []  # each with the space before it
        self._timings: list[Timing] = []  # one for each of them
        self._arrivals: list[float] = []  # and when each came, by the clock
        self._decided = 0  # how many of them have their case
        self._flushed = 0  # how many of them were returned with their marks
        self._waited = 0  # for how many more words a number or the like has held the rest back
        self._cut = False  # whether earlier words have been forgotten
        self._partial: list[str] = []  # what follows the last whole word, as it arrived
        self._held: list[Pair] = []  # the last decided word, whose mark is decided with the next
        self._opening = ""  # what was decided after the last returned word, and before that one
        self._before = ""  # what was typed before the first word
        self._typed_forms = TypedForms()  # of the words that the model no longer sees
        self._counted = 0  # how many of the words are in it
        self._joiner = Joiner()
        self._last = ""  # the last word that came
        self._is_new = True  # whether no word of this text has been decided

    @property
    def words(self) -> list[Word]:
        """Return the words that the last `feed` or `flush` returned, with times and speakers."""
        pairs = self.last_release.pairs
        parts = [part._replace(text=part.text.strip()) for _, part in pairs]
        return [word for word in make_words([item for item, _ in pairs], parts) if word.text]

    @property
    def preview(self) -> str:
        """Return the words that are held back, as they read so far, with no mark at the end."""
        return copy(self).flush(final=False)

    def feed(self, words: str | Iterable[Any]) -> str:
        """Add more text, and return what has become final.

        words (str | Iterable): A str of raw text, which may end inside a word, or a list of whole
            words. Each is a str, or a timed word as `restore_transcript` takes.
        RETURNS (str): The next part of the restored text.
        """
        if isinstance(words, str):
            self._add_raw(words)
        else:
            for text, _, timing, _ in _read_words(words):
                self._add_word(self._joiner.separator(text) + text, timing)
        return self._decide()

    def feed_recording(self, recording: Recording) -> str:
        """Add the words of a result, which knows their spaces and may know their language."""
        self._lang = language_of(recording) or self._lang
        for i, (text, separator, timing, _) in enumerate(recording.words):
            if not i:  # a result starts with a whole word
                last = self._last + "".join(self._partial)
                separator = "" if is_mark(text) else space_between(last, text)
                text = text if last or self._before else text.lstrip()
            self._add_word(separator + text, timing)
        times = [at for word in recording.words for at in word.timing[:2] if at is not None]
        if times and max(times) - min(times) >= self._due:  # its recogniser waits for a pause
            return self._after_silence()
        return self._decide()

    def poll(self) -> str:
        """Return what `max_delay` makes due by the clock. Call it often while no words come.

        RETURNS (str): The next part of the restored text.
        """
        now = time.monotonic()
        ages = [now - arrival for arrival in self._arrivals]
        if ages and len(ages) > self._flushed and ages[-1] >= self._due:
            return self._after_silence()
        return self._decide(ages)

    def flush(self, *, final: bool = True) -> str:
        """Return the rest of the text.

        final (bool): Whether the text ends here, so that the next word starts a new one. If not, no
            mark is forced, and the next part opens with any that belongs here.
        RETURNS (str): The words that were held back.
        """
        if not isinstance(final, bool):
            raise ValueError(f"`final` must be true or false; got {final!r}.")
        text = self._flush(cut_end=not final)
        if final:
            self._reset()
        return text

    def _flush(self, *, cut_end: bool, is_silent: bool = False) -> str:
        # New lists throughout, since `preview` flushes a shallow copy.
        if rest := "".join(self._partial):
            self._words, self._timings = [*self._words, rest], [*self._timings, UNTIMED]
            self._arrivals, self._last = [*self._arrivals, time.monotonic()], rest
        size, self._partial, self._held = len(self._words), [], list(self._held)
        if size:
            chunk, cuts = self._chunk(self._decided, size, cut_end=cut_end)
            chunk = chunk._replace(context=chunk.context._replace(is_silent=is_silent))
            self._take(self._router.edit([chunk])[0], chunk, cuts, self._decided, size)
        text = self._release(len(self._held))
        self._decided = self._flushed = size
        return text

    def _after_silence(self) -> str:
        """Return every word, with a stop if the sentence seems to have ended."""
        text = self._flush(cut_end=True, is_silent=True)
        self._forget_old_words()
        if text.rstrip().endswith(tuple(SURE_STOPS)):
            kept = self._joiner, self._last, self._typed_forms
            self._reset()
            (self._joiner, self._last, self._typed_forms), self._is_new = kept, False
        return text

    def _decide(self, ages: Sequence[float] = ()) -> str:
        """Decide what has enough words after it, or has waited long enough."""
        while self._rewrites and (seen := self._next_seen()) <= len(self._words):
            last = seen - self._lookahead + self._stride
            is_late = self._waited > _MOST_TO_REWRITE
            is_done = self._decide_up_to(last, seen, must=is_late)
            self._waited = 0 if is_done else self._waited + self._stride
        steps = range(self._decided, len(self._words) - self._lookahead + 1, self._stride)
        for batch in minibatch([] if self._rewrites else steps, 256):
            found = [self._chunk(self._forget(first), first + self._lookahead) for first in batch]
            edited = self._router.edit([chunk for chunk, _ in found])
            for first, (chunk, cuts), edits in zip(batch, found, edited, strict=True):
                self._take(edits, chunk, cuts, first, first + self._stride)
        if self._due < inf:
            self._decide_what_is_due(ages or _ages(self._timings))
        self._forget_old_words()
        return self._release(self._last_spoken(), keeps_space=True)

    def _decide_what_is_due(self, ages: Sequence[float]) -> None:
        oldest = self._decided - len(self._held) + self._last_spoken()
        size, fresh = len(self._words), sum(age < self._due for age in ages[oldest:])
        if self._decided < size and fresh < size - oldest:
            # A word's mark is decided with the word after it, and that is then held back.
            last = size - min(max(fresh, 1), self._kept_back) + 1
            self._decide_up_to(
                max(last, self._decided + 1), size, must=True, least=size - fresh + 1
            )
            self._waited = 0

    def _last_spoken(self) -> int:
        return max((i for i, (_, part) in enumerate(self._held) if part.text.strip()), default=0)

    def _forget_old_words(self) -> None:
        if (count := self._decided - _HISTORY) > 0:
            self._forget(self._decided)
            self._words, self._timings = self._words[count:], self._timings[count:]
            self._arrivals, self._counted = self._arrivals[count:], 0
            self._decided, self._cut, self._before = _HISTORY, True, ""
            self._flushed = max(self._flushed - count, 0)

    def _forget(self, first: int) -> int:
        """Note the capitals of the words that fall out of this one's history, and return it."""
        words = self._words
        for i in range(self._counted, first - _HISTORY):
            if not words[i + 1].islower():  # with the word before, which shows if a sentence starts
                self._typed_forms.add("".join(words[i : i + 2]))
            self._counted = i + 1
        return first

    def _next_seen(self) -> int:
        return self._decided + self._lookahead + self._waited

    def _decide_up_to(self, last: int, seen: int, *, must: bool, least: int = 0) -> bool:
        """Decide up to a word that is no part of a number or the like. Say if there was one.

        must: Whether to decide up to `last` even so. A phrase that is cut there stays in words.
        """
        first = self._forget(self._decided)
        chunk, cuts = self._chunk(first, seen)
        (edits,) = self._router.edit([chunk._replace(end=chunk.start)])  # its end is not chosen yet

        def is_whole(end: int) -> bool:
            cut = self._end_of(chunk, cuts, end - first)
            return cut < len(chunk.text) and not any(
                a < cut < b + (not any(map(str.isalnum, new))) for a, b, new, *_ in edits.replaced
            )

        end = next(filter(is_whole, range(last, max(first, least - 1), -1)), None)
        if end is None and must:
            end, chunk = last, chunk._replace(end=self._end_of(chunk, cuts, last - first))
            edits = self._router.edit([chunk])[0] if edits.replaced else edits
        if end:
            self._take(edits, chunk, cuts, first, end)
        return bool(end)

    def _take(self, edits: Edits, chunk: Chunk, cuts: list[int], first: int, end: int) -> None:
        """Hold the restored words up to `end`. The mark of the word before them comes first."""
        chunk = chunk._replace(end=self._end_of(chunk, cuts, end - first))
        rest, *parts = split_output(edits, chunk, cuts[: end - first])
        if self._held:
            item, part = self._held[-1]
            self._held[-1] = item, part._replace(text=part.text + rest.text)
        else:
            self._opening += rest.text
        for word, timing, part in zip(
            self._words[first:end], self._timings[first:end], parts, strict=True
        ):
            space = " " if word[0].isspace() else ""
            if self._is_new:
                space, self._is_new = BOUNDARY + " ", False
            self._held.append((Item(word.strip(), space, timing), part))
        self._decided = end

    def _release(self, count: int, *, keeps_space: bool = False) -> str:
        pairs, self._held = self._held[:count], self._held[count:]
        next_start = self._held[0][0].timing.start if self._held else None
        if keeps_space and not count:
            self.last_release = Release(next_start=next_start)
            return ""
        self.last_release = Release(pairs, self._opening.strip(), next_start)
        text = self._opening + "".join(part.text for _, part in pairs)
        ready = text.rstrip() if keeps_space else text
        self._opening = text[len(ready) :]
        return ready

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
        self._arrivals += [time.monotonic()] * len(ends)
        self._last = self._words[-1] if ends else self._last
        rest = text[ends[-1] :] if ends else text
        self._partial = [rest] if rest else []

    def _chunk(self, first: int, seen: int, *, cut_end: bool = True) -> tuple[Chunk, list[int]]:
        """Return the words from `first` up to `seen` after their history, and where each starts."""
        oldest = max(first - _HISTORY, 0)
        shown, before = self._words[oldest:seen], "" if oldest else self._before
        text = before + space_after(before, "".join(shown[:1]))
        offsets = list(accumulate(map(len, shown), initial=len(text)))
        spans = map(TimedSpan, offsets, offsets[1:], self._timings[oldest:seen])
        timings = [span for span in spans if span.timing != UNTIMED]
        given = offsets[self._flushed - oldest] if self._flushed > oldest else len(before)
        context = Context(self._cut or oldest > 0, cut_end, timings, None, self._lang, given)
        context = context._replace(typed_forms=self._typed_forms.of("".join(shown)))
        text, start = text + "".join(shown), offsets[first - oldest]
        if first > self._flushed:
            start = self._before_marks(text, start)
        starts = (end - len(word.lstrip()) for word, end in zip(shown, offsets[1:], strict=True))
        return Chunk(text, start, len(text), context), list(starts)[first - oldest :]

    def _end_of(self, chunk: Chunk, cuts: list[int], count: int) -> int:
        """Return where that many of a chunk's undecided words end."""
        if count == len(cuts):
            return len(chunk.text)
        return self._before_marks(chunk.text, len(chunk.text[: cuts[count]].rstrip()))

    def _before_marks(self, text: str, end: int) -> int:
        """Leave a typed mark that may yet change to be decided with the word after it."""
        return len(text[:end].rstrip(PLAIN_MARKS)) if self._router.options.repunctuate else end


def _ages(timings: Sequence[Timing]) -> list[float]:
    """Return how long before the latest each word was said, as far as their times show."""
    times = [timing.start if timing.end is None else timing.end for timing in timings]
    now = said = max((at for at in times if at is not None), default=0.0)
    ages = []
    for at in reversed(times):
        said = said if at is None else at
        ages.append(now - said)
    return ages[::-1]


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
