"""Choose the mark after each word, once. Whatever has a say in it adds log-odds first.

probabilities = model + the rules' log-odds
choice        = probabilities + biases, among the labels that fit the text
"""

from dataclasses import replace
from functools import lru_cache
from operator import add
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..models.contract import RestorerModel
from ..rules.state import State, Text
from ..text.arrays import Floats
from ..text.caching import Memo
from ..text.edits import MODEL, Edits, Replacement
from ..text.gaps import Gap, read_gap
from ..text.inventory import LATIN, STOPS
from ..text.marks import Label, MarkScheme
from ..text.passages import Passage
from ..text.predictions import Prediction

_SHORT, _LONG = 20, 40  # words. Between the two, a paragraph goes from a short text to a long one.
_TINY = 1e-30


class _Place(NamedTuple):
    """What can happen in one kind of gap."""

    additions: list[str]  # what each label would add
    fits: list[bool]
    opens: bool | None  # whether a sentence starts after it; None leaves that to the label


class Marks(NamedTuple):
    """The choice for each word."""

    added: list[str]
    added_probs: Floats
    causes: list[str]
    opens: NDArray[np.bool_]  # whether a sentence starts with it
    open_probs: Floats


def choose_marks(text: Text, state: State, passages: list[Passage], model: RestorerModel) -> Marks:
    """Choose among the labels that the user allows.

    If the options allow no marks, they still say which of the text's own stops end a sentence.
    """
    scheme, edits = text.scheme, text.edits
    is_stop = np.array([label.is_stop for label in scheme.labels])
    places, kinds = _find_places(text, state, [gap for p in passages for gap in p.gaps[1:]])
    fits = np.array([place.fits for place in places])[kinds]
    bias = state.bias + _model_bias(text, state, passages, model)

    def choose(log_odds: Floats) -> tuple[Floats, NDArray[Any]]:
        probs = text.mark_probs * np.exp(log_odds) * fits
        probs /= probs.sum(axis=1, keepdims=True)
        if model.chooses_by_word or scheme is not model.scheme:
            return probs, likeliest(probs * np.exp(bias), is_stop)
        scores = text.prediction.path_scores + log_odds + state.bias
        return probs, np.where(fits, scores, -np.inf).argmax(axis=1)

    probs, best = choose(sum(state.votes.values(), np.zeros(1)))
    causes = [MODEL] * len(best)
    unaided = choose(np.zeros(1))[1] if state.votes else best
    for i in np.flatnonzero(best != unaided).tolist():
        gains = {rule: own[i, best[i]] - own[i, unaided[i]] for rule, own in state.votes.items()}
        causes[i] = max(gains, key=gains.__getitem__)

    additions = np.array([place.additions for place in places])[kinds]
    added = additions[np.arange(len(best)), best]
    settled = np.array([np.nan if p.opens is None else p.opens for p in places], float)[kinds]
    settled[list(state.ends)] = np.array(list(state.ends.values()), float)
    is_open = np.isnan(settled)
    ends = np.where(is_open, is_stop[best], settled) == 1
    end_probs = np.where(is_open, (probs * is_stop).sum(axis=1), settled)
    added_probs = (probs * (additions == added[:, None])).sum(axis=1).clip(0, 1).astype("float32")
    least = text.options.min_prob
    for i in np.flatnonzero(added_probs < np.float64(least)).tolist() if least else ():
        if typed := state.removable.pop(i, None):  # what was typed stays
            ends[i] = read_gap(edits.source[slice(*typed)]).has_stop
        elif added[i] and is_open[i]:  # a stop that is refused takes its capital with it
            ends[i] = False
        added[i] = ""
    return Marks(
        added=added.tolist(),
        added_probs=added_probs,
        causes=causes,
        opens=np.append(True, ends[:-1]) | (edits.opens & edits.punctuated),
        open_probs=np.append(1, end_probs[:-1]).clip(0, 1),
    )


def with_marks(text: Text, state: State, marks: Marks) -> Edits:
    """Return the text's edits with their sentences, and with the marks as the rules spell them."""
    edits = text.edits
    replaced, after = [*edits.replaced, *state.replaced], list(state.after)
    probs, causes = marks.added_probs, marks.causes
    for i, own in state.own_marks.items():
        probs[i], causes[i] = own.prob, own.rule
    if not text.options.punct:
        return replace(edits, opens=marks.opens, replaced=sorted(replaced))
    for i, (start, end) in state.removable.items():
        typed, chosen = (LATIN.get(mark[-1:], "") for mark in (edits.source[start:end], after[i]))
        if typed == chosen or (typed == "!" and chosen and chosen in STOPS):
            after[i] = ""
        else:
            replaced.append(Replacement(start, end, "", "mark", "repunctuate", float(probs[i])))
    tails = edits.tails.copy()
    inside = [i for i in state.marks_inside if state.after[i]]
    tails[inside] = edits.ends[inside]
    is_new = (np.array(edits.after) == "") | (np.array(state.after) != "")
    if edits.mark_causes:  # of an earlier component
        causes = np.where(is_new, causes, edits.mark_causes).tolist()
    return replace(
        edits,
        opens=marks.opens,
        before=list(map(add, edits.before, state.before)),
        after=list(map(add, edits.after, after)),
        tails=tails,
        replaced=sorted(replaced),
        punctuated=True,
        mark_probs=np.where(is_new, probs, edits.mark_probs).astype("float32"),
        mark_causes=causes,
    )


def allowed_probs(prediction: Prediction, model: RestorerModel, scheme: MarkScheme) -> Floats:
    """Give the probability of each mark that the user did not ask for to its nearest."""
    probs = prediction.mark_probs
    if scheme is not model.scheme:
        probs = np.einsum("wi,ij->wj", probs, _nearest_labels(model.scheme, scheme))
    return np.maximum(probs, _TINY, dtype=float)


def likeliest(weights: Floats, is_stop: Floats) -> Floats:
    """Return each word's label. The stops count together, as a sentence ends or it does not."""
    stops = weights * is_stop
    others = weights - stops
    ends = stops.sum(axis=1) > others.max(axis=1)
    return np.where(ends, stops.argmax(axis=1), others.argmax(axis=1))


@lru_cache(maxsize=16)
def _nearest_labels(known: MarkScheme, allowed: MarkScheme) -> Floats:
    return np.eye(len(allowed.labels), dtype="float32")[allowed.nearest_indices(known)]


def _model_bias(text: Text, state: State, passages: list[Passage], model: RestorerModel) -> Floats:
    """Return the model's bias for each word and label.

    The bias was tuned on long texts, so a model may state a smaller one for short paragraphs.
    """
    scheme, dot = text.scheme, model.bias.get("abbreviation", 0.0)
    usual = [model.bias.get(label.mark, 0.0) + dot * label.dot for label in scheme.labels]
    bias = np.full((len(text.words), len(usual)), usual)
    if model.short_discount:
        lengths = [len(passage.words) for passage in passages]
        sizes = np.repeat([_LONG if text.context.cut_start else lengths[0], *lengths[1:]], lengths)
        shortness = ((_LONG - sizes) / (_LONG - _SHORT)).clip(0, 1)
        discount = [model.short_discount.get(label.mark, 0.0) for label in scheme.labels]
        bias -= np.outer(shortness, discount)
    bias[state.unbiased] = 0
    return bias


def _find_places(text: Text, state: State, gaps: list[str]) -> tuple[list[_Place], NDArray[Any]]:
    """Return the kinds of gap that the text has, and the kind of the one after each word."""
    scheme = text.scheme
    numbers: dict[tuple[str, bool, bool], int] = {}
    blocked = state.no_mark_after if text.options.punct else range(len(gaps))
    kinds = [
        numbers.setdefault((gap, scheme.takes_dot(word), i in blocked), len(numbers))
        for i, (word, gap) in enumerate(zip(text.words, gaps, strict=True))
    ]
    return [_known_places(scheme, *facts)[gap] for gap, *facts in numbers], np.array(kinds)


@lru_cache(maxsize=32)
def _known_places(scheme: MarkScheme, *facts: bool) -> Memo[_Place]:
    return Memo(lambda gap: _describe(read_gap(gap), scheme, *facts))


def _describe(gap: Gap, scheme: MarkScheme, takes_dot: bool, is_blocked: bool) -> _Place:
    additions = [
        None if is_blocked else _addition(label, gap, takes_dot) for label in scheme.labels
    ]
    has_room = any(additions)
    opens: bool | None = False
    if gap.breaks_paragraph or gap.is_sure_stop(takes_dot):
        opens = True
    elif gap.plain.rstrip(" ").endswith(","):  # as after "etc.,"
        opens = False
    elif not gap.glued and (gap.has_stop or gap.breaks_line or has_room):
        opens = None
    fits = [addition is not None or not has_room for addition in additions]
    return _Place([addition or "" for addition in additions], fits, opens)


def _addition(label: Label, gap: Gap, takes_dot: bool) -> str | None:
    """Return what a label would add to the gap, or None if it does not fit there."""
    if gap.glued or (gap.breaks_paragraph and not label.is_stop):
        return None
    if takes_dot and gap.plain.startswith(".") and not read_gap(gap.plain[1:]).has_mark:
        return label.mark if label.dot else "" if label.mark == "." else None
    if gap.has_mark or (label.mark and label.mark in gap.plain):
        return None
    return label.text if not label.dot or (takes_dot and not gap.tail) else None
