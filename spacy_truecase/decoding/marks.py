"""Fit a model's marks to the ones that a text already has."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..models.contract import RestorerModel
from ..text.english import INTERJECTIONS, OPEN_ENDED
from ..text.gaps import Gap, read_gap
from ..text.inventory import SURE_STOPS
from ..text.marks import Label, MarkScheme
from .predictions import Prediction, likeliest_marks


class MarkPositions(NamedTuple):
    """These are the places, one after each word, where a mark might go."""

    words: list[str]
    gaps: list[str]
    no_mark_after: set[int]  # where no mark may go


class Marks(NamedTuple):
    """These are the chosen marks. Each field has an item for each word."""

    added: list[str]
    probs: NDArray[Any]
    opens: NDArray[Any]  # whether the word starts a sentence
    open_probs: NDArray[Any]


def restrict_marks(prediction: Prediction, model: RestorerModel, scheme: MarkScheme) -> Prediction:
    """Give the probability of each mark that the user did not ask for to its nearest."""
    if scheme is model.scheme:
        return prediction
    probs = prediction.mark_probs @ _nearest_labels(model.scheme, scheme)
    return prediction._replace(marks=likeliest_marks(probs, scheme, model.bias), mark_probs=probs)


@lru_cache(maxsize=16)
def _nearest_labels(known: MarkScheme, allowed: MarkScheme) -> NDArray[Any]:
    rows = [allowed.labels.index(allowed.nearest(label)) for label in known.labels]
    return np.eye(len(allowed.labels), dtype="float32")[rows]


def choose_marks(
    positions: MarkPositions, prediction: Prediction, scheme: MarkScheme, *, insert: bool
) -> Marks:
    """Take the model's label where it fits, and else the likeliest that does.

    Without `insert`, the labels only say which stops and line breaks end a sentence.
    """
    size, labels = len(positions.words), scheme.labels
    is_stop = [label.is_stop for label in labels]
    added = [""] * size
    probs = prediction.mark_probs[:, 0].copy()
    opens = np.zeros(size + 1, bool)
    open_probs = np.zeros(size + 1, "float32")
    opens[0] = open_probs[0] = 1
    if insert:
        open_probs[1:] = prediction.mark_probs[:, is_stop].sum(axis=1)
    for i, (best, text) in enumerate(zip(prediction.marks.tolist(), positions.gaps, strict=True)):
        if text == " " and not (best and insert):
            continue
        gap, row = read_gap(text), prediction.mark_probs[i].tolist()
        takes_dot = scheme.takes_dot(positions.words[i])
        options = [
            _addition(label, gap, takes_dot, i in positions.no_mark_after) for label in labels
        ]
        if not insert or not any(options):
            options = [""] * len(labels)
        fitting = [j for j, option in enumerate(options) if option is not None]
        if options[best] is None:
            best = max(fitting, key=row.__getitem__)
        total = sum(row[j] for j in fitting) or 1.0
        added[i] = options[best] or ""
        probs[i] = sum(row[j] for j in fitting if options[j] == added[i]) / total
        if gap.breaks_paragraph or _is_sure_stop(gap, takes_dot):
            opens[i + 1] = open_probs[i + 1] = 1
        elif gap.plain.strip() == "…" and _goes_on(positions.words[i : i + 2], scheme):
            open_probs[i + 1] = 0
        elif not gap.glued and (gap.has_stop or gap.breaks_line or any(options)):
            opens[i + 1] = is_stop[best]
            open_probs[i + 1] = sum(row[j] for j in fitting if is_stop[j]) / total
        else:
            open_probs[i + 1] = 0
    return Marks(added, np.minimum(probs, 1), opens[:-1], np.minimum(open_probs[:-1], 1))


def _addition(label: Label, gap: Gap, takes_dot: bool, no_mark_after: bool) -> str | None:
    """Return what a label would add to the gap, or None if it does not fit there."""
    if gap.glued or no_mark_after:
        return None
    if gap.breaks_paragraph and not label.is_stop:
        return None
    if takes_dot and gap.plain.startswith(".") and not read_gap(gap.plain[1:]).has_mark:
        return label.mark if label.dot else "" if label.mark == "." else None
    if gap.has_mark or (label.mark and label.mark in gap.plain):
        return None
    return label.text if not label.dot or (takes_dot and not gap.tail) else None


def _goes_on(words: list[str], scheme: MarkScheme) -> bool:
    """Say whether a sentence runs through the ellipsis between two words: "need to... talk"."""
    last = words[-1]
    return words[0] in OPEN_ENDED and not (scheme.is_starter(last) or last in INTERJECTIONS)


def _is_sure_stop(gap: Gap, takes_dot: bool) -> bool:
    """Say whether the gap ends a sentence whatever follows, as an ellipsis may not."""
    marks = gap.plain.strip()
    stops = SURE_STOPS.replace(".", "") if takes_dot else SURE_STOPS
    return not gap.glued and bool(marks) and not marks.strip(stops)
