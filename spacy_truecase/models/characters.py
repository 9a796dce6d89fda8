"""The truecaser of Ramena et al. (2020), "An Efficient Architecture for Predicting the Case of
Characters using Sequence Models".

    x      = dropout(embed(characters))
    scores = W BiLSTM(relu(conv(x)))
    case   = CRF(scores), upper or lower for each character
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model, get_array_module

from ..text.case import case_map, normalize
from ..text.gaps import read_gap
from ..text.marks import MarkScheme
from ..text.scripts import main_scripts
from .crf import CRF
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
from .lstm import Floats, bilstm, new_lstm_params, new_weights
from .optional import require
from .padding import Padding, pad
from .params import check_sizes, get_params, host_params, one_thread, set_params

NAME = "spacy-truecase.Characters.v1"
_MAX_ALPHABET = 500
_MAX_WORD, _MAX_GAP = 40, 4  # the characters that are read of each, so that memory is bounded
_QUOTES = str.maketrans("“”„‘’`", "\"\"\"'''")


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
) -> RestorerModel:
    """A CNN, a BiLSTM and a CRF over characters. It restores case, and no marks.

    cnn: without it, the BiLSTM reads the embeddings.
    recurrent_dropout: of the recurrent weights. That of the input is `training.dropout`.
    crf: without it, each character has a softmax of its own.
    bfloat16: train in half precision, which is quicker on hardware that has it.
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
    attrs = {
        "scheme": MarkScheme([]),
        "lang": "",
        "scripts": [],
        "case_only": True,
        "learn": learn,
        "alphabet": "",
        "sizes": sizes,
        "cnn": cnn,
        "crf": crf,
        "recurrent_dropout": recurrent_dropout,
        "bfloat16": bfloat16,
    }
    return Model(NAME, forward, init=init, attrs=attrs)


class Batch(NamedTuple):
    """Passages end to end."""

    ids: NDArray[np.int64]  # for each character: 0 if unknown, else 1 + its place in the alphabet
    padding: Padding
    spans: list[tuple[int, int]]  # the characters of each word

    def windows(self, size: int) -> NDArray[np.int64]:
        """The rows around each character. Beyond its passage, the row after the last one."""
        edges = (size // 2, (size - 1) // 2), (0, 0)
        rows = np.where(self.padding.mask, self.padding.forward, len(self.ids))
        rows = np.pad(rows, edges, constant_values=len(self.ids))
        return self.padding.flatten(np.lib.stride_tricks.sliding_window_view(rows, size, axis=0))


def init(model: RestorerModel, X: Source | None = None, Y: object = None) -> None:
    source = adopt_source(model, X)
    require("torch")
    attrs, sizes, case = model.attrs, model.attrs["sizes"], case_map(source.lang)
    counts = Counter(" ")
    for text in source.texts:
        counts.update(case.lower(text))
    attrs["scripts"] = main_scripts(counts)
    common = [char for char, _ in counts.most_common(_MAX_ALPHABET)]
    attrs["alphabet"] = "".join(sorted({*common, *"\"'"}))
    n_inputs = sizes["embed_width"]
    params = {"chars": np.random.normal(0, 1, (len(attrs["alphabet"]) + 1, n_inputs))}
    if attrs["cnn"]:
        params["conv_W"] = new_weights(sizes["window"] * n_inputs, sizes["filters"], gain=2**0.5)
        params["conv_b"] = np.zeros(sizes["filters"])
        n_inputs = sizes["filters"]
    params |= new_lstm_params(n_inputs, sizes["width"], sizes["depth"])
    params |= {"output_W": new_weights(2 * sizes["width"], 2), "output_b": np.zeros(2)}
    if attrs["crf"]:
        params["crf"] = np.zeros((2, 2))
    set_params(model, params)


def encode(params: Mapping[str, Floats], batch: Batch) -> Floats:
    """Scores for lower and upper. `characters_torch` computes the same for training."""
    x = params["chars"][batch.ids]
    if "conv_W" in params:
        windows = np.pad(x, ((0, 1), (0, 0)))[batch.windows(len(params["conv_W"]) // x.shape[1])]
        x = np.maximum(windows.reshape(len(x), -1) @ params["conv_W"] + params["conv_b"], 0)
    return bilstm(params, x, batch.padding) @ params["output_W"] + params["output_b"]


def forward(model: RestorerModel, X: list[Passage], is_train: bool) -> tuple[list[Prediction], Any]:
    if not X:
        return [], no_backprop
    params, batch, case = host_params(model), read(model, X), case_map(model.attrs["lang"])
    padding, crf = batch.padding, _get_crf(params)
    with one_thread():
        emissions = encode(params, batch)[padding.forward]
        labels = padding.flatten(crf.decode(emissions, padding.mask)[0])
        marginals = padding.flatten(crf.marginals(emissions, padding.mask))
    upper, probs = labels.tolist(), marginals[np.arange(len(labels)), labels]
    forms, form_probs = [], []
    for word, (start, end) in zip((w for p in X for w in p.words), batch.spans, strict=True):
        # As if the characters were independent, which they nearly are.
        rest = probs[start + 1 : end].prod()
        whole = probs[start] * rest
        form_probs.append((whole, whole if any(upper[start + 1 : end]) else rest))
        if any(upper[start:end]):
            letters = zip(normalize(word), upper[start:end], strict=False)
            pattern = "".join(case.upper(char) if is_upper else char for char, is_upper in letters)
            word = case.copy_case(pattern, word)
        forms.append(word)
    none = np.zeros(len(forms), "int64")
    sure = np.ones((len(forms), 1), "float32")
    return Prediction(forms, np.array(form_probs), none, sure, none).split(X), no_backprop


def learn(model: RestorerModel, X: list[Passage], Y: list[Answer], dropout: float) -> float:
    """Add the gradients of the negative log-likelihood, and return it, per character."""
    require("torch")
    from . import characters_torch

    attrs, params, batch = model.attrs, get_params(model), read(model, X)
    case = case_map(attrs["lang"])
    upper = np.zeros(len(batch.ids), bool)
    for form, (start, end) in zip((f for y in Y for f in y.forms), batch.spans, strict=True):
        if form != case.lower(form):
            upper[start:end] = [char != case.lower(char) for char in normalize(form)[: end - start]]
    scores, backprop = characters_torch.encode(
        params,
        batch,
        dropout=dropout,
        recurrent_dropout=attrs["recurrent_dropout"],
        bfloat16=attrs["bfloat16"],
    )
    allowed = np.stack([~upper, upper], axis=1)
    loss, d_scores, d_crf = _get_crf(params).mean_loss(scores, batch.padding, allowed)
    for name, gradient in (backprop(d_scores) | {"crf": d_crf}).items():
        if name in params:
            model.inc_grad(name, gradient)
    return loss


def read(model: RestorerModel, X: list[Passage]) -> Batch:
    if not (alphabet := model.attrs["alphabet"]):
        raise untrained(model)
    parts, spans, lengths, size = [], [], [], 0
    for passage in X:
        first = size
        for i, part in enumerate(_spell_out(passage)):
            if i % 2:
                spans.append((size, size + len(part)))
            parts.append(part)
            size += len(part)
        lengths.append(size - first)
    known = {char: i for i, char in enumerate(alphabet, 1)}
    ids = np.array([known.get(char, 0) for char in "".join(parts)])
    return Batch(ids, pad(np.array(lengths)), spans)


def _spell_out(passage: Passage) -> Iterator[str]:
    """Gaps and words by turns."""
    yield _plain_gap(passage.gaps[0])
    for word, gap in zip(passage.words, passage.gaps[1:], strict=True):
        yield normalize(word)[:_MAX_WORD]
        yield _plain_gap(gap)


@lru_cache(maxsize=4096)
def _plain_gap(gap: str) -> str:
    """One spelling, so that weights from tokenised text serve for running text too."""
    info = read_gap(gap)
    marks = "".join(info.plain.split()).translate(_QUOTES).replace("''", '"')
    return marks[:_MAX_GAP] + " " * (not info.glued)


def _get_crf(params: Mapping[str, Floats]) -> CRF:
    """With all transitions zero, a CRF is a softmax at each step."""
    xp = get_array_module(params["chars"])
    return CRF(params.get("crf", xp.zeros((2, 2), "float32")))
