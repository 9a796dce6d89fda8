"""Some ellipses end no sentence."""

import re
from collections.abc import Iterator

from ..text.gaps import read_gap
from ..text.inventory import SURE_STOPS
from ..text.marks import MarkScheme
from ..text.passages import Passage
from .lang.en import INTERJECTIONS, OPEN_ENDED
from .state import State, Text

_RESUMING = re.compile(r"(?:\.\.|…)\s++(?:<\w+>)?(?:\.\.|…)")


def apply(text: Text, state: State) -> None:
    if "…" in text.edits.source or ".." in text.edits.source or ". ." in text.edits.source:
        for first, passage in state.passages():
            state.goes_on.update(first + i for i in _find_continuations(passage, text.scheme))


def _find_continuations(passage: Passage, scheme: MarkScheme) -> Iterator[int]:
    """Yield each word whose sentence runs on through the ellipsis after it."""
    words, gaps, typed, _ = passage
    has_capital = bool(typed[0])  # whether the writer gave this sentence one
    is_open = "¿" in gaps[0] or "¡" in gaps[0]
    for i, text in enumerate(gaps[1:-1]):
        if text == " ":
            continue
        gap, following = read_gap(text).plain, words[i + 1]
        if any(stop in gap for stop in SURE_STOPS):
            has_capital, is_open = bool(typed[i + 1]), False
        elif "…" in gap and not typed[i + 1] and "¿" not in gap and "¡" not in gap:
            # As subtitles carry a sentence over to the next cue.
            resumes = (gap.endswith("…") and not read_gap(text).glued) or _RESUMING.search(text)
            starts_anew = scheme.is_starter(following) or following in INTERJECTIONS
            if resumes or is_open or has_capital or (words[i] in OPEN_ENDED and not starts_anew):
                yield i
        is_open = is_open or "¿" in gap or "¡" in gap
