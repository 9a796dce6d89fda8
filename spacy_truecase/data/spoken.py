"""Numbers, times, amounts and addresses in words, as a speech recogniser gives them."""

import re
from contextlib import suppress
from random import Random

from ..rules.lang.en import MONTHS

_INTEGER = re.compile(r"\d{1,9}|\d{1,3}(?:,\d{3}){1,2}")
_ORDINAL = re.compile(r"(\d{1,4})(?:st|nd|rd|th)")
_DECIMAL = re.compile(r"(\d{1,6})\.(\d{1,4})")
_TIME = re.compile(r"(\d\d?)(?::(\d\d))?([ap]m)?")
_DECADE = re.compile(r"(\d\d)?([2-9]0)s")
_ADDRESS = re.compile(r"(?:[a-z][a-z.]*@)?[a-z]+(?:\.[a-z]+)*\.(?:com|org|net|gov|edu|io)")
_DOMAINS = ("com", "com", "com", "org", "org", "net", "gov", "edu", "io", "co dot uk")
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_SCALES = ("thousand", "million", "billion", "trillion")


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
    if not form.isascii() and form[0] not in _CURRENCIES:
        return [form]
    if form[0] in _CURRENCIES and (amount := _quantity(form[1:], rng)):
        has_scale = i + 1 < len(forms) and forms[i + 1] in _SCALES
        return amount if has_scale else [*amount, _CURRENCIES[form[0]] + "s" * (form[1:] != "1")]
    if form[-1] == "%" and (amount := _quantity(form[:-1], rng)):
        return [*amount, "percent"]
    if form.isdecimal() and len(form) <= 12:
        return _digits_in_context(forms, gaps, i, rng)
    if ordinal := _ORDINAL.fullmatch(form):
        return _words(int(ordinal[1]), to="ordinal")
    if decade := _DECADE.fullmatch(form):
        century = _words(int(decade[1])) if decade[1] else []
        return [*century, _words(int(decade[2]))[0][:-1] + "ies"]
    if time := _TIME.fullmatch(form):
        minutes = _pair(time[2]) if time[2] and time[2] != "00" else []
        return [*_words(int(time[1])), *minutes, *([time[3]] if time[3] else [])]
    return _quantity(form, rng) or [form]


def say_digits(whole: str, digits: str, rng: Random) -> list[str]:
    """Say English digits one by one, as the decimals of `whole` if that is given."""
    zero = rng.choice(["zero", "oh"])
    start = [*_words(int(whole)), "point"] if whole else []
    return start + [zero if digit == "0" else _words(int(digit))[0] for digit in digits]


def say_address(name: str, words: list[str], rng: Random) -> list[str]:
    """Say a web or mail address that is made of the name and some of the words."""
    host = [name, "dot", *rng.choice(_DOMAINS).split()]
    if rng.random() < 0.25:
        return [*" dot ".join(rng.choices(words, k=rng.randint(1, 2))).split(), "at", *host]
    path = [said for word in rng.choices(words, k=rng.randrange(3)) for said in ("slash", word)]
    return [*rng.choice(["", "", "", "www dot", "w w w dot"]).split(), *host, *path]


def _digits_in_context(forms: list[str], gaps: list[str], i: int, rng: Random) -> list[str]:
    form, number = forms[i], int(forms[i])
    following = forms[i + 1] if i + 1 < len(forms) else ""
    if i and forms[i - 1] in MONTHS and 0 < number <= 31:
        return _words(number, to="ordinal")
    is_grouped = (gaps[i] == "-" and forms[i - 1].isdecimal()) or (
        gaps[i + 1] == "-" and following.isdecimal()
    )
    if len(form) == 4 and 1100 <= number < 2100 and not (is_grouped and number < 1800):
        return _words(number, to="year")
    if form[0] == "0" or (len(form) > 2 and is_grouped) or (len(form) > 4 and number % 100):
        return say_digits("", form, rng)  # a phone number or a postcode
    if len(form) in (3, 4) and number % 100 and (following[:1].isupper() or rng.random() < 0.25):
        return [*_words(number // 100), *_pair(form[-2:])]  # a house or a flight
    return _quantity(form, rng) or [form]


def _quantity(text: str, rng: Random) -> list[str]:
    if decimal := _DECIMAL.fullmatch(text):
        return [*_words(int(decimal[1])), "point", *(_words(int(d))[0] for d in decimal[2])]
    if not _INTEGER.fullmatch(text):
        return []
    words = _words(int(text.replace(",", "")))
    return words if rng.random() < 0.3 else [word for word in words if word != "and"]


def _pair(digits: str) -> list[str]:
    """Say the last two digits of a time or a house number: "oh five", or "forty seven"."""
    return ["oh"] * (digits[0] == "0") + _words(int(digits))


def _words(number: int, lang: str = "en", to: str = "cardinal") -> list[str]:
    """Return no words for a language that the library lacks."""
    from num2words import num2words

    with suppress(NotImplementedError):
        return re.findall(r"[^\s,-]+", num2words(number, lang=lang, to=to))
    return []
