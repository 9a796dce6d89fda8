import pytest

from spacy_truecase import restore

from ..scripted import Meddler


@pytest.mark.parametrize("kept", ["2 500 000", "(020) 7946 0018", "4111 1111 1111 1111"])
def test_groups_stay(script, kept):
    script(kind=Meddler)
    assert kept in restore(f"we use {kept} in london")
