"""What every model takes and gives: word sequences in, a case and a mark for each word out.

A model is a `Model[list[Passage], list[Prediction]]` with these `attrs`:

scheme: the `MarkScheme` whose labels it predicts.
lang: the code of its language.
scripts (optional): the scripts it knows, such as "LATIN". Words in others are left alone.
case_only (optional): true if it predicts no marks.
learn: `(model, passages, answers, dropout) -> loss`, which also adds to the gradients.

Its `init` gets a `Source` as `X`.
"""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Self

import srsly
from numpy.typing import NDArray
from thinc.api import Model, deserialize_attr, serialize_attr

from ..text.marks import MarkScheme


class Passage(NamedTuple):
    """Words to restore."""

    words: list[str]  # in lower case
    gaps: list[str]  # one more than words; a blank line in an outer gap means the text ends there
    typed: list[int]  # each word's shape as it was typed

    def cut(self, start: int, end: int) -> Self:
        return type(self)(self.words[start:end], self.gaps[start : end + 1], self.typed[start:end])


class Answer(NamedTuple):
    """A passage as it stood in clean text."""

    forms: list[str]
    gaps: list[str]


class Prediction(NamedTuple):
    """An item or a row for each word.

    A form is the case that a word has inside a sentence. The capital that opens one follows from
    the marks, outside the model, so the two cannot disagree.
    """

    forms: list[str]
    form_probs: NDArray[Any]  # two columns: of the form, and of the form once it opens a sentence
    marks: NDArray[Any]  # indices into `scheme.labels`
    mark_probs: NDArray[Any]  # a column for each label
    leading: NDArray[Any]  # 0 for none, else 1 + an index into `scheme.leading`

    def split(self, passages: Iterable[Passage]) -> list["Prediction"]:
        """One prediction for passages end to end, as one for each."""
        bounds = pairwise(accumulate((len(passage.words) for passage in passages), initial=0))
        return [Prediction._make(part[start:end] for part in self) for start, end in bounds]


class Source(NamedTuple):
    """What a new model builds its tables from."""

    texts: Iterable[str]  # clean documents
    lang: str
    scheme: MarkScheme  # the abbreviations and starters of the language
    embeddings: str | None


RestorerModel = Model[list[Passage], list[Prediction]]


def keep_weights(model: Any) -> None:
    """Make `nlp.initialize()` leave a model as it is."""
    model.init = None


def adopt_source(model: RestorerModel, source: Source | None) -> Source:
    """The first step of every `init`: take on the language."""
    if source is None:
        raise ValueError(f"A {model.name} model needs text to start from: call `nlp.initialize()`.")
    own = model.attrs["scheme"]
    model.attrs["lang"] = source.lang
    model.attrs["scheme"] = MarkScheme(
        own.marks,
        leading=own.leading,
        abbreviations=source.scheme.abbreviations,
        starters=source.scheme.starters,
    )
    return source


def untrained(model: RestorerModel) -> ValueError:
    return ValueError(
        f"This {model.name} model has no weights yet. Train it with `spacy train`, or leave "
        "`model` unset to use the bundled weights."
    )


def no_backprop(dY: object) -> None:
    raise NotImplementedError('The loss needs the answers: train through model.attrs["learn"].')


@serialize_attr.register(MarkScheme)
def _save_scheme(_: MarkScheme, scheme: MarkScheme, name: str, model: RestorerModel) -> bytes:
    return srsly.msgpack_dumps(scheme.to_dict())


@deserialize_attr.register(MarkScheme)
def _load_scheme(_: MarkScheme, data: bytes, name: str, model: RestorerModel) -> MarkScheme:
    return MarkScheme(**srsly.msgpack_loads(data))
