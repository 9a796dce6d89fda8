"""The CRF of Lui and Wang (2013), "Recovering Casing and Punctuation using Conditional Random
Fields": one label for a word's case and the mark after it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import tee
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
from spacy.util import minibatch
from thinc.api import Model

from ..text.case import LOWER, MIXED, SHAPES, TITLE, case_map, normalize
from ..text.degrade import whole_excerpt
from ..text.gaps import read_gap
from ..text.marks import Label, MarkScheme
from ..text.scripts import main_scripts
from . import tagging, voting
from .interface import (
    Answer,
    Passage,
    Prediction,
    RestorerModel,
    Source,
    adopt_source,
    no_backprop,
    untrained,
)
from .lexicon import Lexicon
from .optional import require
from .outputs import spell
from .params import check_sizes

NAME = "spacy-truecase.CRFsuite.v1"
_REACH = 2
_MAX_WORD = 40


def build_crfsuite_v1(
    *,
    tagger: str | None = None,
    tags: Sequence[str] = ("pos", "chunks", "entities"),
    labels: Literal["fine", "coarse"] = "fine",
    marks: Sequence[str] = (",", ".", "?"),
    c2: float = 1.0,
    iterations: int = 30,
) -> RestorerModel:
    """A CRF over words and their tags. It is fitted whole by `initialize`, and `update` leaves it.

    tagger: the name or path of a spaCy pipeline. Without one, the features are words alone.
    labels: "fine" is which case and which of `marks`. "coarse" is the paper's FF, FT, TF and TT:
        has a capital, and is followed by a mark.
    c2, iterations: the L2 penalty and the passes, at most, of SGD.
    """
    if isinstance(tags, str) or not set(tags) <= tagging.KINDS.keys():
        raise ValueError(f"`tags` must be a list drawn from {list(tagging.KINDS)}; got {tags!r}.")
    if labels not in ("fine", "coarse"):
        raise ValueError(f'`labels` must be "fine" or "coarse"; got {labels!r}.')
    if c2 <= 0:
        raise ValueError(f"`c2` must be over 0; got {c2}.")
    check_sizes(iterations=iterations)
    attrs = {
        "scheme": MarkScheme(marks if labels == "fine" else [",", "."]),
        "lang": "",
        "scripts": [],
        "learn": learn,
        "tagger": tagger,
        "tags": list(tags) if tagger else [],
        "coarse": labels == "coarse",
        "sgd": {"c2": c2, "max_iterations": iterations},
        "crf": b"",  # CRFsuite crashes on a damaged model, so this needs the file's checksum
        "mixed_forms": {},
    }
    return Model(NAME, forward, init=init, attrs=attrs)


def init(model: RestorerModel, X: Source | None = None, Y: object = None) -> None:
    source = adopt_source(model, X)
    attrs = model.attrs
    crf_class = require("sklearn_crfsuite").CRF
    if attrs["tags"]:
        tagging.check_tagger(attrs["tagger"], attrs["tags"])
    # Generators, since features take gigabytes as Python objects.
    first, second = tee(_training_sequences(model, source))
    with TemporaryDirectory() as folder:
        path = Path(folder) / "model"
        crf = crf_class(
            "l2sgd", all_possible_transitions=True, model_filename=str(path), **attrs["sgd"]
        )
        crf.fit((features for features, _ in first), (labels for _, labels in second))
        attrs["crf"] = path.read_bytes()


def _training_sequences(
    model: RestorerModel, source: Source
) -> Iterator[tuple[list[list[str]], list[str]]]:
    attrs, case = model.attrs, case_map(source.lang)
    scheme, lexicon = attrs["scheme"], Lexicon.of_forms(attrs["mixed_forms"])
    initials: Counter[str] = Counter()
    excerpts = (whole_excerpt(text, scheme)[0] for text in source.texts)
    for batch in minibatch((excerpt for excerpt in excerpts if excerpt.forms), 16):
        passages = [Passage(list(map(case.lower, e.forms)), e.gaps, []) for e in batch]
        for excerpt, features in zip(batch, _features(model, passages), strict=True):
            names = []
            for form, label in zip(excerpt.forms, excerpt.labels, strict=True):
                initials[form[0]] += 1
                if (shape := case.shape(form)) == MIXED:
                    lexicon.learn_form(form, case)
                names.append(_name(model, shape, label))
            for i in range(0, len(names), voting.SIZE):
                yield features[i : i + voting.SIZE], names[i : i + voting.SIZE]
    if not initials:
        raise ValueError("The CRF's training text has no words. Check `--paths.train`.")
    attrs["scripts"] = main_scripts(initials)


def forward(model: RestorerModel, X: list[Passage], is_train: bool) -> tuple[list[Prediction], Any]:
    import pycrfsuite

    if not (data := model.attrs["crf"]):
        raise untrained(model)
    # Opened for each batch: an open one cannot be pickled, or shared between threads.
    crf = pycrfsuite.Tagger()
    with crf.open_inmemory(data):
        pairs = zip(X, _features(model, X), strict=True)
        return [_predict(model, crf, *pair) for pair in pairs], no_backprop


def learn(model: RestorerModel, X: list[Passage], Y: list[Answer], dropout: float) -> float:
    """CRFsuite cannot update a model."""
    return 0.0


def _predict(
    model: RestorerModel, crf: Any, passage: Passage, features: list[list[str]]
) -> Prediction:
    attrs, names, size = model.attrs, crf.labels(), len(features)
    results, probs = [], np.zeros((size, len(names)), "float32")
    for window in voting.cover(size):
        results.append(crf.tag(features[window]))
        probs[window] += [[crf.marginal(n, i) for n in names] for i in range(len(results[-1]))]
    probs /= probs.sum(axis=1, keepdims=True)
    best = [names.index(voting.majority(ballot)) for ballot in voting.gather(size, results)]
    shape_of, mark_of = np.array([_parse(model, name) for name in names]).T
    shapes, marks = shape_of[best], mark_of[best]
    mark_probs = probs @ np.eye(len(attrs["scheme"].labels), dtype="float32")[mark_of]
    if attrs["coarse"]:
        # The label does not say which mark: a period before a capital, else a comma.
        is_period = np.append(shapes[1:], TITLE) != LOWER
        marks[is_period] *= 2
        mark_probs[is_period, 1:3] = mark_probs[is_period, 2:0:-1]
    shape_probs = probs @ np.eye(len(SHAPES), dtype="float32")[shape_of]
    case = case_map(attrs["lang"])
    forms, form_probs = spell(passage.words, shapes, shape_probs, case, attrs["mixed_forms"])
    return Prediction(forms, form_probs, marks, mark_probs, np.zeros(size, "int64"))


def _name(model: RestorerModel, shape: int, label: Label) -> str:
    if model.attrs["coarse"]:
        return "FT"[shape != LOWER] + "FT"[bool(label.mark)]
    return f"{shape} {model.attrs['scheme'].labels.index(label)}"


def _parse(model: RestorerModel, name: str) -> list[int]:
    """A label's shape, and its index among the scheme's labels."""
    return list(map("FT".index, name) if model.attrs["coarse"] else map(int, name.split()))


def _features(model: RestorerModel, passages: Sequence[Passage]) -> Iterator[list[list[str]]]:
    """The tagger reads bare words, in training as in use."""
    streams = [list(map(_bare, p.words, [*p.gaps[1:-1], " "])) for p in passages]
    kinds = model.attrs["tags"]
    tagged = tagging.tag_streams(model.attrs["tagger"], streams) if kinds else [{}] * len(streams)
    for words, tags in zip(streams, tagged, strict=True):
        yield word_features([word.rstrip() for word in words], {kind: tags[kind] for kind in kinds})


def _bare(word: str, gap: str) -> str:
    return normalize(word)[:_MAX_WORD] + ("-" if read_gap(gap).glued else " ")


def word_features(words: list[str], tags: Mapping[str, list[str]]) -> list[list[str]]:
    """For each word: the words at -2..2 with their bigrams, and tags with their trigrams too."""
    columns = [["bias"] * len(words)]
    for kind, values in {"word": words, **tags}.items():
        padded = ["<"] * _REACH + values + [">"] * _REACH
        for n in (1, 2) if kind == "word" else (1, 2, 3):
            grams = [" ".join(padded[i : i + n]) for i in range(len(padded) - n + 1)]
            for start in range(2 * _REACH + 2 - n):
                prefix = f"{kind}[{start - _REACH}]="
                columns.append([prefix + gram for gram in grams[start : start + len(words)]])
    return list(map(list, zip(*columns, strict=True)))
