"""With `repunctuate`, the model reads no typed comma or stop, and each is a vote for itself."""

import re
from collections.abc import Iterator

import numpy as np

from ..text.case import TITLE
from ..text.gaps import read_gap
from ..text.inventory import LATIN, PLAIN_MARKS
from ..text.scripts import is_unspaced
from .state import MARKED, SCORED, Stages, State, Text

# Log-odds, which were chosen on development calls and edited text.
_OWN_MARK = 2.0
_ANY_MARK = 1.0  # for the other marks, where there is one
_NO_MARK = 1.0  # where there is none, if the text has about as many as the model would give it
_PLAIN = re.compile(rf"(?P<mark>[ \u00a0\u202f]?[{PLAIN_MARKS};])(?:</\w+>)*+(?:\s|$)")
_UNSPACED = re.compile(r"(?P<mark>[，。？！、])")


def apply(text: Text, state: State) -> Stages:
    if not text.options.repunctuate:
        return
    marks, labels = dict(_find_marks(text, state)), text.scheme.labels
    released = {}
    for i, (start, end) in marks.items():
        state.removable[i] = start, end
        state.gaps[i + 1] = text.gaps[i + 1][end - start :]
        if i + 1 == len(text.words):
            continue
        state.gaps[i + 1] = state.gaps[i + 1] or " "
        has_capital = not state.fixed[i + 1] and text.case.shape(state.forms[i + 1]) == TITLE
        if has_capital and _kind(text, start, end) != ",":
            released[i + 1], state.forms[i + 1] = state.forms[i + 1], text.words[i + 1]
    yield SCORED
    kinds = np.array([LATIN.get(label.mark, "") for label in labels])
    typed = np.full(len(text.words), "")
    typed[list(marks)] = [_kind(text, *span).replace("!", ".") for span in marks.values()]
    has_mark = (typed != "")[:, None]
    own = np.where(kinds == typed[:, None], _OWN_MARK, _ANY_MARK)
    state.vote_marks(has_mark * (kinds != "") * own)
    # A recogniser that seldom writes a kind of mark says little by leaving one out.
    for is_kind, count in (
        (kinds == ",", (typed == ",").sum()),
        (np.isin(kinds, [".", "?"]), np.isin(typed, [".", "?"]).sum()),
    ):
        share = min(count / max(text.mark_probs[:, is_kind].sum(), 1e-6), 1)
        state.vote_marks(~has_mark * is_kind * -_NO_MARK * share**2)
    yield MARKED
    for i, form in released.items():  # a capital that only followed a stop goes with it
        if text.opens[i] or state.form(i) != text.words[i] or not text.options.case:
            state.forms[i] = form
        else:
            state.propose(i, text.words[i])


def _find_marks(text: Text, state: State) -> Iterator[tuple[int, tuple[int, int]]]:
    """Yield each word whose gap holds only one mark that the model could write, and its offsets."""
    edits, known = text.edits, {LATIN.get(mark, mark) for mark in text.scheme.marks} | {"!"}
    ends = [*edits.starts.tolist()[1:], len(edits.source)]
    known -= {"?", "!"} if "¿" in edits.source or "¡" in edits.source else set()  # half of a pair
    for i, gap in enumerate(text.gaps[1:]):
        if gap == " " or i in state.no_mark_after or edits.after[i]:
            continue
        start, following = int(edits.ends[i]), "".join(text.words[i + 1 : i + 2])
        match = _PLAIN.match(edits.source, start)
        if is_unspaced(text.words[i], following):
            match = match or _UNSPACED.fullmatch(edits.source, start, ends[i])
        if text.words[i][-1].isdigit() and following[:1].isdigit():  # "1, 200" is not "1 200"
            continue
        if not match or match.start() < text.context.given or "…" in read_gap(gap).plain:
            continue
        kind = _kind(text, *match.span("mark"))
        if kind in known and not (match["mark"] == "." and _takes_dot(text, i)):
            yield i, match.span("mark")


def _takes_dot(text: Text, i: int) -> bool:
    return text.scheme.takes_dot(text.words[i]) and text.words[i] != text.language.capital_pronoun


def _kind(text: Text, start: int, end: int) -> str:
    mark = text.edits.source[start:end].strip()
    return "?" if mark == ";" and text.case.lang == "el" else LATIN[mark]
