import pytest

from spacy_truecase import restore, restore_transcript

from ..scripted import Hyphenating


def test_only_on_request_and_where_there_is_no_mark(script):
    script("Do it well, Bo.", kind=Hyphenating)
    assert restore("a well known five year old") == "A well known five year old."
    assert restore("a well known five year old", rewrite="hyphens") == "A well-known five-year-old."
    assert restore("do it well bo", rewrite="hyphens") == "Do it well, Bo."


@pytest.mark.parametrize(
    ("pause", "speaker", "is_joined"), [(0.0, "A", True), (2.0, "A", False), (0.0, "B", False)]
)
def test_none_across_a_long_pause_or_a_change_of_speaker(script, pause, speaker, is_joined):
    script("Do it well, Bo.", kind=Hyphenating)
    words = [
        {"word": "well", "start": 1.0, "end": 1.3, "speaker": "A"},
        {"word": "known", "start": 1.3 + pause, "end": 1.6 + pause, "speaker": speaker},
    ]
    assert ("-" in restore_transcript(words, rewrite="hyphens").text) == is_joined


def test_a_model_without_the_label_says_so(script):
    with pytest.raises(ValueError, match="knows no hyphens"):
        restore("well known", rewrite="hyphens")
