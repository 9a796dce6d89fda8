"""The kinds of text that the reader makes, since recognisers write them and the corpora do not."""

import re
from random import Random

import pytest
import spacy

from spacy_truecase.data.corpus import create_corpus_v1
from spacy_truecase.data.examples import for_training, language_scheme
from spacy_truecase.text.case import case_map
from spacy_truecase.text.marks import NO_MARK, Label

NLP = spacy.blank("en")
SCHEME = language_scheme(NLP)
BARE = {"cuts": 0, "singles": 0, "all_marks": 0, "some_marks": 0, "cased": 0, "no_apostrophes": 0}


@pytest.fixture
def passages(tmp_path):
    def read(text, **shares):
        (tmp_path / "a.txt").write_text(f"{text}\n\n" * 30)
        examples = create_corpus_v1(tmp_path / "a.txt", seed=0, **BARE | shares)(NLP)
        return [p for eg in examples for p in for_training(eg, SCHEME, case_map("en"), Random(0))]

    return read


def labels(passage):
    return SCHEME.read(*passage.original[:2])[0]


def test_each_is_off_by_default(passages):
    text = "Go to Acme at 9 a.m. with 4021 FBI staff, including a well-known cook?"
    assert {len(p.words) for p in passages(text, length=500)} == {15}


def test_letters_take_no_marks_among_them(passages):
    for p in passages("At 9 a.m. the FBI left the U.S. for NASA.", letters=1):
        assert " ".join(p.original.forms) == "At 9 a m the F B I left the U S for NASA"
        assert labels(p)[:-1] == [NO_MARK] * 13


def test_the_stop_after_spelt_letters_is_no_initials_dot(passages):
    p = passages("Call the FBI. Agents wait.", letters=1, length=500)[0]
    assert labels(p)[4] == Label(False, ".")


def test_digits_and_addresses_are_said_with_no_marks(passages):
    for p in passages("Dial 4021 or go to Acme for 3.1% more.", digits=1, addresses=1):
        said = " ".join(p.words)
        assert re.match("dial four (oh|zero) two (double |triple )?one", said)
        assert "acme dot " in said
        assert "three point one" in said
        assert set(labels(p)[:-1]) == {NO_MARK}


def test_assent_is_never_a_question(passages):
    found = passages("That is right.", assent=1)
    assert any(p.words[:2] == ["uh", "huh"] for p in found)
    assert {label.mark for p in found for label in labels(p)} == {"", "."}


def test_speech_keeps_its_quotes_and_loses_its_marks(passages):
    for p in passages("Are you coming?", dialogue=1):
        assert p.gaps[0][-1] in '"“'
        assert p.gaps[3].strip() in '"”'
        assert (p.original.gaps[3][0], labels(p)[2].mark) == ("?", ",")


def test_a_shortened_word_has_a_dot_that_ends_nothing(passages):
    for p in passages("It costs approximately ten euros.", shortened=1):
        assert (p.words[2], labels(p)[2]) == ("approx", Label(True, ""))


def test_lost_hyphens_stay_in_the_answer(passages):
    for p in passages("A 5-year-old boy.", no_hyphens=1, spoken=1):
        assert (p.words[1], p.gaps[2:4], p.original.gaps[2:4]) == ("five", [" "] * 2, ["-"] * 2)
        assert p.original.lost_hyphens
