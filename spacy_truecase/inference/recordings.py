"""Restore recordings: each call as one text, with its channels taking turns."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import groupby
from typing import Any

from ..formats.recognisers.recording import Recording
from ..rules.lang import language
from ..rules.lang.detection import check_stated
from ..text.gaps import BOUNDARY
from ..text.speech import Item
from ..text.timing import take_turns
from .parts import Restored
from .runner import Runner
from .speakers import check_speakers, with_name
from .transcript import Transcript
from .turns import align_turns

Place = tuple[int, int]  # the number of a recording, and that of a word in it
Placed = tuple[Place, Item]

_MAX_ASIDE = 3  # words
_OVERLAP = 0.5  # seconds
_MAX_BREATH = 2.0  # the seconds after which a speaker goes on from a listener's "yeah"


def restore_recordings(recordings: Sequence[Recording], runner: Runner) -> list[list[Restored]]:
    """Return the restored words of each recording. Only the channels of a call share context."""
    found = dict(_restore(recordings, _arrange(recordings), runner))
    return [
        [found[n, i] for i in range(len(recording.words))] for n, recording in enumerate(recordings)
    ]


def transcribe(
    recordings: Sequence[Recording],
    runner: Runner,
    speakers: Mapping[Any, str] | None = None,
    *,
    lists_changes: bool,
) -> Transcript:
    """Restore the recogniser's best guess at each recording, as one transcript."""
    best = [recording for recording in recordings if not recording.is_alternative]
    calls = [recording.call for recording in best if recording.call is not None]
    has_channels = len(set(calls)) < len(calls)  # which show who speaks
    if runner.options.repunctuate and not has_channels:
        best = [_with_aligned_turns(recording, runner) for recording in best]
    placed = list(_arrange(best))
    items = [item for _, item in placed]
    if speakers:
        check_speakers(speakers, [item.timing.speaker for item in items])
        items = [with_name(item, speakers) for item in items]
    found = dict(_restore(best, placed, runner, lists_changes=lists_changes))
    lang = runner.language(language_of(best[0]) if best else None)
    return Transcript(items, [found[place] for place, _ in placed], lang)


def _with_aligned_turns(recording: Recording, runner: Runner) -> Recording:
    aligned = copy(recording)
    aligned.words = align_turns(recording.words, runner, language_of(recording))
    return aligned


def language_of(recording: Recording) -> str | None:
    start = "".join(word.separator + word.text for word in recording.words[:300])
    return check_stated(recording.lang, start)


def _restore(
    recordings: Sequence[Recording],
    items: Iterable[Placed],
    runner: Runner,
    *,
    lists_changes: bool = False,
) -> Iterator[tuple[Place, Restored]]:
    langs = list(map(language_of, recordings))
    for lang, group in groupby(items, lambda pair: langs[pair[0][0]]):
        backchannels = language(runner.language(lang)).backchannels
        in_order = _with_asides_last(group, backchannels)
        yield from runner.restore_items(in_order, lang, lists_changes=lists_changes)


def _with_asides_last(items: Iterable[Placed], backchannels: Collection[str]) -> Iterator[Placed]:
    """Move a listener's "yeah", and what is said over a sentence, out of it, to be read alone."""
    turns = [list(turn) for _, turn in groupby(items, lambda pair: pair[1].timing.speaker)]
    speech: list[Placed] = []
    asides = []
    for n, turn in enumerate(turns):
        (place, first), *rest = turn
        before, after = turns[n - 1][-1][1], turns[(n + 1) % len(turns)][0][1]
        if not (0 < n < len(turns) - 1 and _goes_on(before, first, after)):
            speech += turn
            continue
        words = re.findall(r"\w+", " ".join(item.text for _, item in turn).lower())
        is_answer = 0 < len(words) <= _MAX_ASIDE and all(word in backchannels for word in words)
        if is_answer:
            speech[-1] = speech[-1][0], speech[-1][1]._replace(is_answered=True)
        if is_answer or (words and _talks_over(before, first, after)):
            asides += [(place, first._replace(separator=BOUNDARY)), *rest]
        else:
            speech += turn
    yield from speech + asides


def _goes_on(before: Item, between: Item, after: Item) -> bool:
    """Say whether a speaker goes on soon after another's words."""
    (_, end, speaker), (start, _, same) = before.timing, after.timing
    if speaker is None or speaker != same or start is None or end is None:
        return False
    return start - end < _MAX_BREATH and BOUNDARY not in (between.separator, after.separator)


def _talks_over(before: Item, between: Item, after: Item) -> bool:
    """Say whether the other began in the speaker's time, and the speaker did not stop."""
    end, start, resumes = before.timing.end, between.timing.start, after.timing.start
    if end is None or start is None or resumes is None:
        return False
    return start < end - _OVERLAP and resumes < end + _OVERLAP


def _arrange(recordings: Sequence[Recording]) -> Iterator[Placed]:
    """Yield the words of one call after another, each in the order of time."""
    calls: dict[Hashable, list[int]] = defaultdict(list)
    for n, recording in enumerate(recordings):
        calls[n if recording.call is None else recording.call].append(n)
    for numbers in calls.values():
        previous = None
        for channel, i in take_turns([[w.timing for w in recordings[n].words] for n in numbers]):
            item = recordings[numbers[channel]].words[i]
            if item.separator == BOUNDARY:  # a jump back in time, within one recording
                item = item._replace(separator=BOUNDARY + " ")
            if item.text.strip() and channel != previous:
                item = item._replace(separator=BOUNDARY if previous is None else " ")
                previous = channel
            yield (numbers[channel], i), item
