"""A number in groups takes no mark among them, and a unit's case is its meaning."""

import re
from collections.abc import Iterator
from itertools import groupby

from ..text.gaps import read_gap
from .constraints import Constraints, Text

_DIGIT = re.compile(r"\d")
_THOUSANDS = re.compile(r"[$£€]?\d{1,3}(?: \d{3})+(?:[.,]\d+)?%?")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_NUMBER = re.compile(r"[$£€]?\d[\d.,]*%?")
# A capital would turn milli into mega, and pico into peta.
_UNIT = re.compile(r"(\d[\d.,]*)?[mp](?:wh?|v|ah?|j|s|g|l|m|n|f|pa|ev|sv|mol)(?<!pm)")


def apply(text: Text, says: Constraints) -> None:
    if not _DIGIT.search(text.edits.source):
        return
    says.no_mark_after.update(_find_digit_groups(text.words, text.gaps))
    for i in _find_units(text.typed):
        says.fixed[i] = True
        says.no_mark_after.update([i - 1] if text.words[i].isalpha() else [])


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


def _find_units(forms: list[str]) -> Iterator[int]:
    """Yield each unit that was typed in lower case, and that would mean another in capitals."""
    for i, form in enumerate(forms):
        is_near_number = form[0].isdigit() or (i and forms[i - 1][-1].isdigit())
        if is_near_number and _UNIT.fullmatch(form):
            yield i
