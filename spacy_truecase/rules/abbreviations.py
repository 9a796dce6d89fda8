"""Some abbreviations always have their dots and their case, and are too rare to be learned."""

from collections.abc import Iterator, Sequence

from ..text.languages import MULTILINGUAL
from ..text.marks import Label
from .lang import language
from .state import CERTAIN, MARKED, Stages, State, Text

_DOT = Label(dot=True, mark="")


def apply(text: Text, state: State) -> Stages:
    if text.model.lang != MULTILINGUAL:
        return
    found = dict(_find(text.words, text.gaps, language(text.case.lang).sure_abbreviations))
    if _DOT in text.scheme.labels:
        state.log_odds[list(found), text.scheme.labels.index(_DOT)] += CERTAIN
    yield MARKED
    state.proposed |= found


def _find(words: list[str], gaps: list[str], known: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield each word of "Sra." and "z. B.", with its form."""
    for abbreviation in known:
        parts = abbreviation.replace(".", "").split()
        lowered = list(map(str.lower, parts))
        for start in (i for i, word in enumerate(words) if word == lowered[0]):
            end = start + len(parts)
            goes_on = end < len(words) and all(g in (" ", ". ") for g in gaps[start + 1 : end + 1])
            if goes_on and words[start:end] == lowered:
                yield from enumerate(parts, start)
