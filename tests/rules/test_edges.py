import pytest

from spacy_truecase import Stream, restore, restore_words

from ..scripted import Meddler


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


@pytest.mark.parametrize(("text", "expected"), [("we go", "We, Go")])
def test_no_mark_ends_a_text_that_goes_on(script, text, expected):
    script(kind=Meddler)
    assert restore(text, final=False) == expected
