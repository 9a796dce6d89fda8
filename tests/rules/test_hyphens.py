import pytest

from spacy_truecase import restore

from ..scripted import Hyphenating


def test_only_on_request_and_where_there_is_no_mark(script):
    script("Do it well, Bo.", kind=Hyphenating)
    assert restore("a well known five year old") == "A well known five year old."
    assert restore("a well known five year old", rewrite="hyphens") == "A well-known five-year-old."
    assert restore("do it well bo", rewrite="hyphens") == "Do it well, Bo."


def test_a_model_without_the_label_says_so(script):
    with pytest.raises(ValueError, match="knows no hyphens"):
        restore("well known", rewrite="hyphens")
