"""The joint model: one encoder of words, under CRFs for case and for marks."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import srsly
from thinc.api import Model, deserialize_attr, serialize_attr, to_numpy
from threadpoolctl import ThreadpoolController

from ..text.case import LOWER, MIXED, SHAPES, TITLE, CaseMap, case_map
from ..text.marks import MarkScheme
from ..text.scripts import main_scripts
from . import network
from .crf import CRF
from .features import Featurizer, Forgetting, pad
from .interface import Answer, Passage, Prediction, RestorerModel, Source
from .lexicon import MAX_COUNT, UNCOUNTED, Lexicon, count_texts, hash_word, observe
from .optional import require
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
    for name, size in {**sizes, "max_pieces": max_pieces}.items():
        if size < 1:
            raise ValueError(f"`{name}` must be at least 1; got {size}.")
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


@serialize_attr.register(MarkScheme)
def _save_scheme(_: MarkScheme, scheme: MarkScheme, name: str, model: RestorerModel) -> bytes:
    return srsly.msgpack_dumps(scheme.to_dict())


@deserialize_attr.register(MarkScheme)
def _load_scheme(_: MarkScheme, data: bytes, name: str, model: RestorerModel) -> MarkScheme:
    return MarkScheme(**srsly.msgpack_loads(data))


def init(model: RestorerModel, X: Source | None = None, Y: object = None) -> None:
    if X is None:
        raise ValueError("The joint model needs text to start from: call `nlp.initialize()`.")
    require("torch")  # before the corpus is read, not after
    attrs = model.attrs
    lexicon, frequencies = count_texts(X.texts, case_map(X.lang))
    attrs["lang"], attrs["scripts"] = X.lang, main_scripts(frequencies)
    attrs["scheme"] = MarkScheme(
        attrs["scheme"].marks,
        leading=attrs["scheme"].leading,
        abbreviations=X.scheme.abbreviations,
        starters=X.scheme.starters,
    )
    embed_width = attrs["sizes"]["embed_width"]
    if X.embeddings:
        pieces, table = load_embeddings(X.embeddings, attrs["scripts"], embed_width)
    else:
        pieces = learn_pieces(frequencies, attrs["max_pieces"])
        table = np.random.normal(0, 0.5, (len(pieces.pieces), embed_width)).astype("float32")
    attrs["tables"] = _Tables(Featurizer(pieces, lexicon), X.lang)
    outputs = {name: len(labels) for name, labels in _labels(model).items()}
    params = network.new_params(**attrs["sizes"], n_outputs=sum(outputs.values()))
    params |= {name: np.zeros((size, size), "float32") for name, size in outputs.items()}
    for name, value in {**params, "pieces": table}.items():
        model.set_param(name, model.ops.xp.asarray(value))


def forward(model: RestorerModel, X: list[Passage], is_train: bool) -> tuple[list[Prediction], Any]:
    featurizer = _get_featurizer(model)
    if not X:
        return [], _no_backprop
    params = {name: to_numpy(model.get_param(name)) for name in model.param_names}
    batch = featurizer(X)
    padding = pad(batch.lengths)
    best = {"leading_crf": np.zeros(len(batch.types), "int64")}
    probs, labels = {}, _labels(model)
    with _blas().limit(limits=1, user_api="blas"):
        scores = network.forward(params, batch, padding)
        for name, columns in _columns(model):
            crf, emissions = CRF(params[name]), scores[:, columns][padding.forward]
            marginals = crf.marginals(emissions, padding.mask)
            probs[name] = marginals.reshape(padding.mask.size, -1)[padding.from_forward]
            # After the marginals: a bias moves the choice, and leaves the probabilities true.
            emissions += [model.attrs["bias"].get(label, 0.0) for label in labels[name]]
            best[name] = crf.decode(emissions, padding.mask).ravel()[padding.from_forward]
    words = [word for passage in X for word in passage.words]
    case = case_map(model.attrs["lang"])
    forms, form_probs = _spell(words, best["case_crf"], probs["case_crf"], case, featurizer.lexicon)
    whole = (forms, form_probs, best["mark_crf"], probs["mark_crf"], best["leading_crf"])
    bounds = pairwise([0, *batch.lengths.cumsum().tolist()])
    return [Prediction._make(part[a:b] for part in whole) for a, b in bounds], _no_backprop


def learn(model: RestorerModel, X: list[Passage], Y: list[Answer], dropout: float) -> float:
    """Add the gradients of the CRFs' negative log-likelihood, and return it, per word."""
    require("torch")
    from . import network_torch

    ops = model.ops
    allowed, forgetting = _read_answers(model, X, Y)
    batch = _get_featurizer(model)(X, forgetting)
    padding = pad(batch.lengths)
    params = {name: model.get_param(name) for name in model.param_names}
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
    mask, to_grid, from_grid = map(
        ops.xp.asarray, (padding.mask, padding.forward, padding.from_forward)
    )
    loss, d_scores = 0.0, ops.xp.empty_like(scores)
    for name, columns in _columns(model):
        gold = ops.xp.asarray(allowed[name])[to_grid]
        part, d_emissions, d_crf = CRF(params[name]).loss(scores[:, columns][to_grid], mask, gold)
        d_scores[:, columns] = d_emissions.reshape(mask.size, -1)[from_grid] / len(scores)
        model.inc_grad(name, d_crf / len(scores))
        loss += part / len(scores)
    gradients = backprop(d_scores)
    (row_updates,) = model.shims
    assert isinstance(row_updates, RowUpdates)
    row_updates.add(table, rows, gradients.pop("pieces"))
    for name, gradient in gradients.items():
        model.inc_grad(name, gradient)
    return loss


def _read_answers(
    model: RestorerModel, X: list[Passage], Y: list[Answer]
) -> tuple[dict[str, Any], Forgetting]:
    """For each CRF, the labels that each word may have; and the counts that give them away."""
    scheme: MarkScheme = model.attrs["scheme"]
    case, lexicon = case_map(model.attrs["lang"]), _get_featurizer(model).lexicon
    label_ids = {label: i for i, label in enumerate(scheme.labels)}
    all_shapes: list[Any] = []
    pair_columns: list[Any] = []
    marks, leading, starts = [], [], []
    for forms, gaps in Y:
        all_shapes.append(np.array([case.shape(form) for form in forms]))
        pair_columns += [[UNCOUNTED], observe(all_shapes[-1], gaps)[1]]
        labels, opens = scheme.read(forms, gaps)
        marks += [label_ids[label] for label in labels]
        starts += opens[:-1]
        if scheme.leading:
            leading += [["", *scheme.leading].index(scheme.read_leading(g)) for g in gaps[:-1]]
    shapes = np.concatenate(all_shapes)
    words = [word for passage in X for word in passage.words]
    all_forms = [form for answer in Y for form in answer.forms]
    for i in np.flatnonzero(shapes == MIXED):
        lexicon.learn_form(all_forms[i], case)
    # A sentence's first capital hides whether the word has one of its own, so either label will
    # do. But a word that is nearly always lower case is taken to be so, unless a name may follow.
    cases = np.eye(len(SHAPES), dtype=bool)[shapes]
    hidden = np.flatnonzero(np.array(starts) & (shapes == TITLE))
    cases[hidden, LOWER] = True
    counts = lexicon.words.get(np.array([hash_word(words[i]) for i in hidden], np.uint32))
    is_common = (counts[:, LOWER] == MAX_COUNT) & (counts[:, TITLE] < MAX_COUNT // 2)
    cases[hidden[is_common & (np.append(shapes, LOWER)[hidden + 1] == LOWER)], TITLE] = False
    allowed = {
        "case_crf": cases,
        "mark_crf": np.eye(len(scheme.labels), dtype=bool)[marks],
        "leading_crf": np.eye(len(scheme.leading) + 1, dtype=bool)[leading],
    }
    return allowed, Forgetting(shapes, np.concatenate(pair_columns), _COUNT_DROPOUT)


def _spell(
    words: list[str], shapes: Any, probs: Any, case: CaseMap, lexicon: Lexicon
) -> tuple[list[str], Any]:
    """Each word's form, and the probabilities of it inside a sentence and at the start of one."""
    forms = list(words)
    for i in np.flatnonzero(shapes).tolist():
        forms[i] = case.apply(shapes[i], words[i], lexicon.mixed_forms)
    inside = probs[np.arange(len(words)), shapes]
    initial = np.where(shapes <= TITLE, probs[:, LOWER] + probs[:, TITLE], inside)
    return forms, np.stack([inside, initial], axis=1)


def _labels(model: RestorerModel) -> dict[str, list[str]]:
    """What each label of each CRF adds to a word."""
    scheme: MarkScheme = model.attrs["scheme"]
    labels = {
        "case_crf": ["" if shape == LOWER else "capital" for shape in SHAPES],
        "mark_crf": [label.mark for label in scheme.labels],
    }
    return labels | {"leading_crf": ["", *scheme.leading]} if scheme.leading else labels


def _columns(model: RestorerModel) -> Iterator[tuple[str, slice]]:
    start = 0
    for name, labels in _labels(model).items():
        yield name, slice(start, start + len(labels))
        start += len(labels)


def _get_featurizer(model: RestorerModel) -> Featurizer:
    if (featurizer := model.attrs["tables"].featurizer) is None:
        raise ValueError(
            f"This {NAME} model has no weights yet. Train it with `spacy train`, or leave `model` "
            "unset to use the bundled weights."
        )
    return featurizer


@cache
def _blas() -> ThreadpoolController:
    # OpenBLAS takes every core for little gain, and starves the other workers of `n_process`.
    return ThreadpoolController()


def _no_backprop(dY: object) -> None:
    raise NotImplementedError('The loss needs the answers: train through model.attrs["learn"].')
