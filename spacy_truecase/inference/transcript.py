"""A recogniser's words, restored, with their times, sentences and paragraphs."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ..formats.subtitles.writing import write_srt, write_vtt
from ..inference.paragraphs import find_breaks
from ..rules.lang import language
from ..text.changes import Change
from ..text.gaps import BOUNDARY
from ..text.scripts import UNSPACED, is_unspaced
from ..text.speech import Item
from .captions import CaptionLimits, CaptionWord, make_captions
from .parts import Restored

PARAGRAPH_PAUSE = 2.0  # seconds
_CHARS_A_SECOND = 15  # the pace that is assumed before the first known time and after the last
_MAX_WORD = 1.5  # the seconds that a word is taken to last at most, if only its start is known
_LIMITS = CaptionLimits()
# What stands between spaces, but for the no-break one that French puts before some marks.
_TOKEN = re.compile(r"\S++(?:\u00a0[?!:;]\S*+)*+")


@dataclass(frozen=True, slots=True)
class Word:
    """A restored word. Its times, in seconds, are as they came in."""

    text: str
    start: float | None
    end: float | None
    speaker: Hashable | None


@dataclass(frozen=True, slots=True)
class Section:
    """A sentence or a paragraph of one speaker."""

    text: str
    start: float | None
    end: float | None
    speaker: Hashable | None
    words: list[Word] = field(repr=False)


def make_words(items: Sequence[Item], restored: Sequence[Restored]) -> list[Word]:
    """Give each restored item its times. One that others were merged into ends with the last."""
    words, last = [], 0
    for i, ((_, _, timing, _), part) in enumerate(zip(items, restored, strict=True)):
        words.append(Word(part.text, *timing))
        if part.text:
            last = i
        elif part.is_merged and timing.end is not None:
            words[last] = replace(words[last], end=timing.end)
    return words


def _join_source(
    items: Sequence[Item], restored: Sequence[Restored]
) -> tuple[str, list[list[Change]]]:
    """Return the text that the items were read as, and the changes to it of each."""
    parts: list[str] = []
    changes, size = [], 0
    for (text, separator, *_), part in zip(items, restored, strict=True):
        piece = (separator + text if size else text.lstrip()) if text else ""
        start = size + len(piece) - len(text.lstrip())
        changes.append([change.moved(start) for change in part.changes])
        parts.append(piece)
        size += len(piece)
    return "".join(parts), changes


class Transcript:
    """A recogniser's words, restored, with their times. `restore_transcript` returns one.

    text (str): The whole restored text.
    words (list[Word]): One for each word that went in.
    sentences (list[Section]): They end at a stop, and where the speaker changes.
    paragraphs (list[Section]): They end at a new speaker or a long pause, and by some 200 words.
    source_text (str): The words as they came in, joined.
    changes (list[Change]): What makes `text` of `source_text`.

    >>> from spacy_truecase import restore_transcript
    >>> words = [{"word": "thank", "start": 0, "end": 0.3}, {"word": "you", "start": 0.3, "end": 1}]
    >>> transcript = restore_transcript(words)
    >>> transcript.sentences
    [Section(text='Thank you.', start=0.0, end=1.0, speaker=None)]
    """

    def __init__(
        self, _items: Sequence[Item], _restored: Sequence[Restored], _lang: str | None
    ) -> None:
        self._lang, self._language = _lang, language(_lang)
        self.words = make_words(_items, _restored)
        # Each of these has an item for each word. A word's characters are text[first:last].
        self._firsts: list[int] = []
        self._lasts: list[int] = []
        self._speakers: list[Hashable | None] = []  # an unknown one is taken to be the last
        self._opens = [restored.opens for restored in _restored]
        openings = [i for i, item in enumerate(_items) if item.separator == BOUNDARY]
        self._new_recordings = set(openings[1:])
        parts: list[str] = []
        size, is_spaced, speaker = 0, False, None
        for item, word in zip(_items, self.words, strict=True):
            core = " ".join(_TOKEN.findall(word.text))
            is_break = "\n" in item.separator and not is_unspaced("".join(parts[-1:]), core)
            is_spaced = is_spaced or is_break or item.separator == " " or word.text[:1].isspace()
            space = " " if is_spaced and core and size else ""
            parts.append(space + core)
            self._firsts.append(size + len(space))
            self._lasts.append(size := size + len(parts[-1]))
            is_spaced = word.text[-1:].isspace() or (is_spaced and not core)
            self._speakers.append(speaker := speaker if word.speaker is None else word.speaker)
        self.text = "".join(parts)
        self.source_text, self._changes = _join_source(_items, _restored)
        self.changes = [change for own in self._changes for change in own]

    def __repr__(self) -> str:
        return f"<Transcript of {len(self.words)} words: {self.text[:60]!r}>"

    @cached_property
    def sentences(self) -> list[Section]:
        return self._sections(self._sentence_starts())

    @cached_property
    def paragraphs(self) -> list[Section]:
        def pause_before(i: int) -> float:
            end, start = self.words[i - 1].end, self.words[i].start
            return start - end if i and end is not None and start is not None else 0.0

        starts = self._sentence_starts()
        pauses = list(map(pause_before, starts))
        texts = [sentence.text for sentence in self.sentences]
        spoken = [i for i, word in enumerate(self.words) if word.text]
        asked = {b for a, b in pairwise(spoken) if self.words[a].text.endswith(BOUNDARY)}
        sure = [
            n
            for n, i in enumerate(starts)
            if not n or pauses[n] >= PARAGRAPH_PAUSE or self._is_new_turn(i) or i in asked
        ]
        openers = self._language.paragraph_openers
        return self._sections(
            [
                starts[a + n]
                for a, b in pairwise([*sure, len(starts)])
                for n in [
                    0,
                    *find_breaks(texts[a:b], pauses[a:b], openers),
                ]
            ]
        )

    def times(self, start_char: int, end_char: int) -> tuple[float, float]:
        """Return when a range of the text was spoken. Missing times are estimated from the others.

        start_char (int): The range's first offset in `text`.
        end_char (int): The offset after its last character.
        RETURNS (tuple[float, float]): The start and the end, in seconds.
        """
        if not 0 <= start_char < end_char <= len(self.text):
            raise ValueError(
                f"({start_char}, {end_char}) is no range of the transcript's text, which has "
                f"{len(self.text)} characters. Take offsets from a Doc of `transcript.text`."
            )
        first, last = bisect_right(self._lasts, start_char), bisect_left(self._firsts, end_char)
        times = self._estimated_times[min(first, last - 1) : max(last, first + 1)]
        return min(start for start, _ in times), max(end for _, end in times)

    def to_srt(
        self,
        *,
        max_line_length: int = _LIMITS.max_line_length,
        max_lines: int = _LIMITS.max_lines,
        max_duration: float = _LIMITS.max_duration,
        min_duration: float = _LIMITS.min_duration,
    ) -> str:
        """Return the transcript as SRT captions.

        max_line_length (int): The most characters in a line, unless one word has more.
        max_lines (int): The most lines in a caption.
        max_duration (float): The most seconds that a caption is shown for.
        min_duration (float): The fewest, where its neighbours or the silence around it allow.
        RETURNS (str): The file's text.
        """
        limits = CaptionLimits(max_line_length, max_lines, max_duration, min_duration)
        return write_srt(make_captions(self._caption_words(), limits))

    def to_vtt(
        self,
        *,
        max_line_length: int = _LIMITS.max_line_length,
        max_lines: int = _LIMITS.max_lines,
        max_duration: float = _LIMITS.max_duration,
        min_duration: float = _LIMITS.min_duration,
    ) -> str:
        """Return the transcript as WebVTT captions, with its speakers. See `to_srt`."""
        limits = CaptionLimits(max_line_length, max_lines, max_duration, min_duration)
        return write_vtt(make_captions(self._caption_words(), limits))

    def to_json(self) -> str:
        """Return the text, words, sentences, paragraphs and changes as JSON, with their times.

        A word's `prob` is that of its least sure change, or null if it has none.
        RETURNS (str): The file's text, which `restore_transcript` reads too.
        """

        def fields(part: Word | Section) -> dict[str, Any]:
            times = {"start": part.start, "end": part.end, "speaker": part.speaker}
            return {"text": part.text.strip(), **times}

        words: list[dict[str, Any]] = []
        changes: list[dict[str, Any]] = []
        for word, own in zip(self.words, self._changes, strict=True):
            if word.text.strip():
                words.append(fields(word) | {"prob": min((c.prob for c in own), default=None)})
            heard = {"start_time": word.start, "end_time": word.end, "speaker": word.speaker}
            changes += (change._asdict() | heard for change in own)
        whole = {
            "text": self.text,
            "source_text": self.source_text,
            "language": self._lang,
            "words": words,
            "sentences": list(map(fields, self.sentences)),
            "paragraphs": list(map(fields, self.paragraphs)),
            "changes": changes,
        }
        return json.dumps(whole, ensure_ascii=False, default=str) + "\n"

    def _is_new_turn(self, i: int) -> bool:
        return i in self._new_recordings or self._speakers[i] != self._speakers[i - 1]

    def _whole_word_starts(self) -> list[int]:
        """Return the words that are neither blank nor pieces of the one before."""
        ends = [-1, *self._lasts]
        spans = enumerate(zip(self._firsts, self._lasts, strict=True))
        return [
            i
            for i, (first, last) in spans
            if first < last and (not first or first > ends[i] or self._is_unspaced_start(first))
        ]

    def _is_unspaced_start(self, offset: int) -> bool:
        """Say whether a word of Chinese or Japanese starts here, or another word after one."""
        char = self.text[offset]
        if char.isalnum() and self.text[offset - 1] not in "「『（《“":
            return bool(UNSPACED.search(self.text, offset - 2, offset + 1))
        return char in "「『（《“"

    def _sentence_starts(self) -> list[int]:
        later = self._whole_word_starts()[1:]
        return (
            [0, *(i for i in later if self._opens[i] or self._is_new_turn(i))] if self.text else []
        )

    def _sections(self, starts: list[int]) -> list[Section]:
        sections = []
        for first, last in pairwise([*starts, len(self.words)]):
            words = self.words[first:last]
            start = min((word.start for word in words if word.start is not None), default=None)
            end = max((word.end for word in words if word.end is not None), default=None)
            text = self.text[self._firsts[first] : self._lasts[last - 1]]
            sections.append(Section(text, start, end, self._speakers[last - 1], words))
        return sections

    @cached_property
    def _estimated_times(self) -> list[tuple[float, float]]:
        """Give each word both of its times, at an even pace between those that are known."""
        times = np.array([(word.start, word.end) for word in self.words], float).ravel()
        offsets = np.array([self._firsts, self._lasts]).T.ravel()
        if not (known := ~np.isnan(times)).any():
            raise ValueError('The transcript has no times. Give its words a "start" and an "end".')
        first, last = offsets[known][[0, -1]]
        beyond = (offsets - offsets.clip(first, last)) / _CHARS_A_SECOND
        guesses = np.maximum(np.interp(offsets, offsets[known], times[known]) + beyond, 0)
        starts, ends = np.where(known, times, guesses).reshape(-1, 2).T
        has_starts_alone = known[::2] & ~known[1::2] & np.append(known[2::2], False)
        ends = np.where(has_starts_alone, np.minimum(ends, starts + _MAX_WORD), ends)
        return list(zip(starts.tolist(), np.maximum(starts, ends).tolist(), strict=True))

    def _caption_words(self) -> list[CaptionWord]:
        if self._new_recordings:
            raise ValueError(
                "The words are of several recordings, which one file of captions "
                "cannot hold. Restore each by itself."
            )
        words = []
        for first, last in pairwise([*self._whole_word_starts(), len(self.words)]):
            start, end = self._firsts[first], self._lasts[last - 1]
            timing = *self.times(start, end), self._speakers[first]
            space = " " if self.text[start - 1 : start] == " " else ""
            before, word = self.words[max(first - 1, 0)], self.words[first]
            in_segment = before.end is None and word.start is None
            is_edge = before.end is not None and word.start is not None
            # One time that is missing makes no segment.
            beside = (self.words[i : i + 2] for i in (max(first - 2, 0), last - 1))
            has_segment = any(len(p) == 2 and p[0].end is None is p[1].start for p in beside)
            edges = in_segment, is_edge and has_segment
            text, opens = self.text[start:end], self._opens[first]
            is_function_word = text.lower() in self._language.function_words
            words.append(CaptionWord(text, *timing, opens, space, *edges, first, is_function_word))
        return words
