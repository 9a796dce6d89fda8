import pytest

from spacy_truecase import restore

from ..scripted import Meddler


@pytest.mark.parametrize("kept", ["tar -xzf", "git --paris"])
def test_a_command_stays_with_its_flag(script, kept):
    script(kind=Meddler)
    assert kept in restore(f"we use {kept} in london")
