"""The joint model: one encoder of words, under a chain of labels for case and one for marks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.inventory import USUAL_MARKS
from ...text.marks import MarkScheme
from ...text.passages import Passage
from ...text.scripts import main_scripts
from ..contract import Backprop, Scores, TrainableModel, TrainingText
from ..layers.chains import backprop_transitions, new_transitions, with_transitions
from ..layers.graph_cache import open_graph
from ..layers.padding import pad
from ..layers.params import (
    check_sizes,
    get_params,
    host_params,
    require_torch,
    scores_on_gpu,
    set_params,
)
from ..layers.sparse import RowUpdates
from ..locks import LOADING, shared
from . import network
from .features import CountDropout, FeatureSet, Featurizer
from .lexicon import Lexicon, count_texts, hash_word
from .pieces import Pieces, learn_pieces, load_embeddings

NAME = "spacy-truecase.Joint.v1"
_COUNT_DROPOUT = 0.05


def build_joint_v1(
    *,
    marks: Sequence[str] = USUAL_MARKS,
    leading_marks: Sequence[str] = (),
    optional_marks: Sequence[str] = (),
    apostrophes: bool = False,
    width: int = 192,
    depth: int = 2,
    embed_width: int = 160,
    char_filters: int = 64,
    max_pieces: int = 30000,
    bfloat16: bool = False,
) -> TrainableModel:
    """Build a BiLSTM over each word's letters, subword pieces and case counts.

    marks (Sequence[str]): The marks that may follow a word. With "." comes an abbreviation's dot.
    leading_marks (Sequence[str]): The marks that may precede a word, such as "¿".
    optional_marks (Sequence[str]): More marks to learn, which are added only where a user asks.
    apostrophes (bool): Whether to learn apostrophes too, which are also added only on request.
    width (int): The size of the LSTM's state in each direction.
    depth (int): The number of LSTM layers.
    embed_width (int): The size of a subword piece's embedding.
    char_filters (int): The number of filters over a word's letters.
    max_pieces (int): The size of the vocabulary, unless pretrained embeddings bring their own.
    bfloat16 (bool): Whether to train in half precision, which is quicker on hardware that has it.
    RETURNS (TrainableModel): The model, with no weights yet.

    >>> import spacy
    >>> model = {"@architectures": "spacy-truecase.Joint.v1", "marks": [".", "!"]}
    >>> spacy.blank("en").add_pipe("punct_restorer", config={"model": model}).labels
    ('.', '!')
    """
    sizes = {
        "width": width,
        "depth": depth,
        "embed_width": embed_width,
        "char_filters": char_filters,
        "max_pieces": max_pieces,
    }
    check_sizes(**sizes)
    settings = {"marks": marks, "leading_marks": leading_marks, "bfloat16": bfloat16, **sizes}
    settings |= {"optional_marks": optional_marks, "apostrophes": apostrophes}
    scheme = MarkScheme(marks, leading=leading_marks)
    return JointModel(settings, scheme.extended(optional_marks, apostrophes=apostrophes))


class JointModel(TrainableModel):
    """A BiLSTM over words, which scores on ONNX Runtime and trains in torch."""

    featurizer: Featurizer
    int8 = False  # whether the LSTM scores in int8 on a CPU, which is twice as quick

    def __init__(self, settings: dict[str, Any], scheme: MarkScheme) -> None:
        self.row_updates = RowUpdates()
        super().__init__(NAME, settings, scheme, shims=[self.row_updates])

    def build(self, text: TrainingText) -> None:
        require_torch(self)  # before the corpus is read, not after
        lexicon, self.spellings, frequencies = count_texts(text.texts, self.case)
        self.scripts = main_scripts(frequencies)
        sizes = {key: self.settings[key] for key in ("width", "depth", "char_filters")}
        embed_width = self.settings["embed_width"]
        if text.embeddings:
            pieces, table = load_embeddings(text.embeddings, self.scripts, embed_width)
        else:
            pieces = learn_pieces(frequencies, self.settings["max_pieces"])
            table = np.random.normal(0, 0.5, (len(pieces.pieces), embed_width)).astype("float32")
        self.featurizer = Featurizer(FeatureSet(), pieces, lexicon)
        params = network.new_params(
            self.featurizer, embed_width=embed_width, n_outputs=sum(self.chains.values()), **sizes
        )
        set_params(self, {**params, **new_transitions(self), "pieces": table})

    def score(self, passages: list[Passage]) -> Scores:
        batch = self.featurizer(passages)
        if scores_on_gpu(self):
            from . import network_torch

            emissions, _ = network_torch.forward(
                get_params(self), batch, pad(batch.lengths), training=False
            )
            return with_transitions(self, emissions)
        with LOADING:
            self._scorer = scorer = self._scorer or open_graph(
                lambda graph: network.add_network(
                    graph, host_params(self, skip="pieces"), int8=self.int8
                ),
                f"{self.identity} int8" if self.identity and self.int8 else "",
            )
        return with_transitions(
            self, network.forward(scorer, self.peek_param, batch, int8=self.int8)
        )

    def score_for_update(self, passages: list[Passage], dropout: float) -> tuple[Scores, Backprop]:
        require_torch(self)
        from . import network_torch

        batch = self.featurizer(passages, CountDropout.of(passages, self.case, _COUNT_DROPOUT))
        params = get_params(self)
        table = params["pieces"]
        # The network sees only the rows that this batch uses, so their gradient stays small.
        used, renumbered = np.unique(np.maximum(batch.pieces, 0), return_inverse=True)
        batch = batch._replace(pieces=np.where(batch.pieces < 0, -1, renumbered))
        rows = self.ops.xp.asarray(used)
        emissions, get_gradients = network_torch.forward(
            {**params, "pieces": table[rows]},
            batch,
            pad(batch.lengths),
            dropout=dropout,
            bfloat16=self.settings["bfloat16"],
        )

        def backprop(gradient: Scores) -> None:
            backprop_transitions(self, gradient)
            gradients = get_gradients(gradient.emissions)
            self.row_updates.add(table, rows, gradients.pop("pieces"))
            for name, d_param in gradients.items():
                self.inc_grad(name, d_param)

        return with_transitions(self, emissions), backprop

    def is_usually_lower(self, words: Sequence[str]) -> NDArray[np.bool_]:
        return self.featurizer.lexicon.is_usually_lower(words)

    def case_counts(self, word: str) -> NDArray[Any]:
        return self.featurizer.lexicon.words.get(np.array([hash_word(word)], np.uint32))[0].astype(
            int
        )

    def get_tables(self) -> dict[str, Any]:
        if not self.lang:
            return {}
        return {
            "features": self.featurizer.features._asdict(),
            "pieces": self.featurizer.pieces.to_dict(),
            "lexicon": self.featurizer.lexicon.to_dict(),
            "int8": self.int8,
        }

    def set_tables(self, tables: dict[str, Any]) -> None:
        if tables:
            self.int8 = tables.get("int8", False)
            self.featurizer = shared(
                self.identity,
                lambda: Featurizer(
                    FeatureSet(**tables["features"]),
                    Pieces(**tables["pieces"]),
                    Lexicon.from_dict(tables["lexicon"]),
                ),
            )
