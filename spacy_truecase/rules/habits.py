"""Tell from the typing alone which runs of a text are bare, and which sentences are finished.

    log-odds that a run is bare = prior + its length + whatever else its writer left out there

A run is the words between two typed marks.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..text.gaps import read_gap
from ..text.passages import Passage
from .state import State, Text

_PRIOR = -5.4  # so with no other sign, it takes 45 words
_EACH_WORD = 0.12  # a writer who punctuates leaves about nine gaps in ten empty
_NO_CAPITAL = 4.8  # on a word that surely opens a sentence
_NO_CAPITAL_ON_RARE = 3.4
_CAPITAL = -2.0
_NO_STOP = 4.0  # at a paragraph's end, unless the other paragraphs show that it was meant
_LOWER_I = 4.0
_UNSEEN_START = 3.0
LOSES_CAPITALS = 0.1  # a writer who loses more of the first ones than this did not mean to
_RARE_START = 0.25  # how much one in lower case counts if it may be a name that is written so
# After a link's text, an editor's note, a dash or a backtick, a sentence may have begun unseen.
_BEGUN = re.compile(r"(?:\] |[—…`]['\"“‘]?)$")


@dataclass
class Habits:
    """What a text's typing shows. Each number is the index of a word."""

    first: int  # the words before this are earlier text, which shows nothing of this writer
    bare_runs: list[range] = field(default_factory=list)  # between marks that the writer did type
    unmarked: list[int] = field(default_factory=list)  # in those, or in a paragraph that is bare
    uncased: list[int] = field(default_factory=list)  # in a sentence that has lost its capitals
    finished: list[int] = field(default_factory=list)  # in one that has its capital and its stop
    open_ends: list[int] = field(default_factory=list)  # a paragraph ends there, with no mark
    lost_capitals: float = 1.0  # the share of sentences that lack their first
    omits_stops: bool = True  # whether those have lost one, or else are no sentences


def read_habits(text: Text, state: State) -> Habits:
    passages = list(state.passages())
    habits = Habits(bisect_left(text.edits.starts, text.context.given))
    closed = sentences = 0.0
    for first, passage in passages:
        last = first + len(passage.words) - 1
        if last in state.no_mark_after:
            continue
        if read_gap(passage.gaps[-1]).has_mark:
            closed += 1
        else:
            habits.open_ends.append(last)
            sentences += min(len(passage.words) / 8, 1)  # a short line may well be a heading
    habits.omits_stops = closed < 2 or sentences > 0.4 * (closed + sentences)
    is_cased = any(any(passage.typed) for _, passage in passages)
    paragraphs = [_Paragraph(text, state, habits, *pair, is_cased) for pair in passages]
    starts = [paragraph.find_starts() for paragraph in paragraphs]
    kept = lost = 0.0
    for i in (p.first + i for p, own in zip(paragraphs, starts, strict=True) for i in own):
        if state.forms[i] != text.words[i]:
            kept += not state.fixed[i] and i >= habits.first
        elif _needs_capital(text, state, i):
            lost += 1 if text.scheme.is_starter(text.words[i]) else _RARE_START
    habits.lost_capitals = lost / (lost + kept) if kept else 1.0
    for paragraph, own in zip(paragraphs, starts, strict=True):
        paragraph.read(own)
    return habits


def _needs_capital(text: Text, state: State, i: int) -> bool:
    is_free = text.words[i][0].islower() and not state.fixed[i]
    return is_free and i not in state.fragments and not _BEGUN.search(text.gaps[i][-3:])


class _Paragraph(NamedTuple):
    text: Text
    state: State
    habits: Habits
    first: int
    passage: Passage
    is_cased: bool  # whether the whole text has any capital

    def find_starts(self) -> list[int]:
        gaps = self.passage.gaps[:-1]
        return [i for i, gap in enumerate(gaps) if gap != " " and self._opens(i)]

    def read(self, starts: list[int]) -> None:
        habits, passage, size = self.habits, self.passage, len(self.passage.words)
        gaps = passage.gaps
        marked = [i for i in range(1, size + 1) if gaps[i] != " " and _is_marked(gaps[i])]
        has_inner_marks = bool(marked) and marked[0] < size
        for a, b in pairwise(sorted({0, *marked, size})):
            if run := self._bare_run(a, b):
                habits.unmarked += range(self.first + run.start, self.first + b)
                if has_inner_marks:
                    habits.bare_runs.append(range(self.first + run.start, self.first + run.stop))
        for a, b in pairwise(sorted({0, *starts, size})):
            words = range(self.first + a, self.first + b)
            is_usual = habits.lost_capitals > LOSES_CAPITALS and not any(passage.typed[a:b])
            if not passage.typed[a] and (is_usual or self._odds(a, b) > 0):
                habits.uncased += words
            elif passage.typed[a] and len(marked) > 1 and read_gap(gaps[b]).has_stop:
                habits.finished += words  # but a keyboard finishes any lone sentence

    def _opens(self, i: int) -> bool:
        is_sure = not i or self.first + i - 1 not in self.state.ends
        return is_sure and self.passage.follows_stop(i, self.text.scheme)

    def _bare_run(self, start: int, end: int) -> range:
        typed, has_end = self.passage.typed, read_gap(self.passage.gaps[end]).has_mark
        # A run with no capitals ends at the first one, if the words from there are not bare too.
        capital = next((i for i in range(start + 1, end) if typed[i]), None) if has_end else None
        if capital and self._odds(start, capital) > 0 > _PRIOR + _EACH_WORD * (end - capital):
            return range(start, capital)
        # It takes more than a lost capital to show that a short sentence has lost marks inside.
        odds = self._odds(start, end) - 0.8 * has_end
        return range(start, end - has_end) if odds > 0 else range(0)  # a model must see a mark

    def _odds(self, start: int, end: int) -> float:
        words, gaps, typed, _ = self.passage
        first, last = self.first + start, self.first + end - 1
        odds = _PRIOR + _EACH_WORD * (end - start)
        if end == len(words) and not read_gap(gaps[end]).has_mark:
            is_lost = self.habits.omits_stops or not typed[start]
            is_cut = not read_gap(gaps[end]).breaks_paragraph
            odds += _NO_STOP * (is_cut or (is_lost and last not in self.state.no_mark_after))
        if not self.is_cased:
            return odds
        if self._opens(start):
            if typed[start]:
                odds += _CAPITAL * read_gap(gaps[end]).has_stop
            elif _needs_capital(self.text, self.state, first):
                is_usual = self.habits.lost_capitals > LOSES_CAPITALS
                is_plain = is_usual or self.text.scheme.is_starter(words[start])
                odds += _NO_CAPITAL if is_plain else _NO_CAPITAL_ON_RARE
        elif not start and not read_gap(gaps[0]).breaks_paragraph:
            odds += _UNSEEN_START
        pronoun = self.text.language.capital_pronoun
        if any(words[i] == pronoun and not typed[i] for i in range(start, end)):
            odds += _LOWER_I
        return odds


def _is_marked(gap: str) -> bool:
    return (info := read_gap(gap)).has_mark and not info.glued
