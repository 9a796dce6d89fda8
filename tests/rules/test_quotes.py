import numpy as np
import pytest

from spacy_truecase import restore
from spacy_truecase.models.contract import Scores
from spacy_truecase.text.marks import QUOTED_QUESTION


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"can we go?" she asked', '"Can we go?" she asked.'),
        ("“We won!” the coach roared.", "“We won!” the coach roared."),
        ('"can we go?" it was late', '"Can we go?" It was late.'),
    ],
)
def test_speech_ends_before_its_sentence(script, text, expected):
    script(doubt={"go": {"?": 50}, "won": {".": 50}})
    assert restore(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"i am here" said bo', '"I am here," said Bo.'),
        ('"i am late"', '"I am late."'),
        ('he said it was "good"', 'He said it was "good".'),
    ],
)
def test_its_mark_goes_inside_the_quotes(script, text, expected):
    script("I am here, said Bo.")
    assert restore(text) == expected


def test_a_quoted_question(script):
    model = script("Are you in, she asked.")
    model.scheme.flags, score = [QUOTED_QUESTION], model.score
    model.score = lambda ps: Scores(
        np.pad(score(ps).emissions, ((0, 0), (0, 2)), "linear_ramp", end_values=9)
    )
    assert restore('"are you in" she asked') == '"Are you in?" she asked.'
