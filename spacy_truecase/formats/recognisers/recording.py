"""The form into which every recogniser's result is read."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ...text.alignment import Letters, align
from ...text.copies import restore_copy
from ...text.languages import stated_language
from ...text.speech import Item, Joiner, is_mark, space_between, split_speech
from ...text.timing import UNTIMED, Timing, spread
from ..times import check_pace, make_timing

Word = tuple[Any, Timing]  # a word or a piece of one, as the result has it
# A decoder's signs for silence and noise. Its <unk> is a word, and stays.
NO_SPEECH = re.compile(r"(?i)</?(?:eps|sil|s|blk|\w*noise)>|\{\w+\}|!sil|%hesitation")
_COVERED = 0.7  # the least share of a text's letters that its timed words hold, if they are whole
_SLACK = 0.5  # the seconds by which a word may stand outside its segment


class Copy(NamedTuple):
    """Strings of a result that repeat some of a recording's words, in order."""

    parts: Sequence[str]
    words: Sequence[int]


class Recording:
    """A run of words that share their context.

    lang: The language that the result states, in any spelling.
    call: Recordings that have the same one are the channels of one conversation.
    is_alternative: Whether this is a second guess at the same speech.
    """

    def __init__(
        self, lang: Any = None, call: Hashable = None, is_alternative: bool = False
    ) -> None:
        self.lang, self.call, self.is_alternative = stated_language(lang), call, is_alternative
        self.is_interim = False  # whether it is from a live message that a later one may revise
        self.turn: object = None  # what it shares with any live message that only repeats it
        self.words: list[Item] = []
        self.written: list[str | None] = []  # each word's own string in the result, if it has one
        self.copies: list[Copy] = []
        self.stop_flags: list[tuple[Any, int]] = []  # each says that a word ends its sentence
        self._unspaced: list[int] = []  # the words whose separator is not known yet
        self._segment_starts: set[int] = set()
        self._glued: set[int] = set()

    def add(
        self,
        text: Any,
        words: Iterable[Word] = (),
        timing: Timing = UNTIMED,
        *,
        clean: Callable[[str], str] = str,
    ) -> None:
        """Add a segment, of which a result may have the text, the timed words, or both.

        clean: Takes a tokenizer's signs out of a piece.
        """
        first, words = len(self.words), list(words)
        if count_letters([text]) * _COVERED > count_letters(word for word, _ in words) > 0:
            # The words leave some of the text out, so they serve only for its start and its end.
            for i, (word, _) in enumerate(words):
                check_text(word, f"Word {first + i}")
            ends = Timing(words[0][1].start, words[-1][1].end, timing.speaker)
            self.add(text, timing=ends if timing.start is None else timing)
            self.add_copy((word for word, _ in words), first)
            return
        if words:
            names = (f"Word {i}" for i in range(first, first + len(words)))
            written = list(map(check_text, (word for word, _ in words), names))
            timings = _fit_within([word_timing for _, word_timing in words], timing)
            self.written += written
            pieces, separators = _follow_text(list(map(clean, written)), text)
        else:
            pieces, separators = split_speech(check_text(text, f"The segment after word {first}"))
            timings = spread(timing, len(pieces))
            self.written += [None] * len(pieces)
        if isinstance(text, str) and not text[:1].isspace():  # so it would bring no space
            self._segment_starts.add(first)
        self._unspaced += [i for i, separator in enumerate(separators, first) if separator is None]
        for piece, separator, own in zip(pieces, separators, timings, strict=True):
            if NO_SPEECH.fullmatch(piece.strip()):  # it would be shown, and would hide a pause
                piece, own, self.written[len(self.words)] = "", UNTIMED, None
            self.words.append(Item(piece, separator or "", own))
        self.add_copy([text], first)

    def add_copy(self, parts: Iterable[Any], first: int = 0) -> None:
        """Note strings that repeat the words from `first` up to the latest."""
        if texts := [part for part in parts if isinstance(part, str)]:
            self.copies.append(Copy(texts, range(first, len(self.words))))

    def glue(self, words: Iterable[int]) -> None:
        """Put no space before these words."""
        self._glued.update(words)

    def finish(self, *, are_pieces: bool = False) -> "Recording":
        """Decide the spaces that no text has shown. With `are_pieces`, words bring their own."""
        self._take_longer_copy()
        unspaced = set(self._unspaced)
        texts = [word.text for word, text in zip(self.words, self.written, strict=True) if text]
        joiner, last = Joiner([" "] if are_pieces else texts), ""
        for i, (word, written) in enumerate(zip(self.words, self.written, strict=True)):
            separator = joiner.separator(word.text)
            if i in unspaced:
                is_whole = written is None or i in self._segment_starts
                separator = space_between(last, word.text) if is_whole else separator
                is_glued = i in self._glued or is_mark(word.text)
                self.words[i] = word._replace(separator="" if is_glued else separator)
            last = word.text or last
        check_pace(self.words)
        return self

    def _take_longer_copy(self) -> None:
        """Never give fewer words than the result holds."""
        own = count_letters(word.text for word in self.words)
        longest = max((parts for parts, _ in self.copies), key=count_letters, default=[])
        if not own and count_letters(longest):
            self.add(" ".join(longest))
            self.copies = [Copy(parts, range(len(self.words))) for parts, _ in self.copies]


def count_letters(texts: Iterable[Any]) -> int:
    spoken = (NO_SPEECH.sub("", text) for text in texts if isinstance(text, str))
    return sum(char.isalnum() for text in spoken for char in text)


def _follow_text(pieces: list[str], text: Any) -> tuple[list[str], list[str | None]]:
    """Return the pieces with the text's case and marks, and what it has before each."""
    separators: list[str | None] = [None] * len(pieces)
    if not isinstance(text, str):
        return pieces, separators
    if "".join(pieces).strip() == text.strip():
        return pieces, [None, *[""] * (len(pieces) - 1)]
    if not text.islower() or "".join(pieces).islower():
        pieces = restore_copy(text, text, pieces)
    whole, joined = Letters(text), Letters(" ".join(pieces))
    counts = [sum(map(str.isalnum, piece)) for piece in pieces]
    starting = {start: i for i, start in enumerate(accumulate(counts, initial=0)) if i}
    for first, place, size in align(whole.key, joined.key):
        for step in range(1, size):
            if (i := starting.get(place + step)) is None:
                continue
            gap, has_space = text[whole.gap(first + step)], False
            previous = i - 1
            while not counts[previous]:  # a mark or a space that is a piece of its own
                has_space |= pieces[previous].isspace()
                separators[previous], previous = "", previous - 1
            if any(map(str.isspace, gap)):
                separators[i] = "" if has_space or pieces[i][0].isspace() else " "
            else:
                separators[i], pieces[i] = "", pieces[i].lstrip()
                is_bare = previous == i - 1 and pieces[i][0].isalnum()
                pieces[i - 1] = pieces[i - 1].rstrip()
                pieces[i - 1] += gap if is_bare and pieces[i - 1][-1].isalnum() else ""
    for i in range(len(pieces) - 1, 0, -1):
        if counts[i]:
            break
        separators[i] = ""
    return pieces, separators


def _fit_within(timings: list[Timing], segment: Timing) -> list[Timing]:
    """Let a segment's times overrule those of its words, which may count from elsewhere."""
    start, end, speaker = segment
    if speaker is not None:
        timings = [
            item._replace(speaker=speaker) if item.speaker is None else item for item in timings
        ]
    times = [time for item in timings for time in item[:2] if time is not None]
    is_inside = bool(times)
    if times and start is not None and end is not None and start < end:
        is_inside = start - _SLACK <= min(times) and max(times) <= end + _SLACK
    if not is_inside:
        pairs = zip(spread(segment, len(timings)), timings, strict=True)
        return [new._replace(speaker=old.speaker) for new, old in pairs]
    return timings


def get(item: Any, *path: str | int) -> Any:
    """Follow keys of mappings, attributes of objects and indices. Return None for a missing one."""
    for name in path:
        if isinstance(name, int):
            item = item[name] if is_list(item) and len(item) > name else None
        else:
            item = item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)
    return item


def each(item: Any, *path: str | int) -> list[Any]:
    """Return the list at a path, or an empty one if nothing is there."""
    found = item
    for name in (*path, None):
        if isinstance(found, str | int | float) or (name is None and found and not is_list(found)):
            raise ValueError(
                f"{path[-1]!r} should be a list, but there is {repr(found)[:40]}. Give the result "
                "as the recogniser wrote it."
            )
        found = found if name is None else get(found, name)
    return list(found or ())


def is_list(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def has(item: Any, name: str) -> bool:
    if isinstance(item, Mapping):
        return name in item
    return not isinstance(item, str | list | tuple) and hasattr(item, name)


def text_of(word: Any) -> Any:
    return get(word, "word") if has(word, "word") else get(word, "text")


def check_text(text: Any, where: str) -> str:
    if not isinstance(text, str):
        raise ValueError(
            f'{where} has no text, but {text!r}. Give it a string as "word" or "text".'
        )
    return text


def timing_of(item: Any, where: str, per_second: int = 1) -> Timing:
    """Read an item's `start`, its `end` or its `duration`, and its `speaker`."""
    start, end, speaker = (get(item, key) for key in Timing._fields)
    speaker = get(item, "speaker_id") if speaker is None else speaker
    timing = make_timing(start, end, speaker, where, per_second)
    if end is None and timing.start is not None:
        length = make_timing(None, get(item, "duration"), None, where, per_second).end
        return timing._replace(end=None if length is None else timing.start + length)
    return timing


def timed_words(items: Iterable[Any], per_second: int = 1, keys: Sequence[str] = ()) -> list[Word]:
    """Read words. `keys` names their text, start, end and speaker, if those are not the usual."""
    if keys:
        names = ("text", *Timing._fields)
        items = [
            {name: get(item, key) for name, key in zip(names, keys, strict=True)} for item in items
        ]
    return [
        (text := text_of(item), timing_of(item, f"Word {i} ({text!r})", per_second))
        for i, item in enumerate(items)
    ]
