"""Make written text more like what a recogniser hears. The result is still clean text."""

from random import Random

from ..text.case import CaseMap
from ..text.gaps import read_gap
from ..text.marks import NO_MARK, Label
from ..text.written import Written
from .excerpts import Excerpt, starts_sentence
from .spoken import labelled, say

_SIGNS = {"-": Written.DASH, "–": Written.DASH, "/": Written.SLASH}
_SLIP_RATE = 0.12
# Speakers repeat short words, and most often where a clause starts.
_REPEAT_LENGTH = 5
_REPEAT_RATE = 0.06
_REPEAT_RATE_AT_START = 0.25


def spell_out(excerpt: Excerpt, lang: str, rng: Random, *, hyphens: bool = False) -> Excerpt:
    """Put numbers in words. Each one's mark goes to its last word.

    hyphens: Whether "5-year" keeps its hyphen, which a recogniser would not write.
    """
    forms, gaps, _ = excerpt
    said = [say(forms, gaps, i, lang, rng) for i in range(len(forms))]
    new = Excerpt([], [gaps[0].removesuffix("+")], [])
    for i, (form, gap, label) in enumerate(excerpt.rows()):
        words, following = said[i], "".join(forms[i + 1 : i + 2])
        if words != [form]:
            if starts_sentence(gaps[i]):
                words[:1] = labelled([words[0].capitalize()], getattr(words[0], "label", None))
            if gap in _SIGNS and form.isdecimal() and following.isdecimal() and lang == "en":
                if link := _link(form, gap, "".join(forms[i + 2 : i + 3]), rng):
                    words.append(link)
                else:
                    said[i + 1][:1] = labelled(said[i + 1][:1], _SIGNS[gap])
                gap = " "
            elif gap == "-" and not (hyphens and following.isalpha()):
                gap = " "
        new.add(words, gap, label)
    return new


def _link(first: str, sign: str, following: str, rng: Random) -> str:
    """Return the word, if any, that is said for the sign between two numbers."""
    if sign == "/":
        return "over" if 90 <= int(first) < 250 else ""
    is_range = following.endswith("s") or (len(first) == 4 and int(first) > 1500)
    return "to" if is_range or (len(first) < 3 and rng.random() < 0.3) else ""


def mishear(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Swap, drop and add words, as a recogniser does. Names and marks stay."""
    rows = excerpt.rows()
    plain = [form for form, gap, _ in rows if gap == " " and form.islower()]
    heard = rows[:1]
    for form, gap, label in rows[1:]:
        roll = rng.random() / _SLIP_RATE
        if roll >= 1 or not plain or label.dot or not form.islower():
            heard.append((form, gap, label))
        elif roll < 0.2:
            heard += [(rng.choice(plain), " ", NO_MARK), (form, gap, label)]
        elif roll < 0.7 or gap != " ":
            heard.append((rng.choice(plain), gap, label))
    forms, gaps, labels = map(list, zip(*heard, strict=True))
    return Excerpt(forms, [excerpt.gaps[0], *gaps], labels)


def repeat_words(excerpt: Excerpt, case: CaseMap, rng: Random) -> Excerpt:
    """Say a word or two again after a comma, as a speaker who hesitates does."""
    forms, gaps, labels = excerpt
    common = {form for form in forms if form.islower() and len(form) <= _REPEAT_LENGTH}
    new = Excerpt([], gaps[:1], [])
    for i, form in enumerate(forms):
        before, is_first = read_gap(gaps[i]), starts_sentence(gaps[i])
        end = i + rng.choice([1, 1, 2])
        said = forms[i:end]
        # Only a word that is also seen in lowercase is known to owe its capital to its place.
        again = [case.lower(form) if is_first else form, *said[1:]]
        rate = _REPEAT_RATE_AT_START if is_first or before.has_mark else _REPEAT_RATE
        is_plain = set(gaps[i + 1 : end + 1]) == {" "} and end < len(forms) and not before.glued
        if is_plain and common.issuperset(again) and rng.random() < rate:
            new.add(said, ", ", Label(False, ","))
            form = again[0]
        new.add([form], gaps[i + 1], labels[i])
    return new
