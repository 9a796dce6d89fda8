"""The truecaser of Ramena et al. (2020), "An Efficient Architecture for Predicting the Case
of Characters using Sequence Models". A CRF labels each character as upper or lower case.
"""

from collections import Counter
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from ...text.arrays import Array
from ...text.marks import MarkScheme
from ...text.passages import Passage
from ...text.scripts import main_scripts
from ..contract import Backprop, Scores, TrainableModel, TrainingText
from ..layers.graph_cache import open_graph
from ..layers.params import (
    check_sizes,
    get_params,
    host_params,
    require_torch,
    scores_on_gpu,
    set_params,
)
from . import network
from .alphabet import Alphabet, LetterBatch

NAME = "spacy-truecase.Characters.v1"
_MAX_ALPHABET = 500
_NETWORK_SETTINGS = ("embed_width", "cnn", "filters", "window", "width", "depth")


def build_characters_v1(
    *,
    embed_width: int = 64,
    cnn: bool = True,
    filters: int = 32,
    window: int = 5,
    width: int = 150,
    depth: int = 2,
    recurrent_dropout: float = 0.25,
    crf: bool = True,
    bfloat16: bool = False,
) -> TrainableModel:
    """Build a CNN, a BiLSTM and a CRF over characters. It restores case, and no marks.

    embed_width (int): The size of a character's embedding.
    cnn (bool): Whether to have the convolution. Without it, the BiLSTM reads the embeddings.
    filters (int): The number of the convolution's filters.
    window (int): The number of characters that a filter reads.
    width (int): The size of the LSTM's state in each direction.
    depth (int): The number of LSTM layers.
    recurrent_dropout (float): The share of recurrent weights that training drops. The dropout of
        the input is `training.dropout`.
    crf (bool): Whether to have the CRF. Without it, each character has a softmax of its own.
    bfloat16 (bool): Whether to train in half precision, which is quicker on hardware that has it.
    RETURNS (TrainableModel): The model, with no weights yet.

    >>> import spacy
    >>> model = {"@architectures": "spacy-truecase.Characters.v1", "cnn": False}
    >>> spacy.blank("en").add_pipe("truecaser", config={"model": model}).labels
    ()
    """
    sizes = {
        "embed_width": embed_width,
        "filters": filters,
        "window": window,
        "width": width,
        "depth": depth,
    }
    check_sizes(**sizes)
    if not 0 <= recurrent_dropout < 1:
        raise ValueError(f"`recurrent_dropout` must be from 0 to under 1; got {recurrent_dropout}.")
    switches = {"cnn": cnn, "crf": crf, "bfloat16": bfloat16}
    settings = {**sizes, **switches, "recurrent_dropout": recurrent_dropout}
    return CharacterModel(NAME, settings, MarkScheme([]))


class CharacterModel(TrainableModel):
    """A character CNN-BiLSTM-CRF, which scores on ONNX Runtime and trains in torch."""

    restores_marks = False
    alphabet = Alphabet()

    def build(self, text: TrainingText) -> None:
        require_torch(self)
        counts = Counter(" ")
        for document in text.texts:
            counts.update(self.case.lower(document))
        self.scripts = main_scripts(counts)
        common = [char for char, _ in counts.most_common(_MAX_ALPHABET)]
        self.alphabet = Alphabet("".join(sorted({*common, *"\"'"})))
        sizes = {key: self.settings[key] for key in _NETWORK_SETTINGS}
        set_params(self, network.new_params(len(self.alphabet.letters) + 1, **sizes))
        if self.settings["crf"]:
            set_params(self, {"crf": np.zeros((2, 2))})

    def score(self, passages: list[Passage]) -> Scores:
        batch = self.encode(passages)
        if scores_on_gpu(self):
            from . import network_torch

            return self._as_scores(
                network_torch.forward(get_params(self), batch, training=False)[0], batch
            )
        params = get_params(self) if self.ops.device_type == "cpu" else host_params(self)
        build = partial(network.add_network, params=params)
        self._scorer = scorer = self._scorer or open_graph(
            build, self.identity * self.keeps_weights
        )
        return self._as_scores(network.forward(scorer, params, batch), batch)

    def score_for_update(self, passages: list[Passage], dropout: float) -> tuple[Scores, Backprop]:
        return self.score_encoded(self.encode(passages), dropout)

    def encode(self, passages: list[Passage]) -> LetterBatch:
        return self.alphabet.read(passages)

    def score_encoded(self, batch: LetterBatch, dropout: float) -> tuple[Scores, Backprop]:
        require_torch(self)
        from . import network_torch

        emissions, get_gradients = network_torch.forward(
            get_params(self),
            batch,
            dropout=dropout,
            recurrent_dropout=self.settings["recurrent_dropout"],
            bfloat16=self.settings["bfloat16"],
        )

        def backprop(gradient: Scores) -> None:
            for name, d_param in get_gradients(gradient.emissions).items():
                self.inc_grad(name, d_param)
            for d_param in gradient.transitions:
                self.inc_grad("crf", d_param)

        return self._as_scores(emissions, batch), backprop

    def get_tables(self) -> dict[str, Any]:
        return {"alphabet": asdict(self.alphabet)}

    def set_tables(self, tables: dict[str, Any]) -> None:
        self.alphabet = Alphabet(**tables["alphabet"])

    def _as_scores(self, emissions: Array, batch: LetterBatch) -> Scores:
        transitions = [self.get_param("crf")] if self.settings["crf"] else []
        return Scores(emissions, transitions, letters=batch.letters)
