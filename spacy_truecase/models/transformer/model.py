"""A spacy-transformers encoder stands under the same chains of labels as the joint model's."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...text.inventory import USUAL_MARKS
from ...text.marks import MarkScheme
from ...text.passages import Passage
from ..contract import Backprop, Scores, TrainableModel, TrainingText
from ..layers.chains import backprop_transitions, new_transitions, with_transitions
from ..layers.layout import Layout
from ..layers.padding import pad
from ..layers.params import set_params
from .encoder import find_transformer, load_encoder, new_encoder, refuse_pickles, training

NAME = "spacy-truecase.Transformer.v1"


def build_transformer_v1(
    *,
    name: str = "FacebookAI/roberta-base",
    marks: Sequence[str] = USUAL_MARKS,
    leading_marks: Sequence[str] = (),
    optional_marks: Sequence[str] = (),
    apostrophes: bool = False,
    train_embeddings: bool = False,
    bfloat16: bool = False,
) -> TrainableModel:
    """Build a model that fine-tunes a whole encoder.

    The scores are W [h_t; h_(t+1)], where h is the mean of the encoder's states for a word.

    name (str): A Hugging Face encoder, as a Hub name or a folder. Only `initialize` reads it.
    marks (Sequence[str]): The marks that may follow a word. With "." comes an abbreviation's dot.
    leading_marks (Sequence[str]): The marks that may precede a word, such as "¿".
    optional_marks (Sequence[str]): More marks to learn, which are added only where a user asks.
    apostrophes (bool): Whether to learn apostrophes too, which are also added only on request.
    train_embeddings (bool): Whether to tune the input table too, which doubles an update's cost.
    bfloat16 (bool): Whether to train in half precision, which is quicker on hardware that has it.
    RETURNS (TrainableModel): The model, with no weights yet.

    >>> import spacy
    >>> model = {"@architectures": "spacy-truecase.Transformer.v1", "marks": [",", "."]}
    >>> spacy.blank("en").add_pipe("punct_restorer", config={"model": model}).labels
    (',', '.')
    """
    settings = {
        "name": name,
        "marks": marks,
        "leading_marks": leading_marks,
        "optional_marks": optional_marks,
        "apostrophes": apostrophes,
        "train_embeddings": train_embeddings,
        "bfloat16": bfloat16,
    }
    scheme = MarkScheme(marks, leading=leading_marks)
    scheme = scheme.extended(optional_marks, apostrophes=apostrophes)
    return TransformerModel(NAME, settings, scheme, layers=[new_encoder(name)])


class TransformerModel(TrainableModel):
    """Its one layer is the encoder, and its parameters are those of the output."""

    layout = Layout()
    # The output layer starts from nothing, and would crawl at a rate that suits the encoder.
    gain = 8

    def build(self, text: TrainingText) -> None:
        load_encoder(self.layers[0])
        shape = 2 * find_transformer(self).get_dim("nO"), sum(self.chains.values())
        output = {"output_W": np.zeros(shape), "output_b": np.zeros(shape[1])}
        set_params(self, output | new_transitions(self))

    def score(self, passages: list[Passage]) -> Scores:
        return self._encode(passages, is_train=False)[0]

    def score_for_update(self, passages: list[Passage], dropout: float) -> tuple[Scores, Backprop]:
        switches = {key: self.settings[key] for key in ("train_embeddings", "bfloat16")}
        with training(self, dropout=dropout, **switches):
            return self._encode(passages, is_train=True)

    def get_tables(self) -> dict[str, Any]:
        return {"layout": self.layout._asdict(), "gain": self.gain}

    def set_tables(self, tables: dict[str, Any]) -> None:
        self.layout, self.gain = Layout(**tables["layout"]), tables["gain"]

    def from_dict(self, msg: dict[str, Any]) -> Self:
        refuse_pickles(msg["layers"][0])
        return super().from_dict(msg)

    def _encode(self, passages: list[Passage], *, is_train: bool) -> tuple[Scores, Backprop]:
        xp = self.ops.xp
        vocab = Vocab()  # not the pipeline's, which would keep every string
        spelt = [self.layout.spell(passage, self.case) for passage in passages]
        docs = [Doc(vocab, texts, spaces) for texts, spaces, _ in spelt]
        arrays, backprop_encoder = self.layers[0](docs, is_train)
        tokens = xp.concatenate(arrays)
        following = pad(np.array([len(passage.words) for passage in passages])).following
        rows = np.flatnonzero(np.concatenate([is_word for *_, is_word in spelt]))
        pairs = xp.asarray(np.stack([rows, rows[following]], axis=1))
        inputs, W = tokens[pairs].reshape(len(rows), -1), self.get_param("output_W")

        def backprop(gradient: Scores) -> None:
            backprop_transitions(self, gradient)
            d_scores = self.gain * gradient.emissions
            self.inc_grad("output_W", inputs.T @ d_scores)
            self.inc_grad("output_b", d_scores.sum(axis=0))
            d_tokens = xp.zeros_like(tokens)
            xp.add.at(d_tokens, pairs.ravel(), (d_scores @ W.T).reshape(pairs.size, -1))
            backprop_encoder(xp.split(d_tokens, np.cumsum([len(d) for d in docs[:-1]]).tolist()))

        emissions = self.gain * (inputs @ W + self.get_param("output_b"))
        return with_transitions(self, emissions), backprop
