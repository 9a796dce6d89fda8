import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We flew. To. Paris.", "We flew to Paris."),
        ("We, flew to ZentroDB. For, NASA.", "We flew to ZentroDB for NASA."),
        ("Where is it. We left.", "Where is it? We left."),
        ("Where is it! We left!", "Where is it! We left!"),
        ("<i>We flew.</i> To Rome.", "<i>We flew</i> to Rome."),
    ],
)
def test_a_typed_mark_is_a_vote(script, text, expected):
    script("Where is it? We left.")
    assert restore(text, repunctuate=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Bo paid $3.50 at 9 a.m. for 1,200 of a.pdf.",
        'We said "go." and (left), so... we did - at last; yes.',
        "See `a, b. C` now.",
        "Give .5 mg to the,shop and 2 .5 to 1, 200 of us.",
    ],
)
def test_other_marks_stay(script, text):
    script("Dr. Bo paid at 9 a.m. for it.")
    assert restore(text, repunctuate=True) == text


@pytest.mark.parametrize(
    ("odds", "expected"), [(0.3, "We left, so we did."), (0.05, "We left so we did.")]
)
def test_a_mark_stays_unless_the_model_is_against_it(script, odds, expected):
    script(doubt={"left": {",": odds}})
    assert restore("We left, so we did.", repunctuate=True) == expected
    assert restore("We left, so we did.") == "We left, so we did."


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [("fr", "Tu viens\u00a0? Ici.", "Tu viens ici."), ("zh", "我们，走。了。", "我们走了。")],
)
def test_a_languages_own_marks(script, lang, text, expected):
    assert restore(text, lang=lang, repunctuate=True) == expected


def test_it_needs_marks():
    with pytest.raises(ValueError, match="turned off"):
        restore("a", punct=False, repunctuate=True)


def test_and_a_model_that_has_them():
    with pytest.raises(ValueError, match="restores no marks"):
        restore("a", model="en_char", repunctuate=True)


PARTS = ["we", "Shop", "a", "2", "25", "000", "好", " ", " ", " ", ",", ".", "?", "，", "\u00a0"]


@settings(suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_it_joins_no_words_and_changes_no_number(script, text):
    def read(own):
        return re.findall("[a-z0-9]+", own.lower()), re.findall(r"(?:\.(?=\d))?\d(?:[.,]?\d)*", own)

    assert read(restore(text, repunctuate=True)) == read(text)
