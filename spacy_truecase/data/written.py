"""Find the right `written` label of each word of a clean English excerpt.

A word that was spelt out or put in knows its own. The others are as their writer left them.
"""

from spacy.lang.en.stop_words import STOP_WORDS

from ..rewriting.cardinals import ORDINALS, SCALES, SMALL, TENS
from ..text.gaps import read_gap
from ..text.written import Written
from .excerpts import Excerpt, starts_sentence
from .spoken import Said

Answers = list[Written | None]  # with None, every label is right

# Speakers say these twice for stress, or because grammar has it so.
MEANT_TWICE = frozenset(
    "very really no many much more never please well again now there too quite had do her".split()
)
_HESITATIONS = ("um", "uh", "er", "erm", "Um", "Uh", "Er", "Erm")
_AFTER_COUNT = ("percent", "per", "dollar", "dollars", "o'clock", "pm", "p.m", "a.m", "to", "or")
_NEVER_TWICE = ("i", "we", "the", "and", "but", "they", "he", "she", "it's", "if", "my", "our")


def read_written(excerpt: Excerpt) -> Answers:
    forms = excerpt.forms
    answers = [form.label if isinstance(form, Said) else Written.WORD for form in forms]
    # The words that the writer typed, with nothing in the place of the others and after the last.
    words = ["" if isinstance(form, Said) else form.lower() for form in forms] + ["", ""]
    _read_numbers(words, excerpt, answers)
    _read_fillers(words, excerpt, answers)
    _read_repeats(words, excerpt, answers)
    return answers


def _read_numbers(words: list[str], excerpt: Excerpt, answers: Answers) -> None:
    """Learn nothing from a number that is in digits or was left in words, but for a small one."""
    start = 0
    while start < len(answers):
        end = start + 1
        word = words[start]
        if word in SMALL or word in SCALES or (word == "a" and words[end] in SCALES):
            while end < len(answers) and _goes_on(words, excerpt.gaps, end):
                end += 1
        is_count = word in SMALL and "".join(excerpt.forms[end : end + 1]) in _AFTER_COUNT
        is_large = SMALL.get(ORDINALS.get(word, word), 0) >= 10
        if end > start + 1 or is_count or is_large or any(map(str.isdigit, word)):
            answers[start:end] = [None] * (end - start)
        start = end


def _goes_on(words: list[str], gaps: list[str], i: int) -> bool:
    word, before = words[i], words[i - 1]
    is_before_number = gaps[i + 1] == " " and words[i + 1] in (*SMALL, "oh")
    if gaps[i] not in (" ", "-"):
        return False
    if word in ORDINALS:
        return before in TENS or before in SCALES
    if word == "and":
        return before in SCALES and is_before_number
    return word in SMALL or word in SCALES or (word in ("point", "oh") and is_before_number)


def _read_fillers(words: list[str], excerpt: Excerpt, answers: Answers) -> None:
    forms, gaps, _ = excerpt
    for i, form in enumerate(forms):
        opens = starts_sentence(gaps[i])
        if words[i] and form in _HESITATIONS:
            is_part = "-" in (gaps[i], gaps[i + 1]) or words[i + 1] in ("huh", "hum", "oh")
            if not is_part and (form.islower() or opens):
                answers[i] = Written.FILLER
        elif words[i : i + 2] == ["you", "know"] and (opens or read_gap(gaps[i]).has_mark):
            if gaps[i + 2].startswith(","):
                answers[i : i + 2] = [Written.FILLER] * 2
            elif gaps[i + 2].lstrip().startswith(("-", "—", "…", "..")):
                answers[i : i + 2] = [None] * 2


def _read_repeats(words: list[str], excerpt: Excerpt, answers: Answers) -> None:
    """Take a repeat as meant, unless its words or its marks show a speaker's slip."""
    is_verbatim = any(word in ("um", "uh") for word in words)
    spoken = [i for i, answer in enumerate(answers) if answer != Written.FILLER]
    for size in (1, 2, 3):
        for n in range(len(spoken) - 2 * size + 1):
            first, second = spoken[n : n + size], spoken[n + size : n + 2 * size]
            said = [words[i] for i in first]
            if said != [words[i] for i in second] or not all(said):
                continue
            if (gap := excerpt.gaps[second[0]]) == "-":  # win-win
                continue
            is_common = said[0].partition("'")[0] in STOP_WORDS and said[0] not in MEANT_TWICE
            is_cut_off = any(sign in read_gap(gap).plain for sign in "-—…")
            is_odd = said[0] in _NEVER_TWICE and gap in (" ", ", ") and size == 1
            for i in first:
                if is_verbatim and is_common and gap == ", " and answers[i] == Written.WORD:
                    answers[i] = Written.STUTTER
                elif (is_cut_off or is_odd or is_verbatim) and answers[i] == Written.WORD:
                    answers[i] = None
