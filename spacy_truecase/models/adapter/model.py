"""An adapter on a frozen encoder stands under the same chains of labels as the joint model's."""

import threading
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from ...text.case import TITLE
from ...text.inventory import USUAL_MARKS
from ...text.languages import MULTILINGUAL
from ...text.marks import Label, MarkScheme
from ...text.passages import Passage
from ...text.scripts import main_scripts
from ...text.spellings import Spellings
from ...text.words import count_forms
from ..contract import Array, Backprop, Scores, TrainableModel, TrainingText, Window
from ..layers.params import check_sizes, get_params, set_params
from ..optional import require
from ..transformer.layout import Layout
from .encoder_files import TOKENIZER, copy_encoder, find_encoder
from .partner import Partner
from .pieces import PIECES_READ, PieceSplitter

if TYPE_CHECKING:
    from .network import Encoder

NAME = "spacy-truecase.Adapter.v1"
_LOADING = threading.Lock()  # threads that start together would each load an encoder


def build_adapter_v1(
    *,
    name: str = "FacebookAI/roberta-base",
    rank: int = 16,
    marks: Sequence[str] = USUAL_MARKS,
    leading_marks: Sequence[str] = (),
    optional_marks: Sequence[str] = (),
    apostrophes: bool = False,
    bfloat16: bool = False,
) -> TrainableModel:
    """Build a model that trains a low-rank adapter (Hu et al. 2022) on a frozen encoder.

    The scores are W [h_first; h_last; h_next], the states of a word's outer pieces and the next.

    name (str): A BERT, RoBERTa, XLM-R or CamemBERT, as a Hub name or a folder.
    rank (int): The rank of the change to each linear layer.
    marks (Sequence[str]): The marks that may follow a word. With "." comes an abbreviation's dot.
    leading_marks (Sequence[str]): The marks that may precede a word, such as "¿".
    optional_marks (Sequence[str]): More marks to learn, which are added only where a user asks.
    apostrophes (bool): Whether to learn apostrophes too, which are also added only on request.
    bfloat16 (bool): Whether to train in half precision, which is quicker on hardware that has it.
    RETURNS (TrainableModel): The model, with no weights yet.

    >>> import spacy
    >>> model = {"@architectures": "spacy-truecase.Adapter.v1", "marks": [",", "."]}
    >>> spacy.blank("en").add_pipe("punct_restorer", config={"model": model}).labels
    (',', '.')
    """
    check_sizes(rank=rank)
    settings = {"name": name, "rank": rank, "marks": marks, "leading_marks": leading_marks}
    settings |= {"optional_marks": optional_marks, "apostrophes": apostrophes, "bfloat16": bfloat16}
    scheme = MarkScheme(marks, leading=leading_marks)
    return AdapterModel(NAME, settings, scheme.extended(optional_marks, apostrophes=apostrophes))


class AdapterModel(TrainableModel):
    """Its parameters are the adapter and the output layer. The encoder is loaded at first use."""

    layout = Layout(paragraph_sign="", cut_sign="...")
    scale = 2.0  # of the adapter's change to a layer
    # The output layer reads (state - centre) * gain. An encoder's states lie close together, far
    # from zero, and training on them as they are starts slowly.
    centre: NDArray[np.float32] = np.zeros(0, "float32")
    gain: NDArray[np.float32] = np.zeros(0, "float32")
    int8 = False  # whether the encoder scores in whole numbers, on a CPU that is quick at them
    sha256 = ""  # of the encoder's weights
    partner: Partner | None = None  # it takes no part in updates
    _scorer: "Encoder | None"  # with the adapter merged into it
    _learner: "Encoder | None" = None

    def build(self, text: TrainingText) -> None:
        require("peft", extra="transformers")  # before the corpus is read, not after
        encoder = self._new_encoder()
        self.window, self.chooses_by_word = Window(size=128, margin=16), True
        texts = iter(text.texts)
        first = list(islice(texts, 50))
        self._measure_states(encoder, first)
        counts = count_forms(chain(first, texts))
        self.spellings = Spellings.from_counts(counts, self.case)
        self.scripts = [] if self.lang == MULTILINGUAL else main_scripts(counts)
        priors = self._priors()
        output = {"output_W": np.zeros((PIECES_READ * encoder.width, len(priors)))}
        set_params(self, encoder.new_adapter(self.settings["rank"]) | output | {"output_b": priors})

    def score(self, passages: list[Passage]) -> Scores:
        encoder = self._merged_encoder()
        scores = self._output(self._standardize(encoder.read(self._splitter(encoder)(passages))))
        return self.partner.mix(scores, self, passages) if self.partner else scores

    def score_for_update(self, passages: list[Passage], dropout: float) -> tuple[Scores, Backprop]:
        if self._learner is None:
            encoder = self._new_encoder()
            encoder.attach(self._adapter(), self.scale)
            self._learner = encoder
        states, get_gradients = self._learner.read_for_update(
            self._splitter(self._learner)(passages),
            self._adapter(),
            dropout=dropout,
            bfloat16=self.settings["bfloat16"],
        )
        inputs = self._standardize(states)

        def backprop(gradient: Scores) -> None:
            d_scores = gradient.emissions
            self.inc_grad("output_W", inputs.T @ d_scores)
            self.inc_grad("output_b", d_scores.sum(axis=0))
            d_inputs = (d_scores @ self.get_param("output_W").T).reshape(states.shape)
            for name, own in get_gradients(d_inputs * self.ops.xp.asarray(self.gain)).items():
                self.inc_grad(name, own)

        return self._output(inputs), backprop

    def get_tables(self) -> dict[str, Any]:
        own = {key: getattr(self, key) for key in ("scale", "centre", "gain", "int8", "sha256")}
        partner = self.partner.to_dict() if self.partner else None
        return own | {"layout": self.layout._asdict(), "partner": partner}

    def set_tables(self, tables: dict[str, Any]) -> None:
        self.scale, self.centre, self.gain = tables["scale"], tables["centre"], tables["gain"]
        self.sha256, self.layout = tables["sha256"], Layout(**tables["layout"])
        self.int8 = tables.get("int8", False)
        if saved := tables["partner"]:
            self.partner = Partner.from_dict(saved)
            self.spellings.update(self.partner.model.spellings | self.spellings)

    def load_encoder(self) -> None:
        self._merged_encoder()

    def save_encoder(self, folder: Path) -> None:
        if self.lang:
            copy_encoder(self._folder, folder)

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Another process loads its own encoder."""
        loaded = {"_scorer", "_learner", "_folder", "_tokenizer"}
        own, slots = cast(tuple[dict[str, Any], dict[str, Any]], super().__getstate__())
        return {key: value for key, value in own.items() if key not in loaded}, slots

    @cached_property
    def _folder(self) -> Path:
        folder, self.sha256 = find_encoder(self.settings["name"], self.encoder_folder, self.sha256)
        return folder

    @cached_property
    def _tokenizer(self) -> Any:
        tokenizer = require("tokenizers").Tokenizer.from_file(str(self._folder / TOKENIZER))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # a user's "<mask>" is text
        return tokenizer

    def _merged_encoder(self) -> "Encoder":
        with _LOADING:
            if self._scorer is None:
                encoder = self._new_encoder()
                encoder.merge(self._adapter(), self.scale)
                if self.int8:
                    encoder.quantize()
                self._scorer = encoder
            return self._scorer

    def _new_encoder(self) -> "Encoder":
        for library in ("torch", "transformers"):
            require(library, extra="transformers")
        from .network import Encoder

        return Encoder(self._folder, like=self.ops.xp.zeros(1))

    def _splitter(self, encoder: "Encoder") -> PieceSplitter:
        return PieceSplitter(self._tokenizer, encoder.limit, self.layout, self.case)

    def _adapter(self) -> dict[str, Array]:
        return {name: value for name, value in get_params(self).items() if ".lora_" in name}

    def _standardize(self, states: Array) -> Array:
        centre, gain = map(self.ops.xp.asarray, (self.centre, self.gain))
        return ((states - centre) * gain).reshape(len(states), -1)

    def _output(self, inputs: Array) -> Scores:
        return Scores(inputs @ self.get_param("output_W") + self.get_param("output_b"))

    def _measure_states(self, encoder: "Encoder", texts: Iterable[str]) -> None:
        starts = (Passage.of(self.case.lower(text[:150]), self.case) for text in texts)
        if not (passages := [passage for passage in starts if passage.words]):
            raise ValueError("The training text starts with no words. Check `--paths.train`.")
        states = encoder.read(self._splitter(encoder)(passages))
        states = self.ops.to_numpy(states).reshape(-1, encoder.width)
        self.centre, self.gain = states.mean(axis=0), 0.5 / (states.std(axis=0) + 0.01)

    def _priors(self) -> NDArray[Any]:
        """Start each label at about the logarithm of how often it is right."""
        usual = [TITLE] + [
            len(self.shapes) + i
            for i, label in enumerate(self.scheme.labels)
            if label in (Label(False, ","), Label(False, "."))
        ]
        priors = np.concatenate([[0.0] + [-6.0] * (size - 1) for size in self.chains.values()])
        priors[usual] = -3.0
        return priors
