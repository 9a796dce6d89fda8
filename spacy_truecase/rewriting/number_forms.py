"""The grammar of spoken numbers: where a run of number words ends, and every way to read it."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from ..text.written import Written
from .cardinals import DIGITS, ORDINALS, SCALES, SMALL, TENS, ZEROS, amount, cardinal, pair
from .draft import Labels

MAX_WORDS = 32
FRACTIONS = frozenset(["half", "halves", "quarter", "quarters", *(w + "s" for w in ORDINALS)]) - {
    "firsts",
    "seconds",
}
_DECADES = {word[:-1] + "ies": value for word, value in TENS.items()} | {"hundreds": 0}
_REPEATS = {"double": 2, "triple": 3}
_MAX_PARTS = 3

STARTS: Labels = (Written.STARTS,)
WORD: Labels = (Written.WORD,)
_INNER: Labels = (Written.CONTINUES, Written.JOINS)


class Kind(Enum):
    WORD = auto()  # no number at all: "point", "oh"
    AMOUNT = auto()
    ORDINAL = auto()
    TIME = auto()
    CODE = auto()  # a year, a price, a score, a version, a row of digits


class Form(NamedTuple):
    """One way to write some words, with the labels that each may then have."""

    kind: Kind
    text: str
    labels: tuple[Labels, ...]


def run_size(words: list[str]) -> int:
    """Count the number words that a phrase starts with."""
    size = 0
    while size < len(words):
        word, last = words[size], words[size - 1] if size else ""
        follows, then = [*words[size + 1 : size + 3], "", ""][:2]
        if word in ORDINALS or (size and (word in _DECADES or word in FRACTIONS - {"quarter"})):
            return size + 1
        if word == "and" and size and (follows == "a" or follows in DIGITS) and then in FRACTIONS:
            size += 3
        elif word in SMALL or word in SCALES or _links(last, word, follows):
            size += 1
        else:
            break
    return size


def _links(last: str, word: str, follows: str) -> bool:
    """Say whether a word that has other uses may be part of a number here."""
    is_before_digit = follows in DIGITS or follows in ZEROS
    if word == "a":
        return not last and follows in SCALES
    if word == "and":
        return last in SCALES and (follows in SMALL or follows in ORDINALS)
    if word == "point" or (word == "dot" and last):
        return is_before_digit or follows in SMALL or follows in _REPEATS
    if word in ZEROS:
        is_in_digits = last in DIGITS or last in ZEROS or last in ("point", "dot", *_REPEATS)
        return is_in_digits or is_before_digit or follows in ("point", *_REPEATS)
    return word in _REPEATS and is_before_digit


@lru_cache(maxsize=256)
def readings(words: tuple[str, ...]) -> list[tuple[Form, ...]]:
    """Return each way to read a run as one number, or as a few numbers and words side by side."""

    @cache
    def from_here(start: int, parts: int) -> list[tuple[Form, ...]]:
        found: list[tuple[Form, ...]] = [(form,) for form in _forms(list(words[start:]))]
        for cut in range(start + 1, len(words)) if parts > 1 else ():
            for form in _forms(list(words[start:cut])):
                found += [(form, *rest) for rest in from_here(cut, parts - 1)]
        return found

    return from_here(0, _MAX_PARTS)


def _forms(words: list[str]) -> Iterator[Form]:
    whole = (STARTS, *[_INNER] * (len(words) - 1))
    if len(words) == 1 and words[0] in ("point", "dot", "and", "oh", "o", *_REPEATS):
        yield Form(Kind.WORD, "", (WORD,))
    elif words[-1] in ORDINALS:
        if value := cardinal([*words[:-1], ORDINALS[words[-1]]]):
            yield Form(Kind.ORDINAL, _ordinal(value), whole)
    elif words[-1] in _DECADES:
        if len(words) == 2 and 11 <= SMALL.get(words[0], 0) <= 20:
            yield Form(Kind.CODE, f"{SMALL[words[0]]}{_DECADES[words[1]]:02}s", whole)
    elif "dot" in words or words.count("point") > 1:
        if text := _dotted(words):
            yield Form(Kind.CODE, text, whole)
    elif text := amount(words):
        yield Form(Kind.AMOUNT, text, whole)
    else:
        yield from _joined(words)
        yield from _with_sign(words)


def _ordinal(value: int) -> str:
    is_teen = value % 100 // 10 == 1
    return f"{value}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(value % 10, 'th')}"


def _dotted(words: list[str]) -> str | None:
    """Read a version or an IP address."""
    parts = [
        list(run) for is_dot, run in groupby(words, ("dot", "point").__contains__) if not is_dot
    ]
    texts = []
    for part in parts:
        value = cardinal(part)
        texts.append("".join(text for text, _ in _groups(part)) if value is None else str(value))
    dots = len(words) - sum(map(len, parts))
    return ".".join(texts) if all(texts) and dots == len(parts) - 1 else None


def _joined(words: list[str]) -> Iterator[Form]:
    """Read groups of digits with nothing between: a year, a house, a telephone number."""
    scale = words[-1:] if SCALES.get(words[-1], 0) >= 10**6 else []
    groups = _groups(words[: len(words) - len(scale)])
    text = "".join(text for text, _ in groups)
    if len(groups) < 2 or (len(text) < 3 and text[0] != "0"):
        return
    labels: list[Labels] = []
    for _, size in groups:
        joins = (Written.JOINS, Written.DASH) if len(text) > 4 else (Written.JOINS,)
        labels += [joins if labels else STARTS, *[_INNER] * (size - 1)]
    if scale:  # "one twenty five million"
        if len(text) == 3:
            yield Form(Kind.AMOUNT, f"{text} {scale[0]}", (*labels, _INNER))
        return
    if len(text) in (7, 10) and text[0] != "0":  # as a North American telephone number
        text = "-".join(filter(None, (text[:-7], text[-7:-4], text[-4:])))
    yield Form(Kind.CODE, text, tuple(labels))


def _groups(words: list[str]) -> list[tuple[str, int]]:
    """Cut words into groups of digits, each with its count of words. Return none if they fail."""
    groups, i = [], 0
    while i < len(words):
        word, follows = words[i], "".join(words[i + 1 : i + 2])
        if word in _REPEATS and (follows in DIGITS or follows in ZEROS):
            groups.append((str(DIGITS.get(follows, 0)) * _REPEATS[word], 2))
        elif (value := cardinal([word, follows], 1000)) is not None:
            groups.append((str(value), 2))
        elif word in SMALL or word in ZEROS:
            groups.append((str(SMALL.get(word, 0)), 1))
        else:
            return []
        i += groups[-1][1]
    return groups


def _with_sign(words: list[str]) -> Iterator[Form]:
    """Read two numbers with a sign between them that nobody says: a time, a price, a score."""
    for cut in (1, 2):
        first, second = cardinal(words[:cut], 100), cardinal(words[cut:], 100)
        digits = pair(words[cut:])
        if first is None:
            continue
        signed = []
        if digits:
            signed.append((Kind.CODE, Written.DOT, f"{first}.{digits:02}"))
        if digits and digits < 60 and 0 < first < 24:
            signed.append((Kind.TIME, Written.COLON, f"{first}:{digits:02}"))
        if second is not None:
            signed.append((Kind.CODE, Written.DASH, f"{first}-{second}"))
            signed.append((Kind.CODE, Written.SLASH, f"{first}/{second}"))
        for kind, label, text in signed:
            labels = [STARTS, *[_INNER] * (len(words) - 1)]
            labels[cut] = (label,)
            yield Form(kind, text, tuple(labels))
