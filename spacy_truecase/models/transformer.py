"""A spacy-transformers encoder under the CRFs of the joint model."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from ..text.case import CaseMap, case_map, normalize
from ..text.gaps import read_gap
from ..text.marks import MarkScheme
from . import outputs
from .crf import Array
from .encoder import find_transformer, load_encoder, new_encoder, training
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
from .padding import Padding, pad
from .params import set_params

NAME = "spacy-truecase.Transformer.v1"
_MAX_WORD, _MAX_GAP = 30, 4  # characters, so that one long word cannot fill the encoder
# The output layer starts from nothing, and would crawl at a rate that suits the encoder.
_GAIN = 8


def build_transformer_v1(
    *,
    name: str = "FacebookAI/roberta-base",
    marks: Sequence[str] = (",", ".", "?"),
    leading_marks: Sequence[str] = (),
    train_embeddings: bool = False,
    bfloat16: bool = False,
) -> RestorerModel:
    """scores = W [h_t; h_(t+1)], where h is the mean of the encoder's states for a word.

    name: a Hugging Face encoder, as a Hub name or a folder. Only `initialize` reads it.
    train_embeddings: also tune the encoder's input table, which doubles the cost of an update.
    bfloat16: train in half precision on a CPU, which is quicker on one that has it.
    """
    encoder = new_encoder(name)
    attrs = {
        "scheme": MarkScheme(marks, leading=leading_marks),
        "lang": "",
        "learn": learn,
        "bias": {},
        "mixed_forms": {},
        "train_embeddings": train_embeddings,
        "bfloat16": bfloat16,
    }
    return Model(NAME, forward, init=init, attrs=attrs, layers=[encoder])


def init(model: RestorerModel, X: Source | None = None, Y: object = None) -> None:
    adopt_source(model, X)
    load_encoder(model.layers[0])
    crfs = outputs.new_params(model)
    shape = 2 * find_transformer(model).get_dim("nO"), sum(map(len, crfs.values()))
    set_params(model, {"output_W": np.zeros(shape), "output_b": np.zeros(shape[1]), **crfs})


def forward(model: RestorerModel, X: list[Passage], is_train: bool) -> tuple[list[Prediction], Any]:
    _check_trained(model)
    if not X:
        return [], no_backprop
    scores, padding, _ = _encode(model, X, is_train=False)
    lexicon = Lexicon.of_forms(model.attrs["mixed_forms"])
    return outputs.predict(model, X, to_numpy(scores), padding, lexicon), no_backprop


def learn(model: RestorerModel, X: list[Passage], Y: list[Answer], dropout: float) -> float:
    """Add the gradients of the CRFs' negative log-likelihood, and return it, per word."""
    _check_trained(model)
    _, allowed = outputs.read_answers(model, X, Y, Lexicon.of_forms(model.attrs["mixed_forms"]))
    settings = {key: model.attrs[key] for key in ("train_embeddings", "bfloat16")}
    with training(model, dropout=dropout, **settings):
        scores, padding, backprop = _encode(model, X, is_train=True)
    loss, d_scores = outputs.get_loss(model, scores, padding, allowed)
    backprop(d_scores)
    return loss


def _encode(
    model: RestorerModel, X: list[Passage], *, is_train: bool
) -> tuple[Array, Padding, Callable[[Array], None]]:
    ops, case = model.ops, case_map(model.attrs["lang"])
    vocab = Vocab()  # not the pipeline's, which would keep every string
    docs, flags = zip(*(_make_doc(vocab, passage, case) for passage in X), strict=True)
    arrays, backprop_encoder = model.layers[0](list(docs), is_train)
    tokens = ops.xp.concatenate(arrays)
    padding = pad(np.array([len(passage.words) for passage in X]))
    rows = np.flatnonzero(np.concatenate(flags))
    pairs = ops.xp.asarray(np.stack([rows, rows[padding.following]], axis=1))
    inputs, W = tokens[pairs].reshape(len(rows), -1), model.get_param("output_W")

    def backprop(d_scores: Array) -> None:
        d_scores = _GAIN * d_scores
        model.inc_grad("output_W", inputs.T @ d_scores)
        model.inc_grad("output_b", d_scores.sum(axis=0))
        d_tokens = ops.xp.zeros_like(tokens)
        ops.xp.add.at(d_tokens, pairs.ravel(), (d_scores @ W.T).reshape(pairs.size, -1))
        backprop_encoder(
            ops.xp.split(d_tokens, np.cumsum([len(doc) for doc in docs[:-1]]).tolist())
        )

    return _GAIN * (inputs @ W + model.get_param("output_b")), padding, backprop


def _make_doc(vocab: Vocab, passage: Passage, case: CaseMap) -> tuple[Doc, list[bool]]:
    """The passage as the encoder reads it, and which tokens are its words."""
    tokens: list[str] = []
    spaces: list[bool] = []
    is_word: list[bool] = []
    words = (
        case.apply(t, normalize(w), {}) for w, t in zip(passage.words, passage.typed, strict=True)
    )
    for gap, word in zip(map(read_gap, passage.gaps), [*words, ""], strict=True):
        marks = "".join(filter(str.isprintable, gap.plain.replace(" ", "")))[:_MAX_GAP]
        # Most tokenizers drop line ends, so a sign stands for them.
        ends = "||" if gap.breaks_paragraph else "|" * gap.breaks_line
        for token, space in ((marks, not gap.glued), (ends, True), (word[:_MAX_WORD], False)):
            if token:
                tokens.append(token)
                spaces.append(space)
                is_word.append(False)
            elif spaces:
                spaces[-1] |= space and not gap.glued
        if word:
            is_word[-1] = True
    return Doc(vocab, tokens, spaces), is_word


def _check_trained(model: RestorerModel) -> None:
    if not model.has_param("output_W"):
        raise untrained(model)
