"""An adapter on a frozen encoder, under the same chains of labels as the joint model's."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from ...text.arrays import Array
from ...text.case import TITLE
from ...text.inventory import USUAL_MARKS
from ...text.languages import MULTILINGUAL
from ...text.marks import HYPHEN, QUOTED_QUESTION, Label, MarkScheme
from ...text.passages import Passage
from ...text.scripts import main_scripts
from ...text.spellings import Spellings
from ...text.words import count_forms
from ...text.written import WRITTEN_LABELS
from ..contract import Backprop, Scores, TrainableModel, TrainingText, Window
from ..layers.graph import Graph, Session
from ..layers.graph_cache import open_graph
from ..layers.layout import Layout
from ..layers.params import (
    check_sizes,
    get_params,
    host_params,
    require_torch,
    scores_on_gpu,
    set_params,
)
from ..locks import LOADING, shared
from ..pretrained import WEIGHTS
from .calibration import Balance
from .encoder import CONFIG, TOKENIZER, Encoder, FolderEncoder, Splitter
from .ensemble import Ensemble
from .hub import find_encoder, revision_of
from .network import Weights, add_network, run_network
from .packed import PACKED, PackedEncoder
from .pieces import PIECES_READ, EncodedPassage, encode

if TYPE_CHECKING:
    from .network_torch import TorchEncoder

NAME = "spacy-truecase.Adapter.v1"
INSIDE_PIECE = 8.0  # the log-odds of no mark between two characters of one piece


def build_adapter_v1(
    *,
    name: str = "FacebookAI/roberta-base",
    rank: int = 16,
    frozen_blocks: int = 0,
    marks: Sequence[str] = USUAL_MARKS,
    leading_marks: Sequence[str] = (),
    optional_marks: Sequence[str] = (),
    apostrophes: bool = False,
    hyphens: bool = False,
    quoted_questions: bool = False,
    written: bool = False,
    bfloat16: bool = False,
    int8: bool = False,
) -> TrainableModel:
    """Build a model that trains a low-rank adapter (Hu et al. 2022) on a frozen encoder.

    The scores are W [h_first; h_last; h_next], the states of a word's outer pieces and the next.

    name (str): A BERT, RoBERTa, XLM-R or CamemBERT, as a Hub name or a folder.
    rank (int): The rank of the change to each linear layer.
    frozen_blocks (int): How many of the encoder's first blocks get no change, which saves time.
    marks (Sequence[str]): The marks that may follow a word. With "." comes an abbreviation's dot.
    leading_marks (Sequence[str]): The marks that may precede a word, such as "¿".
    optional_marks (Sequence[str]): More marks to learn, which are added only where a user asks.
    apostrophes (bool): Whether to learn apostrophes too, which are also added only on request.
    hyphens (bool): Whether to learn where a hyphen joins two words, which is also only on request.
    quoted_questions (bool): Whether to learn the "?" that ends a quotation and not its sentence.
    written (bool): Whether to learn how spoken English is written, which `rewrite` asks.
    bfloat16 (bool): Whether to train in half precision, which is quicker on hardware that has it.
    int8 (bool): Whether to train with the encoder in int8, which is quicker on any other CPU.
    RETURNS (TrainableModel): The model, with no weights yet.

    >>> import spacy
    >>> model = {"@architectures": "spacy-truecase.Adapter.v1", "marks": [",", "."]}
    >>> spacy.blank("en").add_pipe("punct_restorer", config={"model": model}).labels
    (',', '.')
    """
    check_sizes(rank=rank)
    settings = {"name": name, "rank": rank, "marks": marks, "leading_marks": leading_marks}
    settings |= {"optional_marks": optional_marks, "apostrophes": apostrophes, "bfloat16": bfloat16}
    settings |= {"hyphens": hyphens, "quoted_questions": quoted_questions, "int8": int8}
    settings |= {"frozen_blocks": frozen_blocks, "written": written}
    flags = [flag for flag, on in ((HYPHEN, hyphens), (QUOTED_QUESTION, quoted_questions)) if on]
    scheme = MarkScheme(
        marks, leading=leading_marks, flags=flags, written=WRITTEN_LABELS if written else ()
    )
    return AdapterModel(NAME, settings, scheme.extended(optional_marks, apostrophes=apostrophes))


class AdapterModel(TrainableModel):
    """An adapter and an output layer. The encoder is no parameter, and is loaded at first use."""

    pause_network = "encoder"
    layout = Layout(paragraph_sign="", cut_sign="...")
    scale = 2.0  # of the adapter's change to a layer
    # The output layer reads (state - centre) * gain. An encoder's states lie close together, far
    # from zero, and training on them as they are starts slowly.
    centre: NDArray[np.float32] = np.zeros(0, "float32")
    gain: NDArray[np.float32] = np.zeros(0, "float32")
    int8 = False  # whether the encoder scores in int8 on a CPU
    revision = ""  # of the encoder on the Hub
    checksums: dict[str, str] | None = None  # the SHA-256 of each of the encoder's files
    packed: bytes | Path | None = None  # a packed encoder, which the model's own file holds
    ensemble: Ensemble | None = None  # it takes no part in updates
    _loaded = ("_scorer", "_encoder", "_torch_encoder")
    _encoder: Encoder | None = None
    _torch_encoder: "TorchEncoder | None" = None

    @property
    def shares_threads(self) -> bool:
        return not scores_on_gpu(self)

    @property
    def encoder(self) -> Encoder:
        with LOADING:
            self._encoder = self._encoder or self._open_encoder()
            return self._encoder

    def build(self, text: TrainingText) -> None:
        require_torch(self)  # before the corpus is read, not after
        self.window, self.chooses_by_word = Window(size=128, margin=16), True
        texts = iter(text.texts)
        first = list(islice(texts, 50))
        self._measure_states(first)
        counts = count_forms(chain(first, texts))
        self.spellings = Spellings.from_counts(counts, self.case)
        self.scripts = [] if self.lang == MULTILINGUAL else main_scripts(counts)
        priors = self._priors()
        W = np.zeros((PIECES_READ * self.encoder.width, len(priors)))
        set_params(self, self.new_adapter() | {"output_W": W, "output_b": priors})

    def new_adapter(self) -> dict[str, Array]:
        """Return the parameters of an adapter that changes nothing yet."""
        params, rank = {}, self.settings["rank"]
        frozen, count = self.settings["frozen_blocks"], len(self.encoder.blocks)
        if not 0 <= frozen < count:
            raise ValueError(f"`frozen_blocks` must be from 0 to {count - 1}; got {frozen}.")
        for name in self.encoder.linear_layers(frozen):
            n_outputs, n_inputs = self.encoder.tensor(f"{name}.weight").shape
            params[f"{name}.lora_A"] = np.random.uniform(-1, 1, (rank, n_inputs)) / n_inputs**0.5
            params[f"{name}.lora_B"] = np.zeros((n_outputs, rank))
        return params

    def score(self, passages: list[Passage]) -> Scores:
        if scores_on_gpu(self):
            encoded = self.encode(passages)
            states = self._in_torch().read(encoded, self._adapter(), self.scale)
            emissions = self._output(self._standardize(states))
        else:
            session, splitter = self._open_scorer()
            encoded = self.encode(passages, splitter)
            emissions = run_network(session, splitter, encoded)
        scores = self._as_scores(emissions, encoded)
        return self.ensemble.mix(scores, self, passages) if self.ensemble else scores

    def score_for_update(self, passages: list[Passage], dropout: float) -> tuple[Scores, Backprop]:
        return self.score_encoded(self.encode(passages), dropout)

    def score_encoded(
        self, encoded: list[EncodedPassage], dropout: float
    ) -> tuple[Scores, Backprop]:
        states, get_gradients = self._in_torch().read_for_update(
            encoded, self._adapter(), self.scale, dropout
        )
        inputs = self._standardize(states)

        def backprop(gradient: Scores) -> None:
            d_scores = gradient.emissions
            self.inc_grad("output_W", inputs.T @ d_scores)
            self.inc_grad("output_b", d_scores.sum(axis=0))
            d_inputs = (d_scores @ self.get_param("output_W").T).reshape(states.shape)
            for name, d_param in get_gradients(d_inputs * self.ops.xp.asarray(self.gain)).items():
                self.inc_grad(name, d_param)

        return self._as_scores(self._output(inputs), encoded), backprop

    def encode(
        self, passages: Iterable[Passage], splitter: Splitter | None = None
    ) -> list[EncodedPassage]:
        splitter = splitter or self.encoder
        return [part for p in passages for part in encode(p, splitter, self.layout, self.case)]

    def get_tables(self) -> dict[str, Any]:
        keys = ("scale", "centre", "gain", "int8", "revision", "checksums")
        return {key: getattr(self, key) for key in keys} | {
            "layout": self.layout._asdict(),
            "packed": self.packed.read_bytes() if isinstance(self.packed, Path) else self.packed,
            "ensemble": self.ensemble.to_dict() if self.ensemble else None,
        }

    def set_tables(self, tables: dict[str, Any]) -> None:
        for key in ("scale", "centre", "gain", "int8", "revision", "checksums", "packed"):
            setattr(self, key, tables[key])
        self.layout = Layout(**tables["layout"])
        if isinstance(tables["packed"], str):  # only the wheel's own file names its encoder
            self.packed = WEIGHTS / tables["packed"]
        if saved := tables["ensemble"]:
            self.ensemble = Ensemble.from_dict(saved)
            self.spellings.update(self.ensemble.model.spellings | self.spellings)

    def case_counts(self, word: str) -> NDArray[Any]:
        return self.ensemble.model.case_counts(word) if self.ensemble else super().case_counts(word)

    def load_encoder(self) -> None:
        self._in_torch() if scores_on_gpu(self) else self._open_scorer()

    def save_encoder(self, folder: Path) -> None:
        if self.lang and not self.packed:
            cast(FolderEncoder, self.encoder).copy_to(folder)

    def _open_encoder(self) -> Encoder:
        checksums = self.checksums or {}
        if isinstance(self.packed, bytes):
            return PackedEncoder(self.packed, checksums[PACKED], "The model's encoder")
        if self.packed:
            return PackedEncoder(self.packed.read_bytes(), checksums[PACKED], self.packed)
        encoder = find_encoder(self.settings["name"], self.revision, checksums, self.encoder_folder)
        self.checksums = encoder.checksums
        self.revision = self.revision if checksums else revision_of(encoder.folder)
        return encoder

    def _open_scorer(self) -> tuple[Session, Splitter]:
        with LOADING:
            if not self._scorer:
                # In float32 it is too large to keep.
                is_kept = self.identity and self.int8
                encoder = "packed" if self.packed else self.encoder.identity
                session = open_graph(
                    self._add_network, f"{self.identity} {encoder}" if is_kept else ""
                )
                self._scorer = session, self._splitter(session)
            return self._scorer

    def _add_network(self, graph: Graph) -> str:
        encoder = self._encoder or self._open_encoder()  # a packed one is large, and is not kept
        encoder.verify()
        weights = Weights(encoder, host_params(self), self.scale, Balance(self.centre, self.gain))
        return add_network(graph, weights, int8=self.int8)

    def _splitter(self, session: Session) -> Splitter:
        if not self.packed:
            return self.encoder
        notes = session.get_modelmeta().custom_metadata_map
        files = notes[CONFIG].encode(), notes[TOKENIZER].encode()
        return shared((self.checksums or {})[PACKED], lambda: Splitter(*files, "the encoder"))

    def _in_torch(self) -> "TorchEncoder":
        require_torch(self)
        from .network_torch import TorchEncoder

        precision = "bfloat16" if self.settings["bfloat16"] else "float32"
        if self.settings["int8"] and precision == "float32" and not scores_on_gpu(self):
            precision = "int8"
        with LOADING:
            if not self._torch_encoder or self._torch_encoder.precision != precision:
                like = self.ops.xp.zeros(1)
                self._torch_encoder = TorchEncoder(self.encoder, like, precision)
            return self._torch_encoder

    def _adapter(self) -> dict[str, Array]:
        return {name: value for name, value in get_params(self).items() if ".lora_" in name}

    def _standardize(self, states: Array) -> Array:
        centre, gain = map(self.ops.xp.asarray, (self.centre, self.gain))
        return ((states - centre) * gain).reshape(len(states), -1)

    def _output(self, inputs: Array) -> Array:
        return inputs @ self.get_param("output_W") + self.get_param("output_b")

    def _as_scores(self, emissions: Array, encoded: list[EncodedPassage]) -> Scores:
        """Tell apart the characters of one piece, which read the same states."""
        if (inside := np.concatenate([passage.inside for passage in encoded])).any():
            emissions[np.flatnonzero(inside), len(self.shapes)] += INSIDE_PIECE
        return Scores(emissions)

    def _measure_states(self, texts: Iterable[str]) -> None:
        starts = (Passage.of(self.case.lower(text[:150]), self.case) for text in texts)
        if not (passages := [passage for passage in starts if passage.words]):
            raise ValueError("The training text starts with no words. Check `--paths.train`.")
        states = self._in_torch().read(self.encode(passages), {}, self.scale)
        states = self.ops.to_numpy(states).reshape(-1, self.encoder.width)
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
        if QUOTED_QUESTION in self.scheme.flags:
            priors[-1 - len(self.scheme.written)] = -1.5
        return priors
