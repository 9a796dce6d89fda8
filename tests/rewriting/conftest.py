import pytest

from spacy_truecase import restore

from ..scripted import Hyphenating, Writing, said


@pytest.fixture
def write(script):
    """Rewrite a text as a model that gives its words those labels would."""

    def write(told, rewrite, **options):
        script(told, kind=Writing)
        return restore(said(told), rewrite=rewrite, case=False, punct=False, **options)

    return write


@pytest.fixture
def write_unaided(script):
    """Rewrite a text with a model that lacks the `written` chain."""
    script(kind=Hyphenating)
    return lambda text, rewrite: restore(text, rewrite=rewrite, case=False, punct=False)
