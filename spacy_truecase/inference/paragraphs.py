"""Break a long run of one speaker's sentences into paragraphs."""

import math
import re
from collections.abc import Mapping, Sequence

from ..text.scripts import UNSPACED

MAX_WORDS = 200
_USUAL_WORDS = 85
_SPREAD = 0.55  # of the logarithm of a paragraph's length
_NEARBY = 3  # the sentences on each side whose words are compared
_WORD = re.compile(rf"{UNSPACED.pattern}|[\w']+")


def find_breaks(
    sentences: Sequence[str], pauses: Sequence[float], openers: Mapping[str, float]
) -> list[int]:
    """Return the sentences that start a new paragraph. `pauses` has the seconds before each."""
    words = [_WORD.findall(sentence.lower().replace("’", "'")) for sentence in sentences]
    if sum(map(len, words)) <= MAX_WORDS:
        return []
    # The best total up to each sentence, and where the last paragraph of it starts.
    best = [(0.0, 0)]
    for end in range(1, len(words) + 1):
        choices: list[tuple[float, int]] = []
        size = 0
        for start in range(end - 1, -1, -1):
            size += len(words[start])
            if choices and size > MAX_WORDS:
                break
            oddness = math.log(max(size, 1) / _USUAL_WORDS) / _SPREAD
            choices.append((best[start][0] - oddness**2 / 2, start))
        total, start = max(choices)
        if end < len(words):
            total += _score(words, end, pauses[end]) + openers.get("".join(words[end][:1]), 0.0)
        best.append((total, start))
    breaks = [best[-1][1]]
    while breaks[-1]:
        breaks.append(best[breaks[-1]][1])
    return breaks[-2::-1]


def _score(words: list[list[str]], i: int, pause: float) -> float:
    """Favour a break after a pause, and where the subject changes."""
    sides = words[max(i - _NEARBY, 0) : i], words[i : i + _NEARBY]
    before, after = (
        {word[:6] for sentence in side for word in sentence if len(word) > 4} for side in sides
    )
    overlap = len(before & after) / math.sqrt(len(before) * len(after) + 1)
    return 2 * min(max(pause, 0), 2) - 4 * overlap
