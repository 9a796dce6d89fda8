"""The one choice of marks, and each thing that has a say in it."""

import pytest

from spacy_truecase.decoding.decoder import Decoder
from spacy_truecase.options import Options
from spacy_truecase.text.chunks import Context
from spacy_truecase.text.edits import Edits

from ..scripted import Scripted

TEXT = "we went home it rained"


def edit(text, bias=1.0, discount=0.0, context=None):
    """Restore with a model that gives a comma after "home" odds of two to one against a stop."""
    model = Scripted(doubt={"home": {",": 2e4, ".": 1e4}})
    model.bias, model.short_discount = {".": bias}, {".": discount}
    return Decoder(Options(lang="en"))(model, [Edits.blank(text)], [context or Context()])[0]


def test_a_bias_moves_the_choice_and_not_the_probability():
    plain, biased = (edit(TEXT, bias) for bias in (0.0, 1.0))
    assert plain.restored_text() == "We went home, it rained."
    assert biased.restored_text() == "We went home. It rained."
    assert (plain.mark_probs[2], biased.mark_probs[2]) == pytest.approx((2 / 3, 1 / 3), abs=1e-3)


@pytest.mark.parametrize(("size", "mark"), [(6, ","), (20, ","), (30, ","), (38, "."), (200, ".")])
def test_a_short_text_gets_less_bias(size, mark):
    assert edit("we went home" + " on" * (size - 3), discount=1.0).after[2] == mark


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("We went home it rained. Yes, it did.", ","),
        ("We went home it rained.", "."),
        ("we went home it rained. Yes, it did.", "."),
    ],
)
def test_a_finished_sentence_in_punctuated_text_gets_no_bias(text, mark):
    assert edit(text).after[2] == mark


def test_each_paragraph_has_its_own_length():
    after = edit(f"{TEXT}\n\nwe went home" + " on" * 50, discount=1.0).after
    assert (after[2], after[7]) == (",", ".")


def test_the_end_of_a_longer_text_is_not_short():
    assert edit(TEXT, discount=1.0, context=Context(cut_start=True)).after[2] == "."
