"""Some ellipses end no sentence."""

import re
from collections.abc import Iterator

from ..text.gaps import read_gap
from ..text.inventory import SURE_STOPS
from ..text.passages import Passage
from .state import State, Text

_RESUMING = re.compile(r"(?:\.\.|…)\s++(?:<\w+>)?(?:\.\.|…)")
_GOES_ON = -12.0  # the log-odds of a stop


def apply(text: Text, state: State) -> None:
    if "…" in text.edits.source or ".." in text.edits.source or ". ." in text.edits.source:
        for first, passage in state.passages():
            for i in _find_continuations(passage):
                state.favour_stops(first + i, _GOES_ON)


def _find_continuations(passage: Passage) -> Iterator[int]:
    """Yield each word whose sentence runs on through the ellipsis after it."""
    _, gaps, typed, _ = passage
    has_capital = bool(typed[0])  # whether the writer gave this sentence one
    is_open = "¿" in gaps[0] or "¡" in gaps[0]
    for i, gap in enumerate(gaps[1:-1]):
        marks = read_gap(gap).plain
        opens = "¿" in marks or "¡" in marks
        if any(stop in marks for stop in SURE_STOPS):
            has_capital, is_open = bool(typed[i + 1]), False
        elif "…" in marks and not typed[i + 1] and not opens:
            # As subtitles carry a sentence over to the next cue.
            resumes = (marks.endswith("…") and not read_gap(gap).glued) or _RESUMING.search(gap)
            if resumes or is_open or has_capital:
                yield i
        is_open = is_open or opens
