"""The joint model: one encoder of words, under CRFs for case and for marks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from thinc.api import Model, deserialize_attr, serialize_attr

from ..text.case import case_map
from ..text.marks import MarkScheme
from ..text.scripts import main_scripts
from . import network, outputs
from .features import Featurizer, Forgetting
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
from .lexicon import UNCOUNTED, Lexicon, count_texts, observe
from .optional import require
from .padding import pad
from .params import check_sizes, get_params, host_params, one_thread, set_params
from .pieces import Pieces, learn_pieces, load_embeddings
from .sparse import RowUpdates

NAME = "spacy-truecase.Joint.v1"
_COUNT_DROPOUT = 0.05


def build_joint_v1(
    *,
    marks: Sequence[str] = (",", ".", "?"),
    leading_marks: Sequence[str] = (),
    width: int = 192,
    depth: int = 2,
    embed_width: int = 160,
    char_filters: int = 64,
    max_pieces: int = 30000,
    bfloat16: bool = False,
) -> RestorerModel:
    """A character CNN, subword embeddings and case counts, under a BiLSTM and CRF outputs.

    marks: what may follow a word. With "." comes an abbreviation's dot.
    leading_marks: what may precede one, such as "¿".
    max_pieces: the size of the subword vocabulary, unless pretrained embeddings bring theirs.
    bfloat16: train in half precision, which is quicker on hardware that has it.
    """
    sizes = {
        "width": width,
        "depth": depth,
        "embed_width": embed_width,
        "char_filters": char_filters,
    }
    check_sizes(**sizes, max_pieces=max_pieces)
    attrs = {
        "scheme": MarkScheme(marks, leading=leading_marks),
        "lang": "",
        "scripts": [],
        "learn": learn,
        "bias": {},  # by mark, and "capital": added when decoding, and tuned on development text
        "tables": _Tables(),
        "sizes": sizes,
        "max_pieces": max_pieces,
        "bfloat16": bfloat16,
    }
    return Model(NAME, forward, init=init, attrs=attrs, shims=[RowUpdates()])


class _Tables:
    """Holds the featurizer, and tells thinc how to save one."""

    def __init__(self, featurizer: Featurizer | None = None, lang: str = "") -> None:
        self.featurizer = featurizer
        self.lang = lang


@serialize_attr.register(_Tables)
def _save_tables(_: _Tables, tables: _Tables, name: str, model: RestorerModel) -> Any:
    if (featurizer := tables.featurizer) is None:
        return None
    pieces, lexicon = featurizer.pieces.pieces, featurizer.lexicon.to_dict()
    return {"lang": tables.lang, "pieces": pieces, "lexicon": lexicon}


@deserialize_attr.register(_Tables)
def _load_tables(_: _Tables, data: Any, name: str, model: RestorerModel) -> _Tables:
    if data is None:
        return _Tables()
    lexicon = Lexicon.from_dict(data["lexicon"], case_map(data["lang"]))
    return _Tables(Featurizer(Pieces(data["pieces"]), lexicon), data["lang"])


def init(model: RestorerModel, X: Source | None = None, Y: object = None) -> None:
    source = adopt_source(model, X)
    require("torch")  # before the corpus is read, not after
    attrs = model.attrs
    lexicon, frequencies = count_texts(source.texts, case_map(source.lang))
    attrs["scripts"] = main_scripts(frequencies)
    embed_width = attrs["sizes"]["embed_width"]
    if source.embeddings:
        pieces, table = load_embeddings(source.embeddings, attrs["scripts"], embed_width)
    else:
        pieces = learn_pieces(frequencies, attrs["max_pieces"])
        table = np.random.normal(0, 0.5, (len(pieces.pieces), embed_width)).astype("float32")
    attrs["tables"] = _Tables(Featurizer(pieces, lexicon), source.lang)
    crfs = outputs.new_params(model)
    params = network.new_params(**attrs["sizes"], n_outputs=sum(map(len, crfs.values())))
    set_params(model, {**params, **crfs, "pieces": table})


def forward(model: RestorerModel, X: list[Passage], is_train: bool) -> tuple[list[Prediction], Any]:
    featurizer = _get_featurizer(model)
    if not X:
        return [], no_backprop
    params = host_params(model)
    batch = featurizer(X)
    padding = pad(batch.lengths)
    with one_thread():
        scores = network.forward(params, batch, padding)
        return outputs.predict(model, X, scores, padding, featurizer.lexicon), no_backprop


def learn(model: RestorerModel, X: list[Passage], Y: list[Answer], dropout: float) -> float:
    """Add the gradients of the CRFs' negative log-likelihood, and return it, per word."""
    require("torch")
    from . import network_torch

    ops = model.ops
    featurizer = _get_featurizer(model)
    shapes, allowed = outputs.read_answers(model, X, Y, featurizer.lexicon)
    pairs = [[UNCOUNTED, *observe(own, y.gaps)[1]] for own, y in zip(shapes, Y, strict=True)]
    batch = featurizer(X, Forgetting(np.concatenate(shapes), np.concatenate(pairs), _COUNT_DROPOUT))
    padding = pad(batch.lengths)
    params = get_params(model)
    table = params["pieces"]
    # The network sees only the rows that this batch uses, so their gradient stays small.
    used, renumbered = np.unique(np.maximum(batch.pieces, 0), return_inverse=True)
    batch = batch._replace(pieces=np.where(batch.pieces < 0, -1, renumbered))
    rows = ops.xp.asarray(used)
    scores, backprop = network_torch.forward(
        {**params, "pieces": table[rows]},
        batch,
        padding,
        dropout=dropout,
        bfloat16=model.attrs["bfloat16"],
    )
    loss, d_scores = outputs.get_loss(model, scores, padding, allowed)
    gradients = backprop(d_scores)
    (row_updates,) = model.shims
    assert isinstance(row_updates, RowUpdates)
    row_updates.add(table, rows, gradients.pop("pieces"))
    for name, gradient in gradients.items():
        model.inc_grad(name, gradient)
    return loss


def _get_featurizer(model: RestorerModel) -> Featurizer:
    if (featurizer := model.attrs["tables"].featurizer) is None:
        raise untrained(model)
    return featurizer
