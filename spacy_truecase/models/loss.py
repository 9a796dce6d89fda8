"""The loss of every trainable model: the negative log-likelihood of its chains of labels."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from thinc.api import to_numpy

from ..text.case import LOWER, SHAPES, TITLE, CaseMap, normalize
from ..text.marks import HYPHEN, MarkScheme
from ..text.passages import Original, Passage
from ..text.written import WRITTEN_LABELS
from .contract import LetterRows, Scores, TrainableModel
from .layers.crf import CRF
from .layers.padding import pad


class GoldLabels(NamedTuple):
    """What a batch's scores are compared with."""

    allowed: NDArray[np.bool_]  # shaped like the emissions: the labels that count as right
    lengths: NDArray[np.int64]  # the rows of each passage
    sizes: list[int]  # the columns of each chain


def get_gold_labels(
    model: TrainableModel, passages: Sequence[Passage], letters: LetterRows | None
) -> GoldLabels:
    """Find the right labels. They need no weights, so another process may find them."""
    originals = [passage.original for passage in passages if passage.original]
    if letters:
        return GoldLabels(_allowed_letters(originals, letters, model.case), letters.lengths, [2])
    words = [word for passage in passages for word in passage.words]
    lengths = np.array([len(passage.words) for passage in passages])
    return GoldLabels(
        _allowed_labels(model, words, originals), lengths, list(model.chains.values())
    )


def learn(
    model: TrainableModel, scores: Scores, backprop: Callable[[Scores], object], gold: GoldLabels
) -> float:
    """Add the loss's gradient to the model's, and return the loss."""
    loss, gradient = compare(model, scores, gold)
    backprop(gradient)
    return loss


def compare(model: TrainableModel, scores: Scores, gold: GoldLabels) -> tuple[float, Scores]:
    """Return the mean loss of a row of scores, and the gradient of the scores."""
    allowed, lengths, sizes = gold
    crf = CRF(*(map(to_numpy, scores.transitions) if scores.transitions else CRF.flat(sizes)))
    loss, d_emissions, d_moves = crf.mean_loss(to_numpy(scores.emissions), pad(lengths), allowed)
    d_transitions = [d_moves[chain, chain].copy() for chain in crf.chains if scores.transitions]
    to_device = model.ops.xp.asarray
    return loss, Scores(to_device(d_emissions), list(map(to_device, d_transitions)))


def _allowed_labels(
    model: TrainableModel, words: list[str], originals: list[Original]
) -> NDArray[np.bool_]:
    """Mark the labels that count as right, in a row for each word."""
    scheme, case = model.scheme, model.case
    label_ids = {label: i for i, label in enumerate(scheme.labels)}
    marks, leading, starts = [], [], []
    for forms, gaps, *_ in originals:
        labels, opens = scheme.read(forms, gaps)
        marks += [label_ids[label] for label in labels]
        starts += opens[:-1]
        if scheme.leading:
            leading += [["", *scheme.leading].index(scheme.read_leading(g)) for g in gaps[:-1]]
    # Only a Turkish model has a lower case for İ, and a multilingual one learns from Turkish too.
    cased = (form.replace("İ", "I") for original in originals for form in original.forms)
    shapes = np.array(list(map(case.shape, cased)))
    allowed = [
        _allowed_shapes(model, words, shapes, np.array(starts))[:, model.shapes],
        np.eye(len(scheme.labels), dtype=bool)[marks],
    ]
    if scheme.leading:
        allowed.append(np.eye(len(scheme.leading) + 1, dtype=bool)[leading])
    if scheme.apostrophes:
        allowed.append(np.concatenate([_allowed_apostrophes(o, scheme) for o in originals]))
    for flag in scheme.flags:
        allowed.append(np.concatenate([_allowed_flags(flag, o) for o in originals]))
    is_untaught = np.concatenate([[o.only_written] * len(o.forms) for o in originals])
    allowed = [chain | is_untaught[:, None] for chain in allowed]
    if scheme.written:
        allowed.append(np.concatenate([_allowed_written(o, scheme) for o in originals]))
    return np.concatenate(allowed, axis=1)


def _allowed_written(original: Original, scheme: MarkScheme) -> NDArray[np.bool_]:
    allowed = np.ones((len(original.forms), len(scheme.written)), bool)
    for i, label in enumerate(original.written):
        if label is not None:
            allowed[i] = [name == WRITTEN_LABELS[label] for name in scheme.written]
    return allowed


def _allowed_flags(flag: str, original: Original) -> NDArray[np.bool_]:
    """Teach a flag only where it is asked about. Elsewhere either answer counts as right."""
    gaps = original.gaps[1:]
    if flag == HYPHEN:
        is_asked, is_set = [original.lost_hyphens] * len(gaps), [gap == "-" for gap in gaps]
    else:
        is_asked = [any(quote in gap[:2] for quote in '"”') and gap[0] in ",?!" for gap in gaps]
        is_set = ["?" in gap for gap in gaps]
    return np.eye(2, dtype=bool)[np.array(is_set, int)] | ~np.array(is_asked)[:, None]


def _allowed_shapes(
    model: TrainableModel, words: list[str], shapes: NDArray[Any], starts: NDArray[Any]
) -> NDArray[np.bool_]:
    # A sentence's first capital hides whether the word has one of its own, so either label will
    # do. But a word that is nearly always lower case is taken to be so, unless a name may follow.
    allowed = np.eye(len(SHAPES), dtype=bool)[shapes]
    hidden = np.flatnonzero(starts & (shapes == TITLE))
    allowed[hidden, LOWER] = True
    is_common = model.is_usually_lower([words[i] for i in hidden])
    allowed[hidden[is_common & (np.append(shapes, LOWER)[hidden + 1] == LOWER)], TITLE] = False
    return allowed


def _allowed_apostrophes(original: Original, scheme: MarkScheme) -> NDArray[np.bool_]:
    """Teach apostrophes only from text that lost them, since only such text is asked about."""
    allowed = np.ones((len(original.forms), 1 + len(scheme.apostrophes)), bool)
    if original.apostrophes is not None:
        places = np.array(original.apostrophes)[:, None]
        lengths = np.array([len(form) for form in original.forms])[:, None]
        allowed[:, 1:] = (places > 0) & (places == np.array(scheme.apostrophes) % lengths)
        allowed[:, 1:] &= np.abs(scheme.apostrophes) < lengths
        allowed[:, 0] = ~allowed[:, 1:].any(axis=1)
        allowed &= allowed.cumsum(axis=1) == 1  # in "i'm", two places are the same
    return allowed


def _allowed_letters(
    originals: list[Original], letters: LetterRows, case: CaseMap
) -> NDArray[np.bool_]:
    upper = np.zeros(letters.lengths.sum(), bool)
    forms = (form for original in originals for form in original.forms)
    for form, (start, end) in zip(forms, letters.spans, strict=True):
        if form != case.lower(form):
            upper[start:end] = [char != case.lower(char) for char in normalize(form)[: end - start]]
    return np.stack([~upper, upper], axis=1)
