"""Choose the mark after each word, once. Whatever has a say in it adds log-odds first.

probabilities = model + pauses and speakers + what the writer typed
choice        = probabilities + biases, among the labels that fit the text
"""

from dataclasses import replace
from functools import lru_cache
from operator import add
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..models.contract import RestorerModel
from ..text.arrays import Floats
from ..text.caching import Memo
from ..text.case import LOWER
from ..text.edits import Edits
from ..text.gaps import Gap, read_gap
from ..text.marks import Label, MarkScheme
from .conventions import write_marks
from .pauses import pause_log_odds
from .predictions import Prediction
from .prepare import PreparedText

_SHORT, _LONG = 20, 40  # words. Between the two, a paragraph goes from a short text to a long one.
_TIGHT_STOP = 2.5  # the log-odds of a stop at a dot that has no space after it
_CERTAIN = 50.0
_TINY = 1e-30


class _Place(NamedTuple):
    """What can happen in one kind of gap."""

    additions: list[str]  # what each label would add
    fits: list[bool]
    opens: bool | None  # whether a sentence starts after it; None leaves that to the label


def choose_marks(
    text: PreparedText, prediction: Prediction, model: RestorerModel, scheme: MarkScheme
) -> tuple[Edits, Floats]:
    """Return the edits with their marks and sentences, and how likely each word is to open one.

    `scheme` holds those of the model's labels that the user allows. If the options allow no marks,
    the labels still say which of the text's own stops and line breaks end a sentence.
    """
    edits, is_stop = text.edits, np.array([label.is_stop for label in scheme.labels])
    model_probs = np.maximum(allowed_probs(prediction, model, scheme), _TINY, dtype=float)
    evidence, bias = pause_log_odds(model_probs, edits, text.context.timings, scheme, model)
    evidence += _typed_log_odds(text, prediction, scheme)
    places, kinds = _find_places(text, scheme)
    fits = np.array([place.fits for place in places])[kinds]
    probs = model_probs * np.exp(evidence) * fits
    probs /= probs.sum(axis=1, keepdims=True)
    if model.chooses_by_word or scheme is not model.scheme:
        best = likeliest(probs * np.exp(bias + _model_bias(text, model, scheme)), is_stop)
    else:
        best = np.where(fits, prediction.path_scores + evidence + bias, -np.inf).argmax(axis=1)

    additions = np.array([place.additions for place in places])[kinds]
    added = additions[np.arange(len(best)), best]
    settled = np.array([np.nan if p.opens is None else p.opens for p in places], float)[kinds]
    settled[list(text.goes_on)] = 0
    is_open = np.isnan(settled)
    ends = np.where(is_open, is_stop[best], settled) == 1
    end_probs = np.where(is_open, (probs * is_stop).sum(axis=1), settled)
    opens = np.append(True, ends[:-1]) | (edits.opens & edits.punctuated)
    if not text.options.punct:
        edits = replace(edits, opens=opens)
    else:
        before, after = write_marks(text, added.tolist(), prediction, opens, model, scheme)
        added_probs = (probs * (additions == added[:, None])).sum(axis=1).clip(0, 1)
        is_new = (np.array(edits.after) == "") | (np.array(after) != "")
        edits = replace(
            edits,
            opens=opens,
            before=list(map(add, edits.before, before)),
            after=list(map(add, edits.after, after)),
            punctuated=True,
            mark_probs=np.where(is_new, added_probs, edits.mark_probs).astype("float32"),
        )
    return edits, np.append(1, end_probs[:-1]).clip(0, 1)


def allowed_probs(prediction: Prediction, model: RestorerModel, scheme: MarkScheme) -> Floats:
    """Give the probability of each mark that the user did not ask for to its nearest."""
    if scheme is model.scheme:
        return prediction.mark_probs
    return np.einsum("wi,ij->wj", prediction.mark_probs, _nearest_labels(model.scheme, scheme))


def likeliest(weights: Floats, is_stop: Floats) -> Floats:
    """Return each word's label. The stops count together, as a sentence ends or it does not."""
    stops = weights * is_stop
    others = weights - stops
    ends = stops.sum(axis=1) > others.max(axis=1)
    return np.where(ends, stops.argmax(axis=1), others.argmax(axis=1))


@lru_cache(maxsize=16)
def _nearest_labels(known: MarkScheme, allowed: MarkScheme) -> Floats:
    return np.eye(len(allowed.labels), dtype="float32")[allowed.nearest_indices(known)]


def _model_bias(text: PreparedText, model: RestorerModel, scheme: MarkScheme) -> Floats:
    """Return the model's bias for each word and label.

    It suits long, bare text. So a short paragraph gets less of it, and a finished sentence none.
    """
    dot = model.bias.get("abbreviation", 0.0)
    usual = [model.bias.get(label.mark, 0.0) + dot * label.dot for label in scheme.labels]
    bias = np.full((len(text.words), len(usual)), usual)
    if model.short_discount:
        shortness = ((_LONG - np.array(text.paragraph_sizes)) / (_LONG - _SHORT)).clip(0, 1)
        discount = [model.short_discount.get(label.mark, 0.0) for label in scheme.labels]
        bias -= np.outer(shortness, discount)
    bias[text.finished] = 0
    return bias


def _typed_log_odds(text: PreparedText, prediction: Prediction, scheme: MarkScheme) -> Floats:
    """Weigh what was typed and the model did not see, and the abbreviations that a rule knows."""
    if not (text.tight_stops or text.hidden_capitals or text.abbreviations):
        return np.zeros(len(scheme.labels))
    stops = np.zeros(len(text.words))
    stops[text.tight_stops] = _TIGHT_STOP
    # After a stop every word has a capital, and elsewhere only a name has.
    hidden = np.array(text.hidden_capitals, int)
    stops[hidden - 1] -= np.log(1 - prediction.shape_probs[hidden, LOWER].clip(0, 0.995))
    log_odds = np.outer(stops, [label.is_stop for label in scheme.labels])
    if (dot := Label(dot=True, mark="")) in scheme.labels:
        log_odds[list(text.abbreviations), scheme.labels.index(dot)] += _CERTAIN
    return log_odds


def _find_places(text: PreparedText, scheme: MarkScheme) -> tuple[list[_Place], NDArray[Any]]:
    """Return the kinds of gap that the text has, and the kind of the one after each word."""
    numbers: dict[tuple[str, bool, bool], int] = {}
    blocked = text.no_mark_after if text.options.punct else range(len(text.words))
    kinds = [
        numbers.setdefault((gap, scheme.takes_dot(word), i in blocked), len(numbers))
        for i, (word, gap) in enumerate(zip(text.words, text.gaps_after, strict=True))
    ]
    places = [_known_places(dot, block, scheme)[gap] for gap, dot, block in numbers]
    return places, np.array(kinds)


@lru_cache(maxsize=16)
def _known_places(takes_dot: bool, is_blocked: bool, scheme: MarkScheme) -> Memo[_Place]:
    return Memo(lambda gap: _describe(read_gap(gap), takes_dot, is_blocked, scheme))


def _describe(gap: Gap, takes_dot: bool, is_blocked: bool, scheme: MarkScheme) -> _Place:
    additions = [
        None if is_blocked else _addition(label, gap, takes_dot) for label in scheme.labels
    ]
    has_room = any(additions)
    opens: bool | None = False
    if gap.breaks_paragraph or gap.is_sure_stop(takes_dot):
        opens = True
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
