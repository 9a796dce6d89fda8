"""The CRF of Lui and Wang (2013), "Recovering Casing and Punctuation using Conditional
Random Fields". It has one label for a word's case and the mark after it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
from spacy.util import minibatch

from ...data.excerpts import whole_excerpt
from ...text.arrays import Array
from ...text.case import LOWER, TITLE
from ...text.inventory import USUAL_MARKS
from ...text.marks import Label, MarkScheme
from ...text.passages import Passage
from ...text.scripts import main_scripts
from ..contract import RestorerModel, Scores, TrainingText
from ..layers.params import check_sizes
from ..optional import require
from . import tagging
from .features import Template
from .voting import Voting, majority

NAME = "spacy-truecase.CRFsuite.v1"
_LEAST_PROBABILITY = 1e-30
_VOTE = 1000  # outweighs any difference between the logarithms of two probabilities

Features = list[list[str]]


def build_crfsuite_v1(
    *,
    tagger: str | None = None,
    tags: Sequence[str] = ("pos", "chunks", "entities"),
    labels: Literal["fine", "coarse"] = "fine",
    marks: Sequence[str] = USUAL_MARKS,
    c2: float = 1.0,
    iterations: int = 30,
) -> RestorerModel:
    """Build a CRF over words and their tags. `initialize` fits it whole, and `update` leaves it.

    tagger (str | None): The name or path of a spaCy pipeline. Without one, it reads words alone.
    tags (Sequence[str]): Which of "pos", "chunks" and "entities" to take from the tagger.
    labels (str): "fine" says which case and which mark. "coarse" is the paper's FF, FT, TF and TT,
        which say whether a word has a capital, and whether a mark follows it.
    marks (Sequence[str]): The marks that may follow a word, with fine labels.
    c2 (float): The L2 penalty.
    iterations (int): The most passes that SGD makes.
    RETURNS (RestorerModel): The model, not yet fitted.

    >>> import spacy
    >>> model = {"@architectures": "spacy-truecase.CRFsuite.v1", "labels": "coarse"}
    >>> spacy.blank("en").add_pipe("punct_restorer", config={"model": model}).labels
    (',', '.')
    """
    if isinstance(tags, str) or not set(tags) <= tagging.KINDS.keys():
        raise ValueError(f"`tags` must be a list drawn from {list(tagging.KINDS)}; got {tags!r}.")
    if labels not in ("fine", "coarse"):
        raise ValueError(f'`labels` must be "fine" or "coarse"; got {labels!r}.')
    if c2 <= 0:
        raise ValueError(f"`c2` must be over 0; got {c2}.")
    check_sizes(iterations=iterations)
    settings = {"tagger": tagger, "tags": tags, "labels": labels, "marks": marks}
    return CRFsuiteModel({**settings, "c2": c2, "iterations": iterations})


class CRFsuiteModel(RestorerModel):
    """CRFsuite cannot update a model, so this is no `TrainableModel`."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.is_coarse = settings["labels"] == "coarse"
        scheme = MarkScheme([",", "."] if self.is_coarse else settings["marks"])
        super().__init__(NAME, settings, scheme)
        self.tags: list[str] = list(settings["tags"]) if settings["tagger"] else []
        self.template, self.voting = Template(), Voting()
        self.crf = b""  # CRFsuite crashes on a damaged model, so this needs the file's checksum
        self.columns: dict[str, list[int]] = {}  # the case and the mark of each of its labels

    def build(self, text: TrainingText) -> None:
        crf_class = require("sklearn_crfsuite").CRF
        if self.tags:
            tagging.check_tagger(self.settings["tagger"], self.tags)
        # Generators, since features take gigabytes as Python objects.
        first, second = tee(self._training_sequences(text.texts))
        sgd = {"c2": self.settings["c2"], "max_iterations": self.settings["iterations"]}
        with TemporaryDirectory() as folder:
            path = Path(folder) / "model"
            crf = crf_class("l2sgd", all_possible_transitions=True, model_filename=str(path), **sgd)
            crf.fit((features for features, _ in first), (labels for _, labels in second))
            self.crf = path.read_bytes()

    def score(self, passages: list[Passage]) -> Scores:
        """Give the logarithms of the marginals as scores, and prefer the winner of the vote."""
        try:
            import pycrfsuite
        except ImportError:
            raise ImportError(
                "This model needs python-crfsuite, which has no wheel for Windows on ARM. Install "
                "a C++ compiler and run: pip install python-crfsuite"
            ) from None

        # Opened for each batch: an open one cannot be pickled, or shared between threads.
        crf = pycrfsuite.Tagger()
        with crf.open_inmemory(self.crf):
            parts = [self._vote(crf, features) for features in self._features(passages)]
        probs, winners = map(np.concatenate, zip(*parts, strict=True))
        return Scores(np.log(np.maximum(probs, _LEAST_PROBABILITY)), preference=_VOTE * winners)

    def get_tables(self) -> dict[str, Any]:
        reading = {"template": self.template._asdict(), "voting_step": self.voting.step}
        return {"crf": self.crf, "columns": self.columns, **reading}

    def set_tables(self, tables: dict[str, Any]) -> None:
        self.crf, self.columns = tables["crf"], tables["columns"]
        self.template, self.voting = Template(**tables["template"]), Voting(tables["voting_step"])

    def _training_sequences(self, texts: Iterable[str]) -> Iterator[tuple[Features, list[str]]]:
        case, size = self.case, self.voting.size
        initials: Counter[str] = Counter()
        excerpts = (whole_excerpt(text, self.scheme)[0] for text in texts)
        for batch in minibatch((excerpt for excerpt in excerpts if excerpt.forms), 16):
            passages = [Passage(list(map(case.lower, e.forms)), e.gaps, []) for e in batch]
            for excerpt, features in zip(batch, self._features(passages), strict=True):
                names = []
                for form, label in zip(excerpt.forms, excerpt.labels, strict=True):
                    initials[form[0]] += 1
                    self.spellings.learn(form, case)
                    names.append(self._name_label(case.shape(form), label))
                for i in range(0, len(names), size):
                    yield features[i : i + size], names[i : i + size]
        if not initials:
            raise ValueError("The CRF's training text has no words. Check `--paths.train`.")
        self.scripts = main_scripts(initials)

    def _name_label(self, shape: int, label: Label) -> str:
        """Return CRFsuite's name for a shape with a mark, and note which columns it stands for."""
        if self.is_coarse:
            name = "FT"[shape != LOWER] + "FT"[bool(label.mark)]
            shape, label = min(shape, TITLE), Label(False, "," if label.mark else "")
        else:
            name = f"{shape} {self.scheme.labels.index(label)}"
        self.columns[name] = [self.shapes.index(shape), self.scheme.labels.index(label)]
        return name

    def _vote(self, crf: Any, features: Features) -> tuple[Array, Array]:
        """Return the probability of each column for each word, and a one in those that win."""
        names, size = crf.labels(), len(features)
        results, probs = [], np.zeros((size, len(names)), "float32")
        for window in self.voting.cover(size):
            results.append(crf.tag(features[window]))
            probs[window] += [[crf.marginal(n, i) for n in names] for i in range(len(results[-1]))]
        probs /= probs.sum(axis=1, keepdims=True)
        best = [names.index(majority(ballot)) for ballot in self.voting.gather(size, results)]
        columns = np.zeros((len(names), sum(self.chains.values())), "float32")
        for row, (case, mark) in zip(columns, map(self.columns.__getitem__, names), strict=True):
            row[[case, len(self.shapes) + mark]] = 1
        probs, winners = probs @ columns, columns[best]
        if self.is_coarse:
            # The label does not say which mark: a period before a capital, else a comma.
            is_period = np.append(winners[1:, self.shapes.index(LOWER)], 0) == 0
            marks = [len(self.shapes) + self.scheme.labels.index(Label(False, m)) for m in ",."]
            for array in (probs, winners):
                array[np.ix_(is_period, marks)] = array[np.ix_(is_period, marks[::-1])]
        return probs, winners

    def _features(self, passages: Sequence[Passage]) -> Iterator[Features]:
        """Yield each passage's features. The tagger reads bare words, in training as in use."""
        streams = list(map(self.template.bare_words, passages))
        tagged: list[dict[str, list[str]]] = [{}] * len(streams)
        if self.tags:
            tagged = tagging.tag_streams(self.settings["tagger"], streams, self.voting)
        for words, tags in zip(streams, tagged, strict=True):
            chosen = {kind: tags[kind] for kind in self.tags}
            yield self.template.features([word.rstrip() for word in words], chosen)
