import pytest

from spacy_truecase import restore

from ..scripted import Hyphenating


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("um so uh i i think we should um go", "so i think we should go"),
        ("Um, we could, uh, leave.", "We could leave."),
        ("we left, um.", "we left."),
        ("Um. We left.", "We left."),
        ("it's been it's it's been hard", "it's been hard"),
        ("we went to the, the shop", "we went to the shop"),
        ("so, you know, we left", "so we left"),
        ("one\num\ntwo", "one\ntwo"),
        ("um", ""),
        ("she had had a very very long day", "she had had a very very long day"),
        ("do you know where the er doctor is", "do you know where the er doctor is"),
        ("uh huh I know that that is so", "uh huh I know that that is so"),
        ("one one two and thank you you too", "one one two and thank you you too"),
    ],
)
def test_fillers(script, text, expected):
    script(kind=Hyphenating)
    assert restore(text, rewrite="fillers", case=False, punct=False) == expected
