"""Find each word's likeliest labels, and their probabilities, from a model's scores."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import NumpyOps, to_numpy

from ..models.contract import LetterRows, RestorerModel, Scores
from ..models.layers.crf import CRF
from ..models.layers.padding import pad
from ..text.case import LOWER, SHAPES, TITLE, CaseMap, normalize
from ..text.marks import NO_MARK
from ..text.passages import Passage
from ..text.predictions import Prediction


def predict(
    model: RestorerModel, passages: list[Passage], case: CaseMap | None = None
) -> list[Prediction]:
    """Score a batch of passages, and decode the scores. `case` is the model's, if none is given."""
    case = case or model.case
    words = [word for passage in passages for word in passage.words]
    lengths = [len(passage.words) for passage in passages]
    scores = model.predict(passages)
    if scores.letters:
        bias = model.bias.get("capital", 0.0)
        return _from_letters(case, words, scores, scores.letters, bias).split(lengths)
    return _from_words(model, case, words, scores, lengths).split(lengths)


def nothing(model: RestorerModel, words: list[str]) -> Prediction:
    """Return the prediction of no capital and no mark, for words that the model need not read."""
    size = len(words)
    marks = np.array([label == NO_MARK for label in model.scheme.labels], "float32")
    shapes, marks = np.eye(len(SHAPES), dtype="float32")[[LOWER] * size], np.tile(marks, (size, 1))
    others = model.scheme.leading, model.scheme.apostrophes
    leading, apostrophes = (np.eye(1 + len(labels))[[0] * size] for labels in others)
    flags = np.zeros((size, len(model.scheme.flags)))
    return Prediction(words, np.ones((size, 2)), shapes, marks, marks, leading, apostrophes, flags)


def _decode(
    scores: Scores, sizes: Iterable[int], lengths: Any, bias: Any, *, by_word: bool = False
) -> tuple[list[NDArray[Any]], list[NDArray[Any]]]:
    """Return, for each chain, each label's biased score, and its probability."""
    crf = CRF(*(map(to_numpy, scores.transitions) if scores.transitions else CRF.flat(sizes)))
    padding = pad(np.asarray(lengths))
    emissions = to_numpy(scores.emissions)[padding.forward]
    probs = padding.flatten(crf.marginals(emissions, padding.mask))
    if by_word:
        biased = np.log(np.maximum(probs, 1e-30)) + bias
    else:
        emissions += bias
        if scores.preference is not None:
            emissions += scores.preference[padding.forward]
        biased = padding.flatten(crf.max_marginals(emissions, padding.mask))
    return [biased[:, chain] for chain in crf.chains], [probs[:, chain] for chain in crf.chains]


def _from_words(
    model: RestorerModel, case: CaseMap, words: list[str], scores: Scores, lengths: list[int]
) -> Prediction:
    added = ["" if shape == LOWER else "capital" for shape in model.shapes]
    added += [label.mark for label in model.scheme.labels]
    added += ["", *model.scheme.leading] if model.scheme.leading else []
    chains = model.chains
    bias = [model.bias.get(name, 0.0) for name in added]
    bias += [0.0] * (sum(chains.values()) - len(bias))
    biased, probs = _decode(scores, chains.values(), lengths, bias, by_word=model.chooses_by_word)
    shapes = np.array(model.shapes)[biased[0].argmax(axis=1)]
    shape_probs = probs[0][:, np.argsort(model.shapes)]
    forms = list(words)
    for i in np.flatnonzero(shapes).tolist():
        forms[i] = case.apply(shapes[i], words[i], model.spellings)
    inside = shape_probs[np.arange(len(words)), shapes]
    initial = np.where(shapes <= TITLE, shape_probs[:, LOWER] + shape_probs[:, TITLE], inside)
    by_name, none = dict(zip(chains, probs, strict=True)), np.ones((len(words), 1))
    leading, apostrophes = by_name.get("leading", none), by_name.get("apostrophe", none)
    if model.scheme.leading:  # a model may have a bias for these
        leading = NumpyOps().softmax(biased[2])
    form_probs = np.array([inside, initial]).T
    flags = [
        own[:, 1] for name, own in zip(chains, probs, strict=True) if name in model.scheme.flags
    ]
    others = leading, apostrophes, np.reshape(flags, (len(flags), len(words))).T
    return Prediction(forms, form_probs, shape_probs, probs[1], biased[1], *others)


def _from_letters(
    case: CaseMap, words: list[str], scores: Scores, letters: LetterRows, capital_bias: float
) -> Prediction:
    (biased,), (marginals,) = _decode(scores, [2], letters.lengths, [0.0, capital_bias])
    labels = biased.argmax(axis=1)
    upper, probs = labels.tolist(), marginals[np.arange(len(labels)), labels]
    forms, form_probs = [], []
    for word, (start, end) in zip(words, letters.spans, strict=True):
        # As if the characters were independent, which they nearly are.
        rest = probs[start + 1 : end].prod()
        whole = probs[start] * rest
        form_probs.append((whole, whole if any(upper[start + 1 : end]) else rest))
        if any(upper[start:end]):
            pairs = zip(normalize(word), upper[start:end], strict=False)
            pattern = "".join(case.upper(char) if is_upper else char for char, is_upper in pairs)
            word = case.copy_case(pattern, word)
        forms.append(word)
    sure = np.ones((len(forms), 1), "float32")
    shape_probs = _shapes_of_letters(marginals, letters)
    return Prediction(forms, np.array(form_probs), shape_probs, sure, sure, sure, sure, sure[:, :0])


def _shapes_of_letters(marginals: NDArray[Any], letters: LetterRows) -> NDArray[Any]:
    """Return the probability of each shape for each word, from those of its letters."""
    starts, ends = np.array(letters.spans).T
    sums = np.pad(np.log(np.maximum(marginals, 1e-9), dtype=float).cumsum(axis=0), ((1, 0), (0, 0)))
    rest_lower, rest_upper = np.exp(sums[ends] - sums[starts + 1]).T
    lower, upper = marginals[starts].T
    shapes = [lower * rest_lower, upper * rest_lower, upper * rest_upper * (ends - starts > 1)]
    return np.array([*shapes, np.maximum(1 - sum(shapes), 0)]).T
