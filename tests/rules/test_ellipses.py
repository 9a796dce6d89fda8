import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I HAD HOPED...\n...THAT IT WAS ROME.", "I had hoped...\n...that it was Rome."),
        ("so we hoped... ...for rome", "So we hoped... ...for Rome."),
        ("Do you want tea... or water?", "Do you want tea... or water?"),
        ("we hoped... it rained", "We hoped... It rained."),
    ],
)
def test_a_sentence_goes_on_where_the_typing_shows_it(script, text, expected):
    script(doubt={"hoped": {".": 99}, "tea": {".": 99}})
    assert restore(text) == expected


def test_elsewhere_the_model_decides(script):
    assert restore("SHE OPENED THE… DOOR AND... LEFT.") == "She opened the… door and... left."
