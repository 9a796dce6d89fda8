"""Some abbreviations nearly always have their dots and their case, and are too rare to learn."""

from collections.abc import Iterator, Sequence

from ..text.languages import MULTILINGUAL
from ..text.marks import Label
from .state import MARKED, Stages, State, Text

_DOT = Label(dot=True, mark="")
_LOG_ODDS = 12.0


def apply(text: Text, state: State) -> Stages:
    if text.model.lang != MULTILINGUAL:
        return
    found = dict(_find(text.words, text.gaps, text.language.sure_abbreviations))
    if found:
        state.vote_marks([_LOG_ODDS * (label == _DOT) for label in text.scheme.labels], list(found))
    yield MARKED
    for i, form in found.items():
        state.vote_form(i, form, _LOG_ODDS)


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
