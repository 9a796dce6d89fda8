"""A number in groups takes no mark among them."""

import re
from collections.abc import Iterator
from itertools import groupby

from ..text.gaps import read_gap
from .state import State, Text

_DIGIT = re.compile(r"\d")
_THOUSANDS = re.compile(r"[$£€]?\d{1,3}(?: \d{3})+(?:[.,]\d+)?%?")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_NUMBER = re.compile(r"[$£€]?\d[\d.,]*%?")


def apply(text: Text, state: State) -> None:
    if not _DIGIT.search(text.edits.source):
        return
    state.no_mark_after.update(_find_digit_groups(text.words, text.gaps))


def _find_digit_groups(words: list[str], gaps: list[str]) -> Iterator[int]:
    """Yield each word after which its number goes on, as in 1 000 000 and +44 20 7946 0958."""
    numbers = [i for i, word in enumerate(words) if word[-1] in "0123456789%"]
    links = (
        i
        for i in numbers
        if i + 1 < len(words)
        and _NUMBER.fullmatch(words[i])
        and _NUMBER.fullmatch(words[i + 1])
        and read_gap(gaps[i + 1]).plain.strip(" \u00a0\u2009\u202f()-") == ""
    )
    for _, run in groupby(enumerate(links), lambda pair: pair[1] - pair[0]):
        inner = [i for _, i in run]
        groups = words[inner[0] : inner[-1] + 2]
        is_dialled = gaps[inner[0]].endswith(("+", "(")) or re.match(r"0\d", groups[0])
        is_code = len(groups) > 2 and any(len(g) > 2 and not _YEAR.fullmatch(g) for g in groups)
        if is_dialled or is_code or _THOUSANDS.fullmatch(" ".join(groups)):
            yield from inner
