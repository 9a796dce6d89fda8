import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_truecase import Stream, restore, restore_transcript
from spacy_truecase.text.gaps import read_gap

from ..helpers import SAMPLE
from ..scripted import Scripted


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


EDITED = "We met Anna, Bo and the team. It went well, I think. " * 6
LAST = "If it rains we stay with git."


@pytest.fixture
def unsure(script):
    script(names="Git", doubt={"rains": {",": 20}}, odds=200)


@pytest.mark.usefixtures("unsure")
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (EDITED + LAST, EDITED + LAST),
        (LAST, "If it rains, we stay with Git."),
        (
            f"{EDITED}\n\nif it rains we stay with git",
            f"{EDITED}\n\nIf it rains, we stay with Git.",
        ),
        ("We are in paris. I like rome. " * 6, "We are in Paris. I like Rome. " * 6),
        (f"{EDITED}httpx is a client.", f"{EDITED}httpx is a client."),
        (f"{EDITED}\n\nSee also\n\n{EDITED}", f"{EDITED}\n\nSee also\n\n{EDITED}"),
        ("We left\n\nIt rained", "We left.\n\nIt rained."),
    ],
)
def test_a_change_is_as_likely_as_the_writer_is_to_lose_its_like(text, expected):
    assert restore(text) == expected


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(st.sampled_from(SAMPLE.read_text("utf8").split("\n")), min_size=4, max_size=12))
def test_restoring_twice_changes_next_to_nothing(lines):
    once = restore(re.sub("[,.?]", "", " ".join(lines).lower()), model="en")
    pairs = zip(once.split(), restore(once, model="en").split(), strict=True)
    assert sum(a != b for a, b in pairs) <= len(once.split()) / 100


@pytest.mark.parametrize(("odds", "name"), [(1000, "Oslo"), (5, "oslo")])
def test_a_lone_slip_is_mended_if_the_model_is_very_sure(script, odds, name):
    model = script(odds=odds)
    model.case_counts = lambda word: np.array([0, 255 * (word == "oslo"), 0, 0])
    assert restore(EDITED + "We left oslo.", punct=False) == EDITED + f"We left {name}."
