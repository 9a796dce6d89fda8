"""Every recogniser's result is read into recordings."""

import math
from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from ...text.timing import Item, Timing, separator_of, spread


class Copy(NamedTuple):
    """These strings of a result repeat some of a recording's words, in order."""

    parts: Sequence[str]
    words: slice


class Recording:
    """A recording is a run of words that share their context."""

    def __init__(self, *, is_alternative: bool = False) -> None:
        self.is_alternative = is_alternative  # a second guess at the same speech
        self.words: list[Item] = []
        self.copies: list[Copy] = []
        self._unspaced: list[int] = []  # the words whose separator is not known yet

    def add_word(self, text: Any, timing: Timing, where: str, separator: str | None = None) -> None:
        if separator is None:
            self._unspaced.append(len(self.words))
        self.words.append(Item(check_text(text, where), separator or "", timing))

    def add_segment(self, text: Any, timing: Timing, where: str) -> None:
        """Add words that have times only as a whole."""
        words, first = check_text(text, where).split(), len(self.words)
        self.words += map(Item, words, " " * len(words), spread(timing, len(words)))
        self.add_copy([text], first)

    def add_copy(self, parts: Sequence[Any], first: int = 0) -> None:
        """Note strings that repeat the words from `first` up to the latest."""
        if texts := [part for part in parts if isinstance(part, str)]:
            self.copies.append(Copy(texts, slice(first, len(self.words))))

    def finish(self) -> "Recording":
        """Decide whether the words bring their own spaces."""
        separator = separator_of([self.words[i].text for i in self._unspaced])
        for i in self._unspaced:
            self.words[i] = self.words[i]._replace(separator=separator)
        return self


def get(item: Any, name: str) -> Any:
    """Return a key of a mapping or an attribute of an object, or None."""
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)


def has(item: Any, name: str) -> bool:
    return name in item if isinstance(item, Mapping) else hasattr(item, name)


def text_of(word: Any) -> Any:
    return get(word, "word") if has(word, "word") else get(word, "text")


def check_text(text: Any, where: str) -> str:
    if not isinstance(text, str):
        raise ValueError(
            f'{where} has no text, but {text!r}. Give it a string as "word" or "text".'
        )
    return text


def make_timing(start: Any, end: Any, speaker: Any, where: str) -> Timing:
    """Check a timing. NaN, which aligners and data frames give, is taken for unknown."""
    times = []
    for name, time in (("start", start), ("end", end)):
        if time is not None and (
            isinstance(time, bool) or not isinstance(time, Real) or math.isinf(time)
        ):
            raise ValueError(
                f"{where} has {time!r} for its {name}. Give a number of seconds, or None."
            )
        times.append(None if time is None or math.isnan(time) else float(time))
    if not isinstance(speaker, Hashable):
        raise ValueError(f"{where} has {speaker!r} for its speaker. Give a name or a number.")
    return Timing(times[0], times[1], None if speaker != speaker else speaker)


def timing_of(item: Any, where: str, speaker: Any = None) -> Timing:
    """Read an item's `start`, `end` and `speaker`. The last argument stands in for its speaker."""
    own = get(item, "speaker")
    return make_timing(get(item, "start"), get(item, "end"), speaker if own is None else own, where)
