"""Numbers, times, amounts and addresses in words, as a speech recogniser gives them.

A written number shows its own structure, so each English word comes with its `written` label.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from ..rules.lang.en import MONTHS
from ..text.written import Written

_QUANTITY = re.compile(r"(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})((?:\.\d{1,4}){0,3})")
_PRICE = re.compile(r"(\d{1,3})\.(?!00)(\d\d)")
_ORDINAL = re.compile(r"(\d{1,4})(?:st|nd|rd|th)")
_TIME = re.compile(r"(\d\d?)(?::(\d\d))?([ap]m)?", re.IGNORECASE)
_DECADE = re.compile(r"(\d\d)?([2-9]0)s")
_ADDRESS = re.compile(r"(?:[a-z][a-z.]*@)?[a-z]+(?:\.[a-z]+)*\.(?:com|org|net|gov|edu|io)")
_DOMAINS = ("com", "com", "com", "org", "org", "net", "gov", "edu", "io", "co dot uk")
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_SCALES = ("thousand", "million", "billion", "trillion")


class Said(str):
    """A word whose label is known. With None, every label is right."""

    label: Written | None


def labelled(
    words: Iterable[str],
    first: Written | None = Written.STARTS,
    rest: Written | None = Written.CONTINUES,
) -> list[str]:
    said: list[str] = []
    for word in map(Said, words):
        word.label = rest if said else first
        said.append(word)
    return said


def say(forms: list[str], gaps: list[str], i: int, lang: str, rng: Random) -> list[str]:
    """Return the words that a speaker says for the word at `i`, which may be that word alone.

    gaps: The text before each word, and last what follows them all.
    """
    form = forms[i]
    if lang != "en":
        is_number = form.isdecimal() and len(form) < 8 and not gaps[i + 1].startswith(".")
        # Chinese and Japanese recognisers write digits, and those words would need cutting up.
        return (is_number and lang not in ("zh", "ja") and _words(int(form), lang)) or [form]
    if _ADDRESS.fullmatch(form):
        return form.replace(".", " dot ").replace("@", " at ").split()
    if form in _SCALES and i and forms[i - 1][-1].isdigit() and gaps[i] in (" ", "-"):
        unit = _CURRENCIES.get(forms[i - 1][0])
        scale = labelled([form], Written.CONTINUES)
        return [*scale, unit + "s"] if unit and rng.random() < 0.7 else scale
    if form.isalpha() or not (form.isascii() or form[0] in _CURRENCIES):
        return [form]
    return _number(forms, gaps, i, rng) or [form]


def say_digits(whole: str, digits: str, rng: Random) -> list[str]:
    """Say English digits one by one, as the decimals of `whole` if that is given."""
    if whole:
        return labelled([*_words(int(whole)), "point", *_one_by_one(digits, rng)])
    return _one_by_one(digits, rng, doubles=rng.random() < 0.3)


def say_address(name: str, words: list[str], rng: Random) -> list[str]:
    """Say a web or mail address that is made of the name and some of the words."""
    host = [name, "dot", *rng.choice(_DOMAINS).split()]
    if rng.random() < 0.25:
        return [*" dot ".join(rng.choices(words, k=rng.randint(1, 2))).split(), "at", *host]
    path = [said for word in rng.choices(words, k=rng.randrange(3)) for said in ("slash", word)]
    start = rng.choice(["", "", "", "www dot", "w w w dot"]).split()
    return [*labelled(start, None, None), *host, *path]


def _number(forms: list[str], gaps: list[str], i: int, rng: Random) -> list[str]:
    form, following = forms[i], "".join(forms[i + 1 : i + 2])
    # The first end of a range mostly leaves its unit to the second.
    other_end = "".join(forms[i + 2 : i + 3]) if following in ("to", "or", "and") else ""
    shares_unit = rng.random() < 0.7 and any(map(str.isdigit, other_end))
    if form[0] in _CURRENCIES:
        return _money(form, rng, has_unit=following not in _SCALES and not shares_unit)
    if form[-1] == "%" and (amount := _quantity(form[:-1], rng)):
        return amount if shares_unit and other_end[-1] == "%" else [*amount, "percent"]
    if form.isdecimal() and len(form) <= 12:
        return _digits_in_context(forms, gaps, i, rng)
    if ordinal := _ORDINAL.fullmatch(form):
        return labelled(_with_some_ands(_words(int(ordinal[1]), to="ordinal"), rng))
    if decade := _DECADE.fullmatch(form):
        century = _words(int(decade[1])) if decade[1] else []
        return labelled([*century, _words(int(decade[2]))[0][:-1] + "ies"], rest=Written.JOINS)
    if time := _TIME.fullmatch(form):
        minutes = _pair(time[2], Written.COLON) if time[2] and time[2] != "00" else []
        return [*labelled(_words(int(time[1]))), *minutes, *([time[3]] if time[3] else [])]
    if re.fullmatch("Q[1-4]", form):
        return labelled(["Q", *_words(int(form[1]))], rest=Written.JOINS)
    is_rate = _PRICE.fullmatch(form) and form[0] != "0" and following not in (*_SCALES, "percent")
    if is_rate and rng.random() < 0.3:
        return _cardinal(int(form[:-3]), rng) + _pair(form[-2:], Written.DOT)
    return _quantity(form, rng)


def _digits_in_context(forms: list[str], gaps: list[str], i: int, rng: Random) -> list[str]:
    form, number = forms[i], int(forms[i])
    before, following = forms[i - 1] if i else "", "".join(forms[i + 1 : i + 2])
    if before in MONTHS and 0 < number <= 31:
        return labelled(_words(number, to="ordinal" if rng.random() < 0.7 else "cardinal"))
    is_grouped = (gaps[i] == "-" and before.isdecimal()) or (
        gaps[i + 1] == "-" and following.isdecimal()
    )
    if len(form) == 4 and 1100 <= number < 2100 and not (is_grouped and number < 1800):
        is_whole = 2000 <= number < 2010 or (number > 2000 and rng.random() < 0.2)
        return _cardinal(number, rng) if is_whole else _in_pairs(form)
    if re.fullmatch(r"0[1-9]00", form):
        return labelled(["oh"]) + labelled([*_words(number // 100), "hundred"], Written.JOINS)
    if re.match("0.", form) or (len(form) > 2 and is_grouped) or (len(form) > 4 and number % 100):
        return say_digits("", form, rng)  # a phone number or a postcode
    is_code = following[:1].isupper() or before.istitle() or gaps[i + 1] == "/"
    is_count = following.endswith("s") and not is_code
    if len(form) in (3, 4) and number % 100 and rng.random() < (0.85 if is_code else 0.35):
        if is_count and rng.random() < 0.8:
            return _cardinal(number, rng)
        return _in_pairs(form) if rng.random() < 0.85 else say_digits("", form, rng)
    return _quantity(form, rng)


def _money(form: str, rng: Random, *, has_unit: bool) -> list[str]:
    amount = form[1:].removesuffix(".00")
    unit = _CURRENCIES[form[0]] + ("" if amount.partition(".")[0] == "1" else "s")
    if has_unit and (price := _PRICE.fullmatch(amount)):
        whole, roll = _cardinal(int(price[1]), rng), rng.random()
        cents = [*_cardinal(int(price[2]), rng), "pence" if form[0] == "£" else "cents"]
        if not int(price[1]):
            return cents
        if roll < 0.15:
            return [*whole, unit, "and", *cents]
        return [*whole, *([unit] if roll < 0.35 else []), *_pair(price[2], Written.DOT)]
    words = _quantity(amount, rng)
    return [*words, unit] if words and has_unit else words


def _quantity(text: str, rng: Random) -> list[str]:
    """Say a cardinal, a decimal, or a version or an IP address."""
    if not (match := _QUANTITY.fullmatch(text)):
        return []
    whole, parts = int(match[1].replace(",", "")), match[2].split(".")[1:]
    if parts == ["5"] and whole and rng.random() < 0.1:
        return labelled([*_cardinal(whole, rng), "and", "a", "half"])
    words = [] if len(parts) == 1 and not whole and rng.random() < 0.5 else _cardinal(whole, rng)
    point = "dot" if len(parts) > 1 and rng.random() < 0.6 else "point"
    for part in parts:
        is_whole = len(part) in (2, 3) and part[0] != "0"
        if is_whole and rng.random() < (0.6 if len(parts) > 1 else 0.1):
            words += [point, *_words(int(part))]
        else:
            words += [point, *_one_by_one(part, rng)]
    return labelled(words)


def _cardinal(number: int, rng: Random) -> list[str]:
    words = _with_some_ands(_words(number), rng)
    if 1000 < number < 10_000 and number % 1000 and not number % 100 and rng.random() < 0.5:
        words = [*_words(number // 100), "hundred"]
    if words[0] == "one" and len(words) > 1 and rng.random() < 0.3:
        words[0] = "a"
    return labelled(words)


def _with_some_ands(words: list[str], rng: Random) -> list[str]:
    return words if rng.random() < 0.4 else [word for word in words if word != "and"]


def _one_by_one(digits: str, rng: Random, *, doubles: bool = False) -> list[str]:
    zero, words = rng.choice(["zero", "oh"]), []
    for run in re.finditer(r"(\d)\1{0,2}" if doubles else r"(\d)", digits):
        if len(run[0]) > 1:
            words.append("double" if len(run[0]) == 2 else "triple")
        words.append(zero if run[1] == "0" else _words(int(run[1]))[0])
    return labelled(words, rest=Written.JOINS)


def _in_pairs(digits: str) -> list[str]:
    """Say a year, a house or a flight: "nineteen oh five", "two fifteen"."""
    first = _words(int(digits[:-2]))
    if digits.endswith("00"):
        return labelled([*first, "hundred"])
    return labelled(first) + _pair(digits[-2:], Written.JOINS)


def _pair(digits: str, first: Written) -> list[str]:
    """Say the last two digits of a time or a house number: "oh five", or "forty seven"."""
    if digits[0] == "0":
        return labelled(["oh", *_words(int(digits))], first, Written.JOINS)
    return labelled(_words(int(digits)), first)


def _words(number: int, lang: str = "en", to: str = "cardinal") -> list[str]:
    """Return no words for a language that the library lacks."""
    from num2words import num2words

    with suppress(NotImplementedError):
        return re.findall(r"[^\s,-]+", num2words(number, lang=lang, to=to))
    return []
