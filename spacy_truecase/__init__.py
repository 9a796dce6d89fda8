"""Give case and punctuation back to text that has lost them.

Every `spacy.blank()` imports this package, so it imports nothing until it is used.
"""

from collections.abc import Sequence

__all__ = ["restore"]


def restore(text: str, *, case: bool = True, punct: bool = True, terms: Sequence[str] = ()) -> str:
    """Restore English text with the bundled model. Only case changes, and only marks are added.

    case: restore capitals.
    punct: restore commas, periods and question marks.
    terms: words and phrases that always get exactly this case.
    """
    from .pipeline.strings import restore_texts

    if not isinstance(text, str):
        raise TypeError(
            f"`text` must be a str, not {type(text).__name__}. Decode bytes first, and for many "
            "texts call restore() on each, or use nlp.pipe()."
        )
    return restore_texts([text], case=case, punct=punct, terms=terms)[0]
