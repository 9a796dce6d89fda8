"""Make the two ends of a range agree: they share their scale and unit, or both stay in words."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from .cardinals import SCALES, amount
from .draft import Draft
from .number_forms import STARTS, WORD, Kind

_MAX_TIED = 100  # words
_LINKS = ("to", "or", "through")


@dataclass(frozen=True)
class Number:
    """The words from `start` up to `end`, and their text in digits."""

    start: int
    end: int
    kind: Kind
    text: str
    is_written: bool = True
    is_in_doubt: bool = False  # whether it stays in words because nobody knows its value
    has_unit: bool = False
    scale: str = ""  # the million or billion that it takes from a range's other end


def agree(draft: Draft, numbers: Iterable[Number], months: Collection[str]) -> list[Number]:
    found, tied = list(numbers), range(0)
    # From the right, since a unit comes last: "two or three or four percent".
    for i in reversed(range(len(found) - 1)):
        first, second = found[i : i + 2]
        between = draft.words[first.end : second.start] if second.start - first.end < 3 else []
        if not between or not all(map(draft.joins, range(first.end, second.start + 1))):
            continue
        link, *month = between
        opens = draft.before(first.start - bool(month))
        is_range = link in _LINKS or (link == "and" and opens == "between")
        if month and month[0] not in months:
            continue
        is_in_doubt = first.is_in_doubt or second.is_in_doubt
        is_height = link == "foot" and not first.is_written
        if is_height or (is_in_doubt and (is_range or link == "over")):
            found[i : i + 2] = _in_words(first, second)
        elif is_range and not month and second.is_written and not first.has_unit:
            found[i : i + 2] = _share(draft, first, second)
        if is_range or link == "over":
            tied = range(first.start, tied.stop if second.start in tied else second.end)
            draft.tie(tied[:_MAX_TIED])
    return found


def _in_words(*numbers: Number) -> list[Number]:
    return [replace(number, is_written=False, is_in_doubt=True) for number in numbers]


def _share(draft: Draft, first: Number, second: Number) -> list[Number]:
    """Give the first end what it leaves to the second."""
    own = draft.words[first.start : first.end]
    if first.kind != Kind.AMOUNT or second.kind == Kind.ORDINAL:
        return [first, second]
    if own == ["one"] and not draft.is_sure(first.start, [STARTS]):  # "this one or twenty more"
        return [first, second] if draft.is_sure(first.start, [WORD]) else _in_words(first, second)
    other = [*draft.words[second.start : second.end], *second.scale.split()]
    scale = _shared_scale(own, other)
    if scale is None:
        return _in_words(first, second)
    if second.kind == Kind.CODE and not second.has_unit:  # "gave two to twenty twenty's winner"
        return [first, second]
    text = first.text
    if second.text[0] in "$€£":  # with no scale, "$5 to $10 million" would start at five dollars
        text = f"{second.text[0]}{text} {scale}".rstrip()
    elif second.text.endswith("%") and not any(SCALES.get(word, 0) > 100 for word in own):
        text += "%"
    return [replace(first, text=text, is_written=True, scale=scale), second]


def _shared_scale(first: list[str], second: list[str]) -> str | None:
    """Return the million or billion that the first end lacks, "" if it lacks none, or else None.

    "Five to ten thousand" may start at 5 or at 5,000, and digits would have to say which.
    """
    largest = max(SCALES.get(word, 1) for word in first)
    if first == ["zero"] or largest >= 10**6:
        return ""
    value = _value(first)
    for i, word in enumerate(second):
        if SCALES.get(word, 0) <= largest:
            continue
        count = _value(second[:i])
        if word == "hundred" and (value < count or 1 < value < 10):
            return None
        if word == "thousand" and (largest == 1 or value < 3 * count):
            return None
        if SCALES[word] >= 10**6:
            if largest == 1000 and value > count:
                return ""
            return word if value <= 10 * count and second[i + 1 : i + 2] != ["and"] else None
    return ""


def _value(words: list[str]) -> float:
    text = "1" if words == ["a"] else amount(words) if words else None
    return float(text.split()[0].replace(",", "")) if text else 0.0
