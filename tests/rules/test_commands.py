import pytest

from spacy_truecase import restore

from ..scripted import Meddler


@pytest.mark.parametrize("kept", ["tar -xzf", "git --paris"])
def test_a_command_stays_with_its_flag(script, kept):
    script(kind=Meddler)
    assert kept in restore(f"we use {kept} in london")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("run pip install numpy pandas in paris", "Run pip install numpy pandas in Paris."),
        ("git push failed", "git push failed."),
        ("we like git", "We like Git."),
    ],
)
def test_a_known_program_and_its_arguments(script, text, expected):
    script(names="Numpy Git", doubt={"numpy": {",": 9}}, odds=50)
    assert restore(text) == expected


def test_the_model_can_beat_it(script):
    assert restore("the cargo update reached lisbon") == "The cargo update reached Lisbon."


def test_an_ordinary_word_before_a_flag_takes_its_capital(script):
    assert restore("see --user here") == "See --user here."
