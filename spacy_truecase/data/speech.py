"""Make written text more like what a recogniser hears. The result is still clean text."""

from random import Random

from ..text.case import CaseMap
from ..text.gaps import read_gap
from ..text.marks import NO_MARK, Label
from .excerpts import Excerpt, starts_sentence
from .spoken import say

_SLIP_RATE = 0.12
# Speakers repeat short words, and most often where a clause starts.
_REPEAT_LENGTH = 5
_REPEAT_RATE = 0.06
_REPEAT_RATE_AT_START = 0.25


def spell_out(excerpt: Excerpt, lang: str, rng: Random, *, hyphens: bool = False) -> Excerpt:
    """Put numbers in words. Each one's mark goes to its last word.

    hyphens: Whether "5-year" keeps its hyphen, which a recogniser would not write.
    """
    forms, gaps, labels = excerpt
    said = [say(forms, gaps, i, lang, rng) for i in range(len(forms))]
    new = Excerpt([], [gaps[0].removesuffix("+")], [])
    for i, (form, words, gap, label) in enumerate(zip(forms, said, gaps[1:], labels, strict=True)):
        if words != [form]:
            if starts_sentence(gaps[i]):
                words = [words[0].capitalize(), *words[1:]]
            joins_word = hyphens and "".join(forms[i + 1 : i + 2]).isalpha()
            gap = " " if gap == "-" and not joins_word else gap
        new.add(words, gap, label)
    return new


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
