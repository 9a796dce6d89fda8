"""The one choice of marks, and each thing that has a say in it."""

import pytest

from spacy_truecase import Stream, restore, restore_transcript, restore_words
from spacy_truecase.decoding.decoder import Decoder
from spacy_truecase.options import Options
from spacy_truecase.text.chunks import Context
from spacy_truecase.text.edits import Edits
from spacy_truecase.text.gaps import read_gap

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


def test_times_keep_a_models_biases(script):
    script(doubt={"wow": {",": 30, "!": 10}}).bias = {"!": 5.0}
    words = ["wow", "that", "is", "amazing"]
    timed = [{"word": word, "start": i / 3, "end": (i + 1) / 3} for i, word in enumerate(words)]
    found = restore_transcript(timed, marks=",.?!").words
    assert [word.text for word in found[:2]] == restore_words(words, marks=",.?!")[:2]
    assert found[0].text == "Wow!"


class Trusting(Scripted):
    """A model that, like a trained one, adds no mark to a text in which it sees some."""

    def score(self, passages):
        scores = super().score(passages)
        sees = [any(read_gap(g).has_mark for g in p.gaps[1:-1]) for p in passages for _ in p.words]
        scores.emissions[sees, len(self.shapes)] += 20
        return scores


BEFORE, AFTER = "Thanks for coming. It is good to be back, at last.", "That is all, I think."
RUN = "So we took the train to the coast. It was late. We found a room by the sea."
BARE = RUN.lower().replace(".", "")


def test_a_bare_run_inside_punctuated_text(script, run):
    script(f"{RUN} That", kind=Trusting)
    parts, expected = [BEFORE, BARE, AFTER], [BEFORE, RUN, AFTER]
    assert restore(" ".join(parts)) == " ".join(expected)
    segments = [{"start": None, "text": f" {text}"} for text in parts]
    assert restore_transcript({"segments": segments}).text == " ".join(expected)
    cues = "".join(f"{i}\n00:00:{i}0,000 --> 00:00:{i + 1}0,000\n{{}}\n\n" for i in (1, 2, 3))
    assert run("restore a.srt", {"a.srt": cues.format(*parts)})[1] == cues.format(*expected)
    stream = Stream()
    assert "coast. It was late. We" in stream.feed(" ".join(parts)) + stream.flush()


def test_a_long_finished_sentence_is_no_bare_run(script):
    script(RUN, kind=Trusting)
    text = f"{BEFORE} {BARE.capitalize()}. {AFTER}"
    assert restore(text) == text


@pytest.mark.usefixtures("script")
@pytest.mark.parametrize(
    ("text", "edges", "expected"),
    [
        ("we should go", {"before": "I think"}, "we should go."),
        ("we should go", {"before": "It is late."}, "We should go."),
        ("paris is far", {"before": "I THINK"}, "Paris is far."),
        ("we flew to paris and", {"final": False}, "We flew to Paris and"),
        ("and rome", {"before": "Yes " * 500, "final": False}, "and Rome"),
        ("", {"before": "i think"}, ""),
    ],
)
def test_dictation(text, edges, expected, run):
    assert restore(text, **edges) == expected
    assert restore_words(text.split(), **edges) == expected.split()
    if "final" not in edges:
        stream = Stream(**edges)
        assert stream.feed(text.split()) + stream.flush() == expected


@pytest.mark.usefixtures("script")
def test_dictation_from_the_command(run):
    assert run("restore --before See --no-final", stdin="you in rome")[1] == "you in Rome"
