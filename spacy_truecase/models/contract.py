"""Every architecture keeps this contract: passages go in, and scores come out.

A model chooses no label and computes no loss. `decoding` does the first, and `models.loss` the
second, in the same way for every architecture.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.api import Model, Shim, to_numpy

from ..text.arrays import Array
from ..text.case import SHAPE_NAMES, CaseMap, case_map
from ..text.marks import MarkScheme
from ..text.passages import Passage
from ..text.spellings import Spellings
from ..text.terms import Terms
from .locks import LOADING

AT_START = "^"  # before a word of a vocabulary that stays in lower case where a sentence starts


class LetterRows(NamedTuple):
    """The places of the words, among scores that have a row for each character."""

    lengths: NDArray[np.int64]  # the rows of each passage
    spans: list[tuple[int, int]]  # the rows of each word


class Scores(NamedTuple):
    """A model's output for a batch of passages. Its gradient has the same type.

    emissions: A row for each word, with the passages end to end. The columns are the labels of
        `RestorerModel.chains`, side by side. Only differences within a chain count.
    transitions: For each chain, the score of each label following each other one. Without them,
        each word's labels stand alone.
    preference: Added to the emissions when labels are chosen, and not to the probabilities.
    letters: If given, the rows are characters, and the two columns are lower and upper case.
    """

    emissions: Array
    transitions: Sequence[Array] = ()
    preference: Array | None = None
    letters: LetterRows | None = None


Backprop = Callable[[Scores], None]


class TrainingText(NamedTuple):
    """A new model builds its tables from this."""

    texts: Iterable[str]  # clean documents
    lang: str
    scheme: MarkScheme  # the abbreviations and sentence starters of the language
    embeddings: str | None


class Window(NamedTuple):
    """The part of a long passage that a model reads at once."""

    size: int = 160  # the words that one window decides, at most
    margin: int = 20  # the words of context on each side of them


class RestorerModel(Model[list[Passage], Scores], ABC):
    """A model that is fitted once, and scores passages. `TrainableModel` also takes updates.

    architecture (str): The registered name of the function that built the model.
    settings (Mapping[str, Any]): That function's arguments. A saved model is built from them again.
    scheme (MarkScheme): The marks that the model scores.
    layers (Sequence[Model]): Any thinc layers inside it. They are saved with it.
    shims (Sequence[Shim]): Any shims that take part in its updates. They are not saved.
    """

    restores_marks: ClassVar[bool] = True
    pause_network: ClassVar[str] = "joint"  # the one that was fitted to probabilities like its own

    def __init__(
        self,
        architecture: str,
        settings: Mapping[str, Any],
        scheme: MarkScheme,
        *,
        layers: Sequence[Model] = (),
        shims: Sequence[Shim] = (),
    ) -> None:
        super().__init__(
            architecture, _forward, layers=layers, shims=list(shims), attrs={"dropout_rate": 0.0}
        )
        # A parameter stays as it was saved until it is asked for, which a cached graph seldom does.
        self._saved_params: dict[str, Array] = {}
        self.identity = ""  # the checksum of the file that it is from, until a parameter changes
        self.settings = dict(settings)
        self.scheme = scheme
        self.lang = ""  # empty until the model is fitted
        self.scripts: list[str] = []  # such as "LATIN"; words in any other are left alone
        self.shapes = list(range(len(SHAPE_NAMES)))  # the shape that each column of case stands for
        self.spellings = Spellings()
        self.set_vocabulary(())
        # By mark, for a "capital" and for the dot of an "abbreviation". It is added to the scores
        # when labels are chosen, and is tuned on development text.
        self.bias: dict[str, float] = {}
        self.short_discount: dict[str, float] = {}  # by mark: how much less a short text gets
        self.window = Window()
        # Whether to take each word's likeliest label, or else the likeliest sequence of labels.
        self.chooses_by_word = False
        self.keeps_weights = False  # whether `nlp.initialize()` leaves the model as it is
        self.encoder_folder = ""  # where to find such an encoder as `load_encoder` loads

    @abstractmethod
    def build(self, text: TrainingText) -> None:
        """Make the model's tables and first weights. Its language and scheme are already set."""

    @abstractmethod
    def score(self, passages: list[Passage]) -> Scores:
        """Score one or more passages, each of one or more words."""

    def get_param(self, name: str) -> Array:
        with LOADING:
            if name in self._saved_params:
                super().set_param(name, self.ops.xp.array(self._saved_params.pop(name), "float32"))
        return super().get_param(name)

    def set_param(self, name: str, value: Any) -> None:
        self._saved_params.pop(name, None)
        self.identity = ""
        super().set_param(name, value)

    def peek_param(self, name: str) -> Array:
        """Return a parameter on the host, to read only, in the precision in which it is held."""
        saved = self._saved_params.get(name)
        return to_numpy(self.get_param(name)) if saved is None else saved

    def get_tables(self) -> dict[str, Any]:
        """Return all else that the scores depend on, beyond parameters and layers, for msgpack."""
        return {}

    def set_tables(self, tables: dict[str, Any]) -> None:
        """Take back what `get_tables` returned."""

    def case_counts(self, word: str) -> NDArray[Any]:
        """Return how often the training text has a word in each of `SHAPES`, if the model knows."""
        return np.zeros(len(SHAPE_NAMES), int)

    def set_vocabulary(self, forms: Iterable[str]) -> None:
        """Set the words and phrases that a user's corpus writes its own way. The later wins."""
        self.vocabulary_forms = list(dict.fromkeys(forms))
        self.lower_starts = {form[1:] for form in self.vocabulary_forms if form[0] == AT_START}
        self.vocabulary = Terms([f for f in self.vocabulary_forms if f[0] != AT_START], self.case)

    def load_encoder(self) -> None:
        """Load the model's encoder, if it has one, now and not at first use."""

    def save_encoder(self, folder: Path) -> None:
        """Copy any such encoder into a folder, which can then be the model's `encoder_folder`."""

    @property
    def shares_threads(self) -> bool:
        """Say whether several threads may score at once, and gain by it."""
        return False

    @property
    def case(self) -> CaseMap:
        return case_map(self.lang)

    @property
    def chains(self) -> dict[str, int]:
        """Return the number of labels in each chain. A word gets one label from each."""
        sizes = {"case": len(self.shapes), "mark": len(self.scheme.labels)}
        others = {"leading": len(self.scheme.leading), "apostrophe": len(self.scheme.apostrophes)}
        others |= dict.fromkeys(self.scheme.flags, 1)
        sizes |= {name: 1 + count for name, count in others.items() if count}
        if self.scheme.written:
            sizes["written"] = len(self.scheme.written)
        return sizes

    def fit(self, text: TrainingText) -> None:
        """Take on the language of the text, and build the model from it."""
        self.scheme = self.scheme.in_language_of(text.scheme)
        self.lang = text.lang
        try:
            self.build(text)
        except BaseException:
            self.lang = ""
            raise

    def to_dict(self) -> dict[str, Any]:
        """Return the whole model. It states each order and size that its weights depend on."""
        return {
            "architecture": self.name,
            "settings": self.settings,
            "lang": self.lang,
            "scripts": self.scripts,
            "shapes": [SHAPE_NAMES[shape] for shape in self.shapes],
            "scheme": self.scheme.to_dict(),
            "spellings": self.spellings.forms(),
            "vocabulary": self.vocabulary_forms,
            "bias": self.bias,
            "short_discount": self.short_discount,
            "window": self.window._asdict(),
            "chooses_by_word": self.chooses_by_word,
            "params": {name: self.get_param(name) for name in self.param_names},
            "layers": [layer.to_dict() for layer in self.layers],
            "tables": self.get_tables(),
        }

    def from_dict(self, msg: dict[str, Any]) -> Self:
        self.lang, self.scripts, self.bias = msg["lang"], msg["scripts"], msg["bias"]
        self.short_discount = msg["short_discount"]
        self.shapes = [SHAPE_NAMES.index(name) for name in msg["shapes"]]
        self.scheme = MarkScheme(**msg["scheme"])
        self.spellings = Spellings(msg["spellings"], self.case)
        self.set_vocabulary(msg["vocabulary"])
        self.window = Window(**msg["window"])
        self.chooses_by_word = msg["chooses_by_word"]
        for name, value in msg["params"].items():
            self.set_param(name, None)
            self._saved_params[name], self._has_params[name] = value, True
        self.identity = msg.get("identity", "")
        for layer, saved in zip(self.layers, msg["layers"], strict=True):
            layer.from_dict(saved)
        self.set_tables(msg["tables"])
        return self


class TrainableModel(RestorerModel):
    """A model that goes on learning from gradients."""

    _loaded: ClassVar[Sequence[str]] = ("_scorer",)
    _scorer: Any = None  # whatever `score` makes from the parameters, and keeps until one changes

    def set_param(self, name: str, value: Any) -> None:
        self._scorer = None
        super().set_param(name, value)

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Leave another process to load for itself what this one has."""
        state, slots = cast(tuple[dict[str, Any], dict[str, Any]], super().__getstate__())
        return {key: value for key, value in state.items() if key not in self._loaded}, slots

    @abstractmethod
    def score_for_update(self, passages: list[Passage], dropout: float) -> tuple[Scores, Backprop]:
        """Return the scores, and a function that adds their gradient to the parameters'."""

    def is_usually_lower(self, words: Sequence[str]) -> NDArray[np.bool_]:
        """Say which words hardly ever have a capital inside a sentence, if the model knows."""
        return np.zeros(len(words), bool)


def _forward(
    model: RestorerModel, passages: list[Passage], is_train: bool
) -> tuple[Scores, Callable[[Scores], list[Passage]]]:
    """Score for thinc. Passages have no gradient, so the backprop returns an empty list."""
    if not model.lang:
        raise ValueError(
            f"This {model.name} model has no weights yet. Train it with `spacy train`, or leave "
            "`model` unset to use the bundled weights."
        )
    if passages and isinstance(passages[0], Doc):  # as `spacy debug model` gives them
        passages = [p for doc in passages if (p := Passage.of(str(doc), model.case)).words]
    prepared: Backprop | None = None
    if is_train and isinstance(model, TrainableModel):
        scores, prepared = model.score_for_update(passages, model.attrs["dropout_rate"])
    else:
        scores = model.score(passages)

    def backprop(gradient: Scores) -> list[Passage]:
        if isinstance(model, TrainableModel):
            # `score` keeps nothing for a backward pass, so that pass is made again if it is wanted.
            (prepared or model.score_for_update(passages, 0.0)[1])(gradient)
        return []

    return scores, backprop
