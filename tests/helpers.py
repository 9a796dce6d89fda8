import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
import spacy
from hypothesis import strategies as st
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_truecase.data.examples import for_training
from spacy_truecase.models.loss import compare, get_gold_labels
from spacy_truecase.text.case import LOWER
from spacy_truecase.text.passages import Passage

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SAMPLE = DATA / "sample.txt"
COMMAND = [sys.executable, "-c", "from spacy_truecase.cli import main; raise SystemExit(main())"]
TINY = {
    "@architectures": "spacy-truecase.Joint.v1",
    "width": 32,
    "depth": 1,
    "embed_width": 16,
    "char_filters": 16,
}

_WORDS = """we met ada in london is it you i mr dr u.s nasa iphone o'brien don’t 's n't WHERE Paris
straße İstanbul ﬁn ΟΔΟΣ οδός ǅ ı µ é e\u0301 東京 🙂 3.5 $x @jo a@b.co http://a.b/C ~/x
<i> </i> <br> [music] &amp; -- ... " ' ( ) . , ? ! ; : - ¿"""
_FRAGMENTS = [*_WORDS.split(), "\n", "\r\n", "\n\n", "\t", "\u00a0", "\u200b", "\ufeff", "\x00"]
_parts = st.one_of(st.sampled_from(_FRAGMENTS), st.sampled_from(_FRAGMENTS), st.text(max_size=4))
# Arbitrary Unicode, mixed with enough real words for the models to act.
texts = st.one_of(
    st.text(),
    st.lists(st.tuples(_parts, st.sampled_from([" ", " ", " ", ""])), max_size=25).map(
        lambda pairs: "".join(part + space for part, space in pairs)
    ),
)


def pipeline(*factories, lang="en", **config):
    nlp = spacy.blank(lang)
    for factory in factories:
        nlp.add_pipe(factory, config=config)
    return nlp


def clean_examples(nlp, text):
    return [Example(nlp.make_doc(line), nlp.make_doc(line)) for line in text.split("\n") if line]


def train_tiny(text, *, lang="en", factory="punct_restorer", steps=120, **model):
    return train_model(text, {**TINY, **model}, lang=lang, factory=factory, steps=steps)


def train_model(text, model, *, lang="en", factory="punct_restorer", steps):
    fix_random_seed(0)
    nlp = pipeline(factory, lang=lang, model=model)
    examples = clean_examples(nlp, text) * 4
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.01, use_averages=False))
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp


def passage(text):
    words = text.split()
    return Passage(words, [" "] * (len(words) + 1), [LOWER] * len(words))


def training_passages(nlp, text):
    model = nlp.pipeline[0][1].model
    examples = clean_examples(nlp, text)
    return [p for eg in examples for p in for_training(eg, model.scheme, model.case, Random(0))]


def get_loss(model, passages, scores):
    return compare(model, scores, get_gold_labels(model, passages, scores.letters))


def learn(model, passages):
    """Add the loss's gradients to the model, and return the loss."""
    scores, backprop = model.begin_update(passages)
    loss, gradient = get_loss(model, passages, scores)
    backprop(gradient)
    return loss


def assert_gradients(model, gradients, passages):
    """Each against a finite difference along a random direction."""
    assert gradients.keys() == set(model.param_names)
    rng = np.random.default_rng(0)
    for name, gradient in gradients.items():
        start, step = model.get_param(name), rng.normal(0, 1e-7, gradient.shape)
        losses = []
        for value in (start + step, start - step, start):
            model.set_param(name, value)
            losses.append(get_loss(model, passages, model.begin_update(passages)[0])[0])
        assert (gradient * step).sum() == pytest.approx((losses[0] - losses[1]) / 2, rel=0.02), name


def annotations(doc):
    """Everything that the components say about a Doc."""
    tokens = [
        (
            token.text,
            token.is_sent_start,
            token._.truecase,
            token._.case_prob,
            token._.punct_before,
            token._.punct_after,
            token._.punct_prob,
            token._.source_offsets,
        )
        for token in doc
    ]
    return doc.text, doc._.source_text, doc._.restored_text, tokens


def same_letter(a, b):
    return b in (a, a.upper(), a.lower()) or (a, b) == ("Σ", "ς")


def assert_only_edits(source, restored, marks=",.?"):
    """The source is all there, in order and up to case, and whatever else there is, is a mark."""
    position = 0
    for char in restored:
        if position < len(source) and same_letter(source[position], char):
            position += 1
        else:
            assert char in marks, (source, restored)
    assert position == len(source), (source, restored)
