"""The CRFs for case and for marks that sit on an encoder of words.

The encoder gives a row of scores for each word: the labels of each CRF, side by side.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from thinc.api import to_numpy

from ..text.case import LOWER, MIXED, SHAPES, TITLE, CaseMap, case_map
from ..text.marks import MarkScheme
from .crf import CRF, Array
from .interface import Answer, Passage, Prediction, RestorerModel
from .lexicon import MAX_COUNT, Lexicon, hash_word
from .padding import Padding


def new_params(model: RestorerModel) -> dict[str, Array]:
    """The transitions of each CRF."""
    return {name: np.zeros((len(labels),) * 2) for name, labels in _labels(model).items()}


def predict(
    model: RestorerModel, X: list[Passage], scores: Array, padding: Padding, lexicon: Lexicon
) -> list[Prediction]:
    labels, bias = _labels(model), model.attrs["bias"]
    crf = CRF(*(to_numpy(model.get_param(name)) for name in labels))
    emissions = scores[padding.forward]
    marginals = padding.flatten(crf.marginals(emissions, padding.mask))
    case_probs, mark_probs = (marginals[:, chain] for chain in crf.chains[:2])
    # After the marginals: a bias moves the choice, and leaves the probabilities true.
    emissions += [bias.get(label, 0.0) for own in labels.values() for label in own]
    shapes, marks, *leading = map(padding.flatten, crf.decode(emissions, padding.mask))
    words = [word for passage in X for word in passage.words]
    case = case_map(model.attrs["lang"])
    forms, form_probs = spell(words, shapes, case_probs, case, lexicon.mixed_forms)
    opening = leading[0] if leading else np.zeros_like(marks)
    return Prediction(forms, form_probs, marks, mark_probs, opening).split(X)


def get_loss(
    model: RestorerModel, scores: Array, padding: Padding, allowed: Array
) -> tuple[float, Array]:
    """The loss per word and the scores' gradient. Those of the transitions go to the model."""
    names = list(_labels(model))
    crf = CRF(*map(model.get_param, names))
    loss, d_scores, d_moves = crf.mean_loss(scores, padding, allowed)
    for name, chain in zip(names, crf.chains, strict=True):
        model.inc_grad(name, d_moves[chain, chain].copy())
    return loss, d_scores


def read_answers(
    model: RestorerModel, X: list[Passage], Y: list[Answer], lexicon: Lexicon
) -> tuple[list[Array], Array]:
    """The shapes of each passage's words, and the labels that each word may have."""
    scheme: MarkScheme = model.attrs["scheme"]
    case = case_map(model.attrs["lang"])
    label_ids = {label: i for i, label in enumerate(scheme.labels)}
    all_shapes: list[Any] = []
    marks, leading, starts = [], [], []
    for forms, gaps in Y:
        all_shapes.append(np.array([case.shape(form) for form in forms]))
        labels, opens = scheme.read(forms, gaps)
        marks += [label_ids[label] for label in labels]
        starts += opens[:-1]
        if scheme.leading:
            leading += [["", *scheme.leading].index(scheme.read_leading(g)) for g in gaps[:-1]]
    shapes = np.concatenate(all_shapes)
    words = [word for passage in X for word in passage.words]
    all_forms = [form for answer in Y for form in answer.forms]
    for i in np.flatnonzero(shapes == MIXED):
        lexicon.learn_form(all_forms[i], case)
    # A sentence's first capital hides whether the word has one of its own, so either label will
    # do. But a word that is nearly always lower case is taken to be so, unless a name may follow.
    cases = np.eye(len(SHAPES), dtype=bool)[shapes]
    hidden = np.flatnonzero(np.array(starts) & (shapes == TITLE))
    cases[hidden, LOWER] = True
    counts = lexicon.words.get(np.array([hash_word(words[i]) for i in hidden], np.uint32))
    is_common = (counts[:, LOWER] == MAX_COUNT) & (counts[:, TITLE] < MAX_COUNT // 2)
    cases[hidden[is_common & (np.append(shapes, LOWER)[hidden + 1] == LOWER)], TITLE] = False
    allowed = [cases, np.eye(len(scheme.labels), dtype=bool)[marks]]
    if scheme.leading:
        allowed.append(np.eye(len(scheme.leading) + 1, dtype=bool)[leading])
    return all_shapes, np.concatenate(allowed, axis=1)


def spell(
    words: list[str], shapes: Any, probs: Any, case: CaseMap, mixed_forms: Mapping[str, str]
) -> tuple[list[str], Any]:
    """Each word's form, and the probabilities of it inside a sentence and at the start of one."""
    forms = list(words)
    for i in np.flatnonzero(shapes).tolist():
        forms[i] = case.apply(shapes[i], words[i], mixed_forms)
    inside = probs[np.arange(len(words)), shapes]
    initial = np.where(shapes <= TITLE, probs[:, LOWER] + probs[:, TITLE], inside)
    return forms, np.stack([inside, initial], axis=1)


def _labels(model: RestorerModel) -> dict[str, list[str]]:
    """What each label of each CRF adds to a word."""
    scheme: MarkScheme = model.attrs["scheme"]
    labels = {
        "case_crf": ["" if shape == LOWER else "capital" for shape in SHAPES],
        "mark_crf": [label.mark for label in scheme.labels],
    }
    return labels | {"leading_crf": ["", *scheme.leading]} if scheme.leading else labels
