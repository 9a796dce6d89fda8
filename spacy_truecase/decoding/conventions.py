"""Write the chosen marks by the conventions of the text's language."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..models.contract import RestorerModel
from ..text.edits import Edits
from ..text.gaps import read_gap
from ..text.inventory import OPENERS
from ..text.languages import INVERTING_LANGUAGES, MULTILINGUAL, mark_spellings
from ..text.marks import MarkScheme
from .predictions import Prediction
from .prepare import PreparedText


def write_marks(
    text: PreparedText,
    added: list[str],
    prediction: Prediction,
    opens: NDArray[np.bool_],
    model: RestorerModel,
    scheme: MarkScheme,
) -> tuple[list[str], list[str]]:
    """Return what goes before each word, and what after. A model of one language knows its own."""
    leading = np.array(["", *model.scheme.leading])[prediction.leading].tolist()
    if model.lang != MULTILINGUAL:
        return _fit_leading(text.edits, leading, model.scheme, scheme), added
    before, after = _pair_marks(text, added, leading, opens, scheme.marks)
    spellings = mark_spellings(text.options.lang or "", text.edits.source)
    # An abbreviation's dot stays a dot.
    return before, [
        mark if mark == "." and not ends else mark[:-1] + spellings.get(mark[-1:], mark[-1:])
        for mark, ends in zip(after, [*opens[1:], True], strict=True)
    ]


def _fit_leading(
    edits: Edits, leading: list[str], known: MarkScheme, allowed: MarkScheme
) -> list[str]:
    """Keep those of the model's leading marks that the user allows and the text has room for."""
    if not allowed.leading:
        return [""] * len(leading)
    return [
        mark
        if mark in allowed.leading
        and not known.read_leading(gap)
        and (i == 0 or not read_gap(gap).glued)
        else ""
        for i, (mark, gap) in enumerate(zip(leading, edits.gaps(), strict=False))
    ]


def _pair_marks(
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
        words = [i for i in words if not text.fixed[i] or i not in text.no_mark_after]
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
