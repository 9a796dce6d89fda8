"""Believe the writer: one who types capitals and marks is right also where they leave one out.

For each of commas, stops and inner capitals, the text shows how many its writer kept, and the model
how many were lost. A change then gets the log-odds of its kind's rate of loss:

    rate = (lost - what any editor differs from the model by) / (lost + kept)

With nothing typed, that is one. A run that is plainly bare takes no part, and gets every change.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..options import FIELD_STYLES
from ..text.case import LOWER, TITLE, normalize
from ..text.gaps import read_gap
from ..text.inventory import DOUBLE_QUOTES
from .habits import LOSES_CAPITALS, Habits, read_habits
from .state import MARKED, SCORED, Stages, State, Text

_WEIGHT = 2.0  # of the rate's logarithm, since a model is too sure of text that is unlike its own
_DISAGREEMENT = 0.2  # the changes that a model proposes in edited text, for each that was typed
_PRIOR = 0.1  # how many count as lost before any is seen
_SURE = 0.9  # a capital counts as lost if the model finds it so likely
_SLIP = -3.0  # the least log-odds of a lone slip, however careful the writer
_NAME_COUNT, _NAME_RATIO = 50, 20  # for a word whose capital any writer would type
_LOST_IN_FRAGMENTS = 0.5  # an item opens with a capital only where so many sentences lost theirs


def apply(text: Text, state: State) -> Stages:
    if text.options.style in FIELD_STYLES or not _shows_anything(text, state):
        return
    habits = read_habits(text, state)
    weighs_marks = text.options.punct and not text.options.repunctuate
    if weighs_marks:
        state.read_apart += habits.bare_runs  # a model trusts the marks that it sees beside one
        state.unbiased += set(habits.finished) - set(habits.unmarked)
    yield SCORED
    if weighs_marks:
        _weigh_marks(text, state, habits)
        _weigh_hidden_capitals(text, state, habits)
    yield MARKED
    has_capital = np.array([a != b for a, b in zip(state.forms, text.words, strict=True)])
    if has_capital.any():
        _weigh_inner_capitals(text, state, habits, has_capital)
        _weigh_first_capitals(text, state, habits, has_capital)


def _shows_anything(text: Text, state: State) -> bool:
    if state.forms != text.words:
        return True
    return text.options.punct and any(read_gap(gap).has_mark for gap in set(state.gaps))


def _log_odds(lost: Any, kept: float) -> Any:
    excess = np.maximum(lost - _DISAGREEMENT * kept, 0)
    return _WEIGHT * np.log((excess + _PRIOR) / (lost + kept + _PRIOR))


def _weigh_marks(text: Text, state: State, habits: Habits) -> None:
    gaps = [read_gap(gap) for gap in state.gaps[1:]]
    is_believed = np.array([not gap.glued for gap in gaps[:-1]] + [False])
    is_believed[[*habits.unmarked, *state.no_mark_after, *(i - 1 for i in state.breaks)]] = False
    has_stop, has_mark = np.array([(gap.has_stop, gap.has_mark) for gap in gaps]).T
    has_comma = has_mark & ~has_stop
    is_believed[text.edits.ends.searchsorted(text.context.loose, "right") - 1] = False
    is_empty = is_believed & ~has_mark
    labels = text.scheme.labels
    for typed, is_kind in (
        (has_stop, [label.is_stop for label in labels]),
        (has_comma, [bool(label.mark) and not label.is_stop for label in labels]),
    ):
        probs = text.mark_probs[:, is_kind].sum(axis=1) * is_empty
        lost = probs * (probs > 0.5)
        # A keyboard or a recogniser ends any message with a stop, so that one shows nothing.
        odds = _log_odds(lost.sum() - lost, typed[habits.first : -1].sum()) * is_empty
        state.vote_marks(np.outer(odds, is_kind))
    if habits.finished:  # "Mr Lee" is a style
        dots = [label.dot for label in labels]
        state.vote_marks(np.outer(_log_odds(0, has_stop[habits.first :].sum()) * is_empty, dots))
    if not habits.omits_stops:
        state.no_mark_after.update(set(habits.open_ends) - set(habits.unmarked))


def _weigh_hidden_capitals(text: Text, state: State, habits: Habits) -> None:
    """After a stop every word has a capital, and elsewhere only a name has."""
    size = len(text.words)
    inside = (i for run in habits.bare_runs for i in range(run.start + 1, min(run.stop + 1, size)))
    if hidden := [i for i in inside if text.words[i] != state.forms[i] == text.typed[i]]:
        as_name = 1 - text.prediction.shape_probs[hidden, LOWER].clip(0, 0.995)
        state.favour_stops(np.array(hidden) - 1, -np.log(as_name))


def _weigh_inner_capitals(
    text: Text, state: State, habits: Habits, has_capital: NDArray[np.bool_]
) -> None:
    """A phone gives a capital after any dot, and to "I". Those show nothing of its owner."""
    is_inner = np.array([gap == " " or not read_gap(gap).has_stop for gap in text.gaps[:-1]])
    is_inner &= ~text.opens & ~np.array(state.fixed)
    typed = np.flatnonzero(has_capital & is_inner).tolist()
    stems = (normalize(text.words[i]).partition("'")[0] for i in typed if i >= habits.first)
    kept = sum(word != text.language.capital_pronoun for word in stems)
    is_believed = ~has_capital & ~text.opens
    is_believed[habits.uncased] = False
    is_believed[[i for run in habits.bare_runs for i in run]] = False
    if not kept:
        return
    wanted = {
        i: 0.999 if i in state.proposed else 1 - float(text.prediction.shape_probs[i, LOWER])
        for i in np.flatnonzero(is_believed).tolist()
        if not state.fixed[i] and state.form(i) != text.words[i]
    }
    # A word that is always in lower case may be meant so, and counts once.
    lost = {text.words[i] for i, prob in wanted.items() if prob > _SURE}
    for i, prob in wanted.items():
        odds = _log_odds(len(lost) - (text.words[i] in lost), kept)
        prob = min(prob, 0.6) if any(map(str.isdigit, text.words[i])) else prob  # as in riscv64
        counts = text.model.case_counts(text.words[i])
        if counts[TITLE] > _NAME_COUNT + _NAME_RATIO * counts[LOWER]:  # nobody means it so
            odds = max(odds, _SLIP)
        if prob * np.exp(odds) < max(1 - prob, 1e-5):
            state.propose(i, text.words[i])


def _weigh_first_capitals(
    text: Text, state: State, habits: Habits, has_capital: NDArray[np.bool_]
) -> None:
    """A phone gives no capital beside a quote, so the starts there have a rate of their own."""
    bare, starts = {*habits.unmarked, *habits.uncased}, np.flatnonzero(text.opens).tolist()
    quoted = {i for i in starts if not set(text.gaps[i]).isdisjoint(DOUBLE_QUOTES)}
    beside_quotes = 1 - has_capital[list(quoted)].mean() if quoted else 0
    for i in (i for i in starts if not has_capital[i] and i not in bare):
        rate = habits.lost_capitals
        if beside_quotes > 0.5 and i in quoted:
            rate = max(rate, _LOST_IN_FRAGMENTS)
        least = _LOST_IN_FRAGMENTS if i in state.fragments else LOSES_CAPITALS
        state.fixed[i] |= bool(rate < least) and not (i and state.after[i - 1])
