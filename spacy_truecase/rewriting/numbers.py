"""`numbers`: write numbers as a newspaper does. Words that can be read two ways stay.

Each run of number words is read whole, as the first of a date, a time, a quantity with its unit, a
year, a row of digits and a plain number that fits it.
"""

from typing import NamedTuple

from .cardinals import DIGITS, ORDINALS, SCALES, SMALL, TENS, amount, cardinal, digits, pair, year
from .draft import Draft

_MONTHS = (
    "january february march april may june july august september october november december".split()
)
_BEFORE_MONTH = frozenset(
    """on by of until till since from for before after is was dated ended ending monday tuesday
    wednesday thursday friday saturday sunday""".split()
)
_BEFORE_TIME = frozenset("at by until till around from before after it's".split())
_CURRENCIES = {"dollar": "$", "dollars": "$", "euro": "€", "euros": "€"}
# A number under ten is written in digits only before one of these.
_UNITS = frozenset(
    """cents cent pounds degrees miles kilometers kilometres meters metres feet inches kilograms
    grams milligrams liters litres ounces gallons tons tonnes volts watts megawatts gigawatts
    gigabytes megabytes basis percentage mph""".split()
)
_DECADES = {word[:-1] + "ies": value for word, value in TENS.items()}
_FRACTIONS = frozenset("thirds quarters fifths eighths tenths hundredths".split())
_PARTS_OF_YEAR = ("quarter", "half")
_MAX_WORDS = 24


class _Run(NamedTuple):
    """Some number words, with the word before them and those after."""

    before: str
    words: list[str]
    after: list[str]


# A reading is the text, and how many of the words after the run it takes too.
Reading = tuple[str, int] | None


def rewrite(draft: Draft) -> None:
    for i, word in enumerate(draft.words):
        if i in draft.taken or not (
            word in SMALL or word in ORDINALS or word in ("a", "point", "oh", "q")
        ):
            continue
        phrase = draft.phrase(i, _MAX_WORDS + 4)
        if (
            found := _date(draft, i, phrase)
            or _quarter(phrase)
            or _ordinal(draft.before(i), phrase)
        ):
            draft.respell(i, i + found[1], found[0])
        elif size := _run_size(phrase):
            parts = _read(_Run(draft.before(i), phrase[:size], phrase[size:]))
            for start, end, text in parts:
                draft.respell(i + start, i + end, text)
            draft.taken.update(range(i, i + size))


def _run_size(words: list[str]) -> int:
    """Count the number words that a phrase starts with."""
    size = 0
    while size < len(words):
        word, rest, last = words[size], words[size + 1 : size + 3], words[size - 1] * bool(size)
        follows = "".join(rest[:1])
        if word == "and" and rest == ["a", "half"] and size:
            size += 2
        elif not (
            word in SMALL
            or (word in SCALES and size)
            or (word == "a" and follows in SCALES and not size)
            or (word == "and" and last in SCALES and follows in SMALL)
            or (word == "point" and (follows in SMALL or follows == "oh"))
            or (
                word == "oh"
                and (size or follows == "point")
                and (last in DIGITS or last in ("point", "oh") or follows in (*DIGITS, "point"))
            )
        ):
            break
        size += 1
    return size


def _read(run: _Run) -> list[tuple[int, int, str]]:
    """Return the numbers of a run. It is two only if there is just one way to part it."""
    words, size = run.words, len(run.words)
    if (
        size > _MAX_WORDS
        or "".join(run.after[:1]) in _FRACTIONS
        or (
            words[-1] in TENS
            and "".join(run.after[:1]) in ORDINALS
            and "".join(run.after[1:2]) not in _PARTS_OF_YEAR
        )
    ):
        return []
    if found := _time(run) or _quantity(run) or _year(run) or _digits(run) or _plain(run):
        return [(0, size + found[1], found[0])]
    ways = []
    for cut in range(1, size):
        skip = words[cut] == "and"  # between two hundred and three hundred
        head = _Run(run.before, words[:cut], [])
        first = (_plain(head) if skip else _year(head)) if cut + skip < size else None
        rest = _Run("", words[cut + skip :], run.after)
        if first and (second := _quantity(rest) or _year(rest) or (skip and _plain(rest))):
            ways.append([(0, cut, first[0]), (cut + skip, size + second[1], second[0])])
    is_range = size == 3 and words[1] in TENS  # twenty, twenty five percent
    return ways[0] if len(ways) == 1 and not is_range else []


def _date(draft: Draft, i: int, phrase: list[str]) -> Reading:
    """Read the day after a month, with its year. The count is of all of its words."""
    month = draft.before(i)
    size = 2 if phrase[0] in TENS and "".join(phrase[1:2]) in (*ORDINALS, *DIGITS) else 1
    if month not in _MONTHS:
        return None
    day = cardinal([ORDINALS.get(word, word) for word in phrase[:size]])
    rest = phrase[size : size + _run_size(phrase[size:])]
    found = _year(_Run("", rest, [])) if rest else None
    if not found and phrase[size - 1] not in ORDINALS:
        return None  # "march twenty twenty" is a year, and "march five" may be anything
    is_verb = (
        month in ("may", "march")
        and not found
        and draft.before(i - 1) not in _BEFORE_MONTH
        and (day or 0) < 3
    )
    if not day or day > 31 or is_verb or "".join(phrase[size : size + 1]) in _PARTS_OF_YEAR:
        return None
    return (f"{day}, {found[0]}", size + len(rest)) if found else (str(day), size)


def _quarter(phrase: list[str]) -> Reading:
    is_quarter = phrase[0] == "q" and 1 <= DIGITS.get("".join(phrase[1:2]), 0) <= 4
    return (f"Q{DIGITS[phrase[1]]}", 2) if is_quarter else None


def _ordinal(before: str, phrase: list[str]) -> Reading:
    """Read one from the tenth on. "A twenty second wait" and "one tenth" are none."""
    size = 2 if phrase[0] in TENS else 1
    last = "".join(phrase[size - 1 : size])
    value = cardinal([*phrase[: size - 1], ORDINALS[last]]) if last in ORDINALS else None
    is_other = before in ("a", "one", "and", *SCALES) or (last == "second" and before != "the")
    if not value or value < 10 or is_other:
        return None
    ending = {1: "st", 2: "nd", 3: "rd"}.get(value % 10 * (value > 20), "th")
    return f"{value}{ending}", size


def _time(run: _Run) -> Reading:
    hour, minutes = SMALL.get(run.words[0], 0), pair(run.words[1:])
    if not 1 <= hour <= 12 or (run.words[1:] and not (minutes and minutes < 60)):
        return None
    clock = f"{hour}:{minutes:02}" if minutes else str(hour)
    for size in (2, 1):
        if (half := "".join(run.after[:size]).replace(".", "")) in ("am", "pm"):
            return f"{clock} {half[0]}.m.", len(run.after[:size])
    if run.after[:1] == ["o'clock"]:
        return clock, 0
    return (clock, 0) if minutes and run.before in _BEFORE_TIME and not _has_unit(run) else None


def _has_unit(run: _Run) -> bool:
    return "".join(run.after[:1]) in (*_UNITS, *_CURRENCIES, "percent", "per")


def _quantity(run: _Run) -> Reading:
    is_range = run.after[:1] in (["to"], ["or"]) or (run.before, *run.after[:1]) == (
        "between",
        "and",
    )
    if not _has_unit(run) and not is_range:
        return None
    if not (number := amount(run.words)):
        return None
    unit, *rest = run.after
    if is_range:  # the first of "five to ten percent" takes the sign of the second
        size = _run_size(rest)
        other = (
            _quantity(_Run("", rest[:size], rest[size:]))
            if size and rest[size : size + 1] not in (["to"], ["or"])
            else None
        )
        if (
            not other
            or year(run.words)
            or run.words[:2] == ["two", "thousand"]
            or number.count(" ") > other[0].count(" ")
        ):
            return None
        sign = other[0][0] * (other[0][0] in "$€")
        return sign + number + "%" * other[0].endswith("%"), 0
    if unit == "percent" or run.after[:2] == ["per", "cent"]:
        return f"{number}%", 1 + (unit == "per")
    if unit not in _CURRENCIES:
        return (number, 0) if unit != "per" else None
    skip = rest[:1] == ["and"]
    size = _run_size(rest[skip:])
    cents = cardinal(rest[skip : skip + size], 100) if size else None
    if (
        cents
        and rest[skip + size : skip + size + 1] in (["cents"], ["cent"])
        and number.replace(",", "").isdigit()
    ):
        return f"{_CURRENCIES[unit]}{number}.{cents:02}", 2 + skip + size
    return _CURRENCIES[unit] + number, 1


def _year(run: _Run) -> Reading:
    if _has_unit(run):
        return None
    if (
        len(run.words) == 1
        and 14 <= SMALL.get(run.words[0], 0) <= 20
        and "".join(run.after[:1]) in _DECADES
    ):
        return f"{SMALL[run.words[0]]}{_DECADES[run.after[0]]}s", 1
    value = year(run.words)
    if not value and run.words[:2] == ["two", "thousand"] and (whole := cardinal(run.words, 2100)):
        is_count = whole == 2000 and run.before not in ("in", "year", "since", "of")
        value = None if is_count or whole > 2099 else whole
    return (str(value), 0) if value else None


def _digits(run: _Run) -> Reading:
    found = digits(run.words)
    if not found or len(found) < 3 or found in "123456789" or found in "9876543210":  # counting
        return None
    if len(found) in (7, 10):  # as a North American telephone number
        found = "-".join(filter(None, (found[:-7], found[-7:-4], found[-4:])))
    return found, 0


def _plain(run: _Run) -> Reading:
    words, number = run.words, amount(run.words)
    if (
        not number
        or words[0] == "point"
        or (words[0] == "a" and len(words) == 2)
        or words[-1] == "half"
    ):
        return None
    return (number, 0) if len(number) > 1 else None
