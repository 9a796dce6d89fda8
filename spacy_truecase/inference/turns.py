"""Move a change of speaker that a recogniser put a word or two off the end of a sentence."""

from collections.abc import Sequence
from math import inf

from ..text.gaps import BOUNDARY
from ..text.speech import Item
from .runner import Runner

_REACH = 2  # words
_CONTEXT = 24  # the words that the model reads on each side
_MAX_PAUSE = 0.2  # seconds; a longer one shows that the change is where it should be


def align_turns(heard: Sequence[Item], runner: Runner, lang: str | None) -> list[Item]:
    """Return the words with each change of speaker at the sentence's end that is near it."""
    words = list(heard)
    speakers = [word.timing.speaker for word in words]
    changes = [
        i
        for i in range(_REACH + 1, len(words) - _REACH)
        if speakers[i - _REACH - 1 : i] == [speakers[i - 1]] * (_REACH + 1)
        and speakers[i : i + _REACH + 1] == [speakers[i]] * (_REACH + 1)
        and speakers[i - 1] != speakers[i]
        and abs(_pause(words, i)) <= _MAX_PAUSE
    ]
    opens = _sentence_starts(words, changes, runner, lang)
    for i in changes:
        near = [j for j in range(i - _REACH, i + _REACH + 1) if j in opens]
        best = max(near, key=lambda j: abs(_pause(words, j)), default=i)
        if i not in near and abs(_pause(words, i)) <= abs(_pause(words, best)) < inf:
            speaker = speakers[i] if best < i else speakers[i - 1]
            for j in range(*sorted((i, best))):
                words[j] = words[j]._replace(timing=words[j].timing._replace(speaker=speaker))
    return words


def _pause(words: Sequence[Item], i: int) -> float:
    """Return the seconds before a word. Where they are not known, nothing is moved."""
    end, start = words[i - 1].timing.end, words[i].timing.start
    return inf if end is None or start is None else start - end


def _sentence_starts(
    words: Sequence[Item], changes: Sequence[int], runner: Runner, lang: str | None
) -> set[int]:
    """Return where sentences start around the changes, if the model is not told who speaks."""
    near = {j for i in changes for j in range(max(i - _CONTEXT, 0), min(i + _CONTEXT, len(words)))}
    items = []
    for j in sorted(near):
        item = words[j]._replace(timing=words[j].timing._replace(speaker=None))
        items.append((j, item if j - 1 in near else item._replace(separator=BOUNDARY)))
    return {j for j, part in runner.restore_items(items, lang) if part.opens}
