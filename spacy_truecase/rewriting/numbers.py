"""`numbers`: write numbers as a newspaper does. A phrase is written whole, or stays whole.

The grammar lists the readings of each run of number words, and the model chooses among several.
Each number then takes its unit, and the two ends of a range are made to agree.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..text.written import Written
from .cardinals import DIGITS, ORDINALS, SCALES, SMALL, ZEROS, cardinal, pair
from .draft import Draft, Reading
from .number_forms import FRACTIONS, MAX_WORDS, STARTS, WORD, Form, Kind, readings, run_size
from .ranges import Number, agree

_MONTHS = frozenset(
    "january february march april may june july august september october november december".split()
)
_CURRENCIES = {"dollar": "$", "dollars": "$", "euro": "€", "euros": "€"}
# A number of any size is in digits before one of these.
_UNITS = frozenset(
    """cents cent pounds degrees miles kilometers kilometres meters metres feet inches kilograms
    grams milligrams liters litres ounces gallons tons tonnes volts watts megawatts gigawatts
    gigabytes megabytes basis percentage mph o'clock""".split()
)
_OPENERS = frozenset([*SMALL, *SCALES, *ORDINALS, *ZEROS, "point", "double", "triple"])
_LINKS = ("and", "a", "point", "to", "or")  # a number may go on after one of these
# Writers seldom put a count of one in digits, and never the pronoun.
_ODDS_OF_ONE = 2000.0


def rewrite(draft: Draft) -> None:
    numbers: list[Number] = []
    for i, word in enumerate(draft.words):
        if i in draft.taken or (numbers and i < numbers[-1].end):
            continue
        if word == "q" and DIGITS.get(draft.after(i), 0) in range(1, 5):
            numbers.append(Number(i, i + 2, Kind.CODE, f"Q{DIGITS[draft.words[i + 1]]}"))
        elif _may_open(word, draft.word(i + 1)) and (size := _size(draft, i)):
            numbers += _read_run(draft, i, i + size)
    for number in agree(draft, _with_dates(draft, numbers), _MONTHS):
        if number.is_written:
            draft.respell(number.start, number.end, number.text)
        elif number.end > number.start + 1:
            draft.taken.update(range(number.start, number.end))


def _may_open(word: str, following: str) -> bool:
    return word in _OPENERS or (word == "a" and following in SCALES)


def _size(draft: Draft, start: int) -> int:
    size = run_size(draft.phrase(start, MAX_WORDS + 3))
    if size > MAX_WORDS:  # no reading is this long, so only find its end
        while draft.after(start + size - 1) in SMALL:
            size += 1
    return size


def _read_run(draft: Draft, start: int, end: int) -> list[Number]:
    """Return the numbers of a run. If it is in doubt, they are one that stays in words."""
    chosen = _choose(draft, start, end)
    stays = [Number(start, end, Kind.WORD, "", is_written=False, is_in_doubt=True)]
    numbers, first = [], start
    for form in chosen:
        last = first + len(form.labels)
        numbers.append(_in_style(draft, Number(first, last, form.kind, form.text)))
        first = last
    is_rough = any(
        a.kind == Kind.AMOUNT and (b.kind == Kind.AMOUNT or (b.is_written and not a.is_written))
        for a, b in pairwise(numbers)
    )  # "twenty, thirty minutes", "one tenth"
    if not numbers or is_rough:
        return stays
    numbers[-1] = _with_unit(draft, numbers[-1])
    return [number for number in numbers if number.kind != Kind.WORD or number.is_in_doubt]


def _choose(draft: Draft, start: int, end: int) -> tuple[Form, ...]:
    """Return a run's reading, or none."""
    words = draft.words[start:end]
    if len(words) > MAX_WORDS or _is_part_of_more(draft, start, end):
        return ()
    found = readings(tuple(words))
    whole = next((own for own in found if len(own) == 1), ())
    if _half_of_day(draft, end) and draft.before(start) not in _MONTHS:
        found = [own for own in found if [form.kind for form in own] == [Kind.TIME]] or found
    if whole and _has_one_reading(words, whole[0]):
        found = [whole]
    if len(found) < 2:
        return found[0] if found else ()
    choices = [Reading(own, [row for form in own for row in _labels(form)]) for own in found]
    choices.append(Reading((), [WORD] * len(words)))
    is_plain = any(form.kind == Kind.AMOUNT for form in whole) and "point" not in words[:2]
    is_decimal = bool(whole) and "point" in words and words[0] not in ("one", "point")
    usual = whole if is_decimal or (is_plain and words[-1] != "half") else ()
    return draft.choose(start, choices, usual)


def _labels(form: Form) -> tuple[tuple[Written, ...], ...]:
    """Allow a small number both labels, since writers differ over it."""
    is_small = len(form.labels) == 1 and len(form.text.rstrip("stndrh")) == 1
    return (STARTS + WORD,) if is_small else form.labels


def _has_one_reading(words: list[str], form: Form) -> bool:
    if form.kind == Kind.ORDINAL:
        return len(words) == 1
    if form.kind != Kind.AMOUNT:
        return "dot" in words or words.count("point") > 1 or form.text.endswith("s")
    if "point" in words[:2] and words[0] in ("one", "point"):  # "at one point two of them left"
        return False
    if "point" in words:  # "rated four point five two years ago"
        return words[-1] in SCALES or words[-2] == "point"
    is_after_million = any(SCALES.get(word, 0) >= 10**6 for word in words[:-1])
    return (cardinal(words) is not None or words[-1] != "million") and not is_after_million


def _is_part_of_more(draft: Draft, start: int, end: int) -> bool:
    """Say whether a run shares its value with words that cannot change: "half a million"."""
    words, before = draft.words[start:end], draft.before(start)
    if before == "of" and draft.before(start - 1) in (*FRACTIONS, *ORDINALS):
        before = "half"
    if before == "half" and words[0] == "a":
        return True
    if _goes_on_from_given(draft, start) or _may_go_on(draft, end):
        return True
    if before == "between" and words.count("and") == 1 and draft.after(end - 1) != "and":
        return cardinal(words) is not None and "and" not in draft.phrase(end, 2)
    return before[-1:].isdigit() and words[0] == "point"


def _goes_on_from_given(draft: Draft, start: int) -> bool:
    """Say whether the number began in earlier text, which has been returned."""
    i = start - 1 - (draft.before(start) in _LINKS)
    is_number = i >= 0 and (draft.words[i] in SMALL or draft.words[i] in SCALES)
    return is_number and draft.joins(start) and draft.starts[i] < draft.context.given


def _may_go_on(draft: Draft, end: int) -> bool:
    """Say whether a number ends a text that is returned now, and that more will follow."""
    is_open = draft.context.cut_end and len(draft.edits.source) in draft.context.cuts[1:]
    rest = draft.words[end : end + 3]
    is_last = len(rest) < 3 and all(word in _LINKS for word in rest)
    return is_open and is_last and not draft.gaps[-1].strip()


def _in_style(draft: Draft, number: Number) -> Number:
    """Leave in words what a newspaper does, where no unit follows."""
    words, before = draft.words[number.start : number.end], draft.before(number.start)
    value = cardinal([ORDINALS.get(word, word) for word in words])
    if number.kind == Kind.WORD or words[-1] == "half" or (words[0] == "a" and len(words) == 2):
        return replace(number, is_written=False)
    if value is None:
        return number
    if before in _MONTHS and 1 <= value <= 31 and number.kind != Kind.CODE:
        if value >= 10 or draft.is_sure(number.start, [STARTS]):
            return replace(number, kind=Kind.CODE, text=str(value))
        is_word = draft.is_sure(number.start, [WORD])
        return replace(number, is_written=False, is_in_doubt=not is_word)
    if number.kind == Kind.ORDINAL:
        is_fraction = before == "a" and draft.after(number.end - 1) == "of"
        return replace(number, is_written=value >= max(draft.digits_from, 10) and not is_fraction)
    if words[:2] == ["two", "thousand"] and value < 2100:  # 2000 is right for a year or a count
        is_count = value == 2000 and draft.after(number.end - 1).endswith("s")
        return number if is_count else replace(number, kind=Kind.CODE, text=str(value))
    if value == 1 and draft.digits_from <= 1:
        is_count = draft.is_sure(number.start, [STARTS], odds=_ODDS_OF_ONE)
        return replace(number, is_written=is_count)
    return replace(number, is_written=value >= draft.digits_from)


def _with_unit(draft: Draft, number: Number) -> Number:
    """Take in the unit that follows a number. It is then in digits, whatever its size."""
    start, end, text = number.start, number.end, number.text
    after = draft.phrase(end, 2) if draft.joins(end) else []
    if not after or number.kind in (Kind.WORD, Kind.ORDINAL):
        return number
    if text.isdecimal() and draft.words[start : start + 2] == ["two", "thousand"]:
        text = f"{int(text):,}"
    with_unit = replace(number, text=text, is_written=True, is_in_doubt=False, has_unit=True)
    is_hour = number.kind == Kind.TIME or (text.isdecimal() and 1 <= int(text) <= 12)
    if is_hour and (half := _half_of_day(draft, end)):
        may_be_verb = after[0] == "am" and "i" in draft.words[max(start - 3, 0) : end + 2]
        if may_be_verb and end == start + 1 and not draft.is_sure(start, [STARTS]):
            return replace(number, is_written=False)
        return replace(with_unit, end=end + len(half), text=f"{text} {half[0][0]}.m.")
    if after[0] == "percent" or after == ["per", "cent"]:
        return replace(with_unit, end=end + 1 + (after[0] == "per"), text=text + "%")
    if after[0] in _CURRENCIES:
        amount = replace(with_unit, end=end + 1, text=_CURRENCIES[after[0]] + text)
        return _with_cents(draft, amount, amount) if text.replace(",", "").isdecimal() else amount
    if after[0] in ("pound", "pounds") and text.isdecimal():
        return _with_cents(draft, replace(with_unit, end=end + 1, text="£" + text), with_unit)
    return with_unit if after[0] in _UNITS else number


def _half_of_day(draft: Draft, i: int) -> list[str]:
    """Return the words at `i` that say "a.m." or "p.m.", if any do."""
    for size in (2, 1):
        words = draft.phrase(i, size) if draft.joins(i) else []
        if "".join(words).replace(".", "") in ("am", "pm"):
            return words
    return []


def _with_cents(draft: Draft, amount: Number, otherwise: Number) -> Number:
    """Take in "and ten cents", or the "fifty" of "four dollars fifty"."""
    rest = draft.phrase(amount.end, 8) if draft.joins(amount.end) else []
    skip = int(rest[:1] == ["and"])
    size = run_size(rest[skip:])
    words, unit = rest[skip : skip + size], "".join(rest[skip + size : skip + size + 1])
    if not (cents := pair(words) or cardinal(words, 100)) or unit in ("percent", *_CURRENCIES):
        return otherwise
    end = amount.end + skip + size
    whole = replace(amount, end=end, text=f"{amount.text}.{cents:02}")
    if unit in ("cents", "cent", "pence"):
        return replace(whole, end=end + 1)
    if skip or (cents < 10 and size == 1):
        return otherwise
    if draft.is_sure(amount.end, [(Written.DOT,)]):
        return whole
    return replace(whole, is_written=False, is_in_doubt=True)


def _with_dates(draft: Draft, numbers: list[Number]) -> Iterator[Number]:
    """Put a comma between a day and its year."""
    day = None
    for number in numbers:
        is_year = number.kind == Kind.CODE and len(number.text) == 4 and number.text.isdecimal()
        if day and is_year and day.end == number.start and draft.joins(number.start):
            yield replace(day, end=number.end, text=f"{day.text}, {number.text}")
            day = None
            continue
        if day:
            yield day
        is_day = number.is_written and len(number.text) < 3 and not number.has_unit
        day = number if is_day and draft.before(number.start) in _MONTHS else None
        if not day:
            yield number
    if day:
        yield day
