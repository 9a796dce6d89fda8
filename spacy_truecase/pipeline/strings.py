"""Strings in, strings out, with no Doc in between."""

from collections.abc import Sequence
from functools import cache

from ..models.interface import RestorerModel
from ..models.pretrained import build_pretrained_v1
from ..text.edits import Edits
from .restorer import Restorer


def restore_texts(
    texts: Sequence[str], *, case: bool = True, punct: bool = True, terms: Sequence[str] = ()
) -> list[str]:
    restorer = Restorer(lang="en", case=case, punct=punct, overwrite="auto", terms=terms)
    results = restorer(_bundled_model(), [Edits.blank(text) for text in texts])
    return [edits.restored_text() for edits in results]


@cache
def _bundled_model() -> RestorerModel:
    return build_pretrained_v1("en")
