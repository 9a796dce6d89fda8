"""The examples of the `written` chain, and a model that learns it."""

from random import Random

import pytest
import spacy

from spacy_truecase.data.corpus import create_corpus_v1
from spacy_truecase.data.examples import for_training, language_scheme
from spacy_truecase.models.adapter.model import build_adapter_v1
from spacy_truecase.models.loss import get_gold_labels
from spacy_truecase.text.case import case_map
from spacy_truecase.text.written import WRITTEN_LABELS, Written
from spacy_truecase.training.finetune import _examples

NLP = spacy.blank("en")
BARE = {"cuts": 0, "singles": 0, "all_marks": 0, "some_marks": 0, "cased": 0, "no_apostrophes": 0}


def passages_of(examples):
    scheme, case = language_scheme(NLP), case_map("en")
    return [p for eg in examples for p in for_training(eg, scheme, case, Random(0))]


def told(passage):
    """Show each label but `word` after its word, and a star where any is right."""
    names = {None: "/*", 0: ""} | {i: f"/{name}" for i, name in enumerate(WRITTEN_LABELS) if i}
    pairs = zip(passage.words, passage.original.written, strict=True)
    return " ".join(word + names[label] for word, label in pairs)


@pytest.fixture
def read(tmp_path):
    def read(text, **shares):
        (tmp_path / "a.txt").write_text(f"{text}\n\n" * 60)
        return passages_of(create_corpus_v1(tmp_path / "a.txt", seed=0, **BARE | shares)(NLP))

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Come at 3:45.", "come at three/starts forty/colon five/continues"),
        ("Go to 215 Harbor Road.", "go to two/starts fifteen/joins harbor road"),
        ("It is $9.99.", "it is nine/starts ninety/dot nine/continues"),
        ("We won 20-19.", "we won twenty/starts nineteen/dash"),
        ("It was 120/80.", "it was one/starts twenty/joins over eighty/starts"),
        ("Get 3.12.1.", "get three/starts dot/continues twelve/continues dot/continues"),
        ("Hire 40 first responders.", "hire forty/starts first responders"),
        ("At one point, two left.", "at one point two left"),
        ("We saw twenty five.", "we saw twenty/* five/*"),
        ("Um, we, we had had it.", "um/filler we/stutter we had/* had it"),
        ("So, you know, you know it.", "so you/filler know/filler you know it"),
    ],
)
def test_written_text_shows_its_own_labels(read, text, expected):
    assert any(told(p).startswith(expected) for p in read(text, spoken=1))


def test_doubts_are_made_from_the_text_and_teach_no_other_chain(read):
    found = read("We met Dr. Lee in a calm period, and the FBI left.", doubts=0.95)
    doubts = [p for p in found if p.original.only_written]
    shown = " | ".join(map(told, doubts))
    for expected in ("calm period comma/command", "/stutter", "/filler", "dr um in", "b/joins"):
        assert expected in shown
    model = build_adapter_v1(written=True)
    allowed = get_gold_labels(model, doubts, None).allowed
    assert allowed[:, : -len(Written)].all()
    assert (allowed[:, -len(Written) :].sum(axis=1) == 1).mean() > 0.9


def test_a_share_of_one_is_refused():
    with pytest.raises(ValueError, match="`doubts` must be under 1"):
        create_corpus_v1("a.txt", doubts=1)


@pytest.mark.parametrize("written", [True, False])
def test_finetuning_goes_on_teaching_the_chain_to_a_model_that_has_it(written):
    model = build_adapter_v1(written=written)
    model.lang = "en"
    examples = _examples(NLP, model, ["We met in the town, and then we left."] * 50)
    shown = " ".join(map(told, passages_of(next(examples) for _ in range(200))))
    assert ("/command" in shown and "/stutter" in shown) == written


def test_a_line_break_is_dictated_after_a_greeting_with_no_other_mark(read):
    found = read("Dear Tom, the shop is shut. We left.", doubts=0.95)
    assert any("tom new/command line/command the shop is shut we" in told(p) for p in found)
