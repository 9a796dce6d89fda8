"""Write a multilingual model's marks as the text's own language does."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..text.gaps import read_gap
from ..text.inventory import OPENERS
from ..text.languages import INVERTING_LANGUAGES, MARK_SPELLINGS, MULTILINGUAL, SURE_ABBREVIATIONS
from ..text.marks import Label, MarkScheme
from .predictions import Prediction
from .prepare import PreparedText

_DOT = Label(dot=True, mark="")


def follow_abbreviations(
    text: PreparedText, prediction: Prediction, scheme: MarkScheme
) -> Prediction:
    """Give "Sra." and "z. B." their dots and case. Many are too rare for a model to learn."""
    if _DOT not in scheme.labels:
        return prediction
    forms, marks, probs = (
        list(prediction.forms),
        prediction.marks.copy(),
        prediction.mark_probs.copy(),
    )
    dot, gaps = scheme.labels.index(_DOT), text.positions.gaps
    for abbreviation in SURE_ABBREVIATIONS.get(text.case.lang, ()):
        parts = abbreviation.replace(".", "").split()
        words = list(map(str.lower, parts))
        for start in (i for i, word in enumerate(text.words) if word == words[0]):
            end = start + len(words)
            goes_on = end < len(forms) and all(gap in (" ", ". ") for gap in gaps[start:end])
            if goes_on and text.words[start:end] == words:
                forms[start:end], marks[start:end] = parts, dot
                probs[start:end] = np.eye(len(scheme.labels))[dot]
    return prediction._replace(forms=forms, marks=marks, mark_probs=probs)


def pair_marks(
    text: PreparedText,
    added: Sequence[str],
    leading: Sequence[str],
    opens: NDArray[np.bool_],
    allowed: Collection[str],
) -> tuple[list[str], list[str]]:
    """Return the marks to add before and after each word, with ¿ and ¡ only in whole pairs.

    `added` and `leading` are what the model would put after and before each. Each of the two goes
    with its closing mark, if that is among the `allowed` ones.
    """
    before, after, size = [""] * len(added), list(added), len(added)
    inverts = text.case.lang in INVERTING_LANGUAGES
    if not inverts and text.case.lang != MULTILINGUAL:
        return before, after
    gaps = [read_gap(gap) for gap in text.edits.gaps()]
    # A quoted question may end inside a sentence.
    ends = [i for i in range(1, size) if opens[i] or OPENERS.keys() & set(gaps[i].plain)]
    for start, end in pairwise([0, *ends, size]):
        words = [i for i in range(start, end) if i == 0 or not gaps[i].glued]
        typed = "".join(gap.plain for gap in gaps[start:end])
        is_cut = end == size and text.context.cut_end  # its end is still to come
        for closer, opener in ((mark, OPENERS[mark]) for mark in allowed if mark in OPENERS):
            wanted = [i for i in words if leading[i] == opener]
            is_closed = closer in gaps[end].plain + after[end - 1]
            if opener in typed:
                after[end - 1] = closer if after[end - 1] == "." else after[end - 1]
            elif wanted and (is_closed or (is_cut and closer == "?")):
                before[wanted[0]] += opener
            elif words and is_closed and inverts:
                before[words[0]] += opener
    return before, after


def respell_marks(added: Sequence[str], opens: NDArray[np.bool_], lang: str) -> list[str]:
    """Return the marks in the language's spelling. An abbreviation's dot stays a dot."""
    spellings = MARK_SPELLINGS.get(lang, {})
    return [
        own if own == "." and not ends else own[:-1] + spellings.get(own[-1:], own[-1:])
        for own, ends in zip(added, [*opens[1:], True], strict=True)
    ]
