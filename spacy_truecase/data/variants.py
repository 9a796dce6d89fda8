"""Rewrite clean excerpts into kinds of English that users send and the corpora lack.

The result is still clean text, which is then degraded as any other is.
"""

import re
from random import Random

from ..rules.lang.en import MONTHS, SHORTENINGS
from ..text.gaps import BOUNDARY, read_gap
from ..text.marks import Label
from ..text.written import Written
from .excerpts import Excerpt, starts_sentence
from .spoken import labelled, say_address, say_digits

# Longer ones with a vowel are mostly said as words, as NASA is.
_ACRONYM = re.compile(
    r"(?!(?:OK|[IVX]+)\b)([A-Z]{2,3}|[B-DF-HJ-NP-TV-Z]{4,5}|(?:[A-Z]\.)+[A-Z]|[ap]\.m)(['’]s)?"
)
_NUMBER = re.compile(r"(\d[\d,]{0,10})(?:\.(\d{1,6}))?(%?)")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_MEASURES = ("percent", "million", "billion", "miles", "meters", "seconds", "times", "points")
_BEFORE_ADDRESS = ("to", "at", "on", "from", "visit", "see")
_ASSENTS = ("Uh huh", "Uh huh", "Uh huh", "Mm hmm", "Mm hm", "Um hum", "Uh uh", "Mhm")
_SPEAKERS = ("he", "she", "he", "she", "they", "the boy", "the woman", "her father", "his friend")
_ASKING = ("asked", "asked", "asked", "asks", "said", "whispered", "demanded", "wondered")
_SAYING = ("said", "said", "says", "replied", "answered", "whispered", "added", "shouted")
_MAX_QUOTED = 20  # words


def spell_letters(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Say acronyms letter by letter: "F B I", "nine a m"."""
    new = Excerpt([], excerpt.gaps[:1], [])
    for i, (form, gap, label) in enumerate(excerpt.rows()):
        is_time = form.lower() in ("am", "pm") and i > 0 and excerpt.forms[i - 1][-1].isdigit()
        if match := _ACRONYM.fullmatch(".".join(form.lower()) if is_time else form):
            letters = list(match[1].replace(".", ""))
            letters[-1] += match[2] or ""
            letters = labelled(letters, rest=Written.JOINS)
            new.add(letters, gap[label.dot :], Label(False, label.mark))
        elif re.fullmatch("[A-Z]{1,2}&[A-Z]", form):
            new.add(labelled([*form[:-2], "and", form[-1]], rest=Written.JOINS), gap, label)
        else:
            new.add([form], gap, label)
    return new


def spell_digits(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Say long numbers digit by digit, and give measures more decimals."""
    new = Excerpt([], excerpt.gaps[:1], [])
    for (form, gap, label), following in zip(excerpt.rows(), [*excerpt.forms[1:], ""], strict=True):
        words = [form]
        if (match := _NUMBER.fullmatch(form)) and not _YEAR.fullmatch(form):
            whole, decimals, percent = match[1].replace(",", ""), match[2] or "", match[3]
            more = str(rng.randrange(10 ** rng.randint(1, 4)))
            if decimals or percent or following in _MEASURES:
                words = say_digits(whole, decimals + more, rng) + (["percent"] if percent else [])
            elif len(whole) > 2:
                words = say_digits("", whole + more, rng)
        is_digit_group = words != [form] and gap == "-"
        new.add(words, " " if is_digit_group else gap, label)
    return new


def spell_addresses(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Turn a name after "to" or "at" into an address, said aloud."""
    forms = excerpt.forms
    plain = [form for form in forms if form.isalpha() and form.islower() and len(form) > 3]
    new = Excerpt([], excerpt.gaps[:1], [])
    for i, (form, gap, label) in enumerate(excerpt.rows()):
        is_name = form.isalpha() and form.istitle() and not label.dot and form not in MONTHS
        stands_alone = gap != " " or "".join(forms[i + 1 : i + 2]).islower()
        if i and forms[i - 1] in _BEFORE_ADDRESS and is_name and stands_alone and plain:
            new.add(say_address(form.lower(), plain, rng), gap, label)
        else:
            new.add([form], gap, label)
    return new


def add_assent(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Put a sound of assent before a sentence, or in the place of a lone one."""
    starts = [i for i, gap in enumerate(excerpt.gaps[:-1]) if starts_sentence(gap)]
    sound = labelled(rng.choice(_ASSENTS).split(), None, None)
    if excerpt.is_sentence and rng.random() < 0.2:
        alone = Excerpt([], [BOUNDARY], [])
        alone.add(sound, "." + BOUNDARY, Label(False, "."))
        return alone
    chosen = rng.choice(starts) if starts else None
    new = Excerpt([], excerpt.gaps[:1], [])
    for i, (form, gap, label) in enumerate(excerpt.rows()):
        if i == chosen:
            goes_on = form.lower() in ("yes", "yeah", "right", "okay", "and", "so", "that's")
            new.add(sound, ", " if goes_on else ". ", Label(False, "," if goes_on else "."))
            form = form.lower() if goes_on else form
        new.add([form], gap, label)
    return new


def quote_speech(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Put a short first sentence in quotes, and say who said it."""
    forms, gaps, labels = excerpt
    last = next((i for i, label in enumerate(labels) if label.is_stop), _MAX_QUOTED)
    if last >= _MAX_QUOTED or gaps[0] != BOUNDARY or gaps[last + 1].strip() not in (".", "?", "!"):
        return excerpt
    mark, space = gaps[last + 1][0], gaps[last + 1][1:]
    opener, closer = rng.choice([('"', '"'), ('"', '"'), ("“", "”")])
    speaker, verb = rng.choice(_SPEAKERS).split(), rng.choice(_ASKING if mark == "?" else _SAYING)
    is_inverted = len(speaker) > 1 and rng.random() < 0.5
    new = Excerpt(forms[:last], [BOUNDARY + opener, *gaps[1 : last + 1]], labels[:last])
    new.add([forms[last]], f"{mark.replace('.', ',')}{closer} ", Label(False, ","))
    new.add([verb, *speaker] if is_inverted else [*speaker, verb], "." + space, Label(False, "."))
    for form, gap, label in excerpt.rows()[last + 1 :]:
        new.add([form], gap, label)
    return new


def shorten_words(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Shorten words as a writer of notes does: "approx. two"."""
    new = Excerpt([], excerpt.gaps[:1], [])
    for form, gap, label in excerpt.rows():
        if form in SHORTENINGS and gap in (" ", ", "):
            new.add([SHORTENINGS[form]], "." + gap, Label(True, label.mark))
        elif form in SHORTENINGS and gap[0] == "." and read_gap(gap).breaks_line:
            new.add([SHORTENINGS[form]], gap, label)
        else:
            new.add([form], gap, label)
    return new
