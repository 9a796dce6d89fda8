"""Add to a clean English excerpt what a speaker says and a writer leaves out."""

import re
from random import Random

from spacy.lang.en.stop_words import STOP_WORDS

from ..rewriting.cardinals import SMALL
from ..text.gaps import read_gap
from ..text.marks import NO_MARK, Label
from ..text.written import COMMANDS, Written
from .excerpts import Excerpt, starts_sentence
from .spoken import Said, labelled
from .written import MEANT_TWICE

_COMMA = Label(False, ",")
_FILLERS = ("um", "uh", "er", "er", "erm", "uh uh", "um uh", "er er")


def dictate(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Say the marks aloud. Speakers differ in which of them they say."""
    rates = dict.fromkeys(COMMANDS, 0.95) | {",": rng.choice([1, 1, 0.5]), "-": 0.15}
    if rng.random() < 0.2:  # this one leaves most stops to the program
        rates["."] = 0.3
    lines = rng.choice([0, 0.4, 0.9])
    if rng.random() < 0.25:  # and this one all marks, but lays out a letter or a list
        rates, lines = dict.fromkeys(COMMANDS, 0.0), 2.0
    # The first name of each sign is the usual one.
    names = {sign: rng.choice([own[0], *own]) for sign, own in COMMANDS.items()}
    new = Excerpt([], excerpt.gaps[:1], [])
    if excerpt.gaps[0].endswith(('"', "“")):
        new.add(labelled(names["“"].split(), Written.COMMAND, Written.COMMAND), " ", NO_MARK)
    for i, (form, gap, label) in enumerate(excerpt.rows()):
        signs = re.sub(r'(?<=\s)"', "“", read_gap(gap).plain[label.dot :]).replace('"', "”")
        signs = signs.replace(" - ", "—")
        said = [names[sign] for sign in signs if sign in rates and sign != "\n"]
        if said and rng.random() >= rates[next(sign for sign in signs if sign in rates)]:
            said = []
        if rng.random() < lines * _ends_line(excerpt, i):
            said.append(names[rng.choice(["\n", "\n", "\n\n"] if label.is_stop else ["\n"])])
        words = labelled(" ".join(said).split(), Written.COMMAND, Written.COMMAND)
        new.add([form, *words], " " if words and gap == "-" else gap, label)
    return new


def _ends_line(excerpt: Excerpt, i: int) -> float:
    """Say how likely a line is to end after a word."""
    forms, gaps, labels = excerpt
    if i + 1 == len(forms):
        return 0.1 if labels[i].is_stop else 0.0
    if "\n" in gaps[i + 1]:
        return 1.0
    if labels[i].is_stop:
        return 0.3
    if not labels[i].mark:
        return 0.0
    is_short = any(starts_sentence(gap) or "," in gap for gap in gaps[max(i - 2, 0) : i + 1])
    return 0.2 if is_short or i < 3 else 0.02  # a greeting, a sign-off or an item


def stutter(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Say up to three words twice, in one place or two."""
    forms, gaps, labels = excerpt
    size = rng.choice([1, 1, 1, 1, 2, 2, 3])
    weights = [_stutter_weight(excerpt, i, size) for i in range(len(forms))]
    if not any(weights):
        return excerpt
    chosen = rng.choices(range(len(forms)), weights, k=1 if size > 1 else rng.choice([1, 1, 2]))
    new = Excerpt([], gaps[:1], [])
    for i, form in enumerate(forms):
        if i in chosen:
            for _ in range(rng.choice([1, 1, 1, 1, 1, 2])):
                said = [form, *forms[i + 1 : i + size]]
                new.add(labelled(said, Written.STUTTER, Written.STUTTER), ", ", _COMMA)
                if rng.random() < 0.12:
                    new.add(labelled([rng.choice(["um", "uh"])], Written.FILLER), ", ", _COMMA)
                form = form if form.partition("'")[0] == "I" else form.lower()
            (form,) = labelled([form], Written.WORD)
        new.add([form], gaps[i + 1], labels[i])
    return new


def _stutter_weight(excerpt: Excerpt, i: int, size: int) -> float:
    """Say how likely a speaker is to repeat the words: short ones, and at a clause's start."""
    forms, gaps, _ = excerpt
    said, word = forms[i : i + size], forms[i].lower()
    is_plain = set(gaps[i + 1 : i + size + 1]) == {" "} and i + size < len(forms)
    if not is_plain or not gaps[i][-1:].isspace() or word in MEANT_TWICE:
        return 0.0
    if any(isinstance(form, Said) or form.lower() in SMALL for form in said):
        return 0.0
    if word in ("".join(forms[i - 1 : i]).lower(), forms[i + 1].lower()):
        return 0.0
    opens = starts_sentence(gaps[i]) or "," in gaps[i]
    if word == "so":  # inside a clause it is said twice for stress
        return 8.0 if opens else 0.0
    if re.split("['’]", word)[0] in STOP_WORDS:
        return 3.0 if opens else 1.0
    return 0.25 if forms[i].islower() else 0.0


def hesitate(excerpt: Excerpt, rng: Random) -> Excerpt:
    """Put a sound such as "er" before a word."""
    chosen = rng.randrange(len(excerpt.forms))
    new = Excerpt([], excerpt.gaps[:1], [])
    for i, (form, gap, label) in enumerate(excerpt.rows()):
        if i == chosen and excerpt.gaps[i][-1:].isspace():
            new.add(
                labelled(rng.choice(_FILLERS).split(), Written.FILLER, Written.FILLER), ", ", _COMMA
            )
        new.add([form], gap, label)
    return new
