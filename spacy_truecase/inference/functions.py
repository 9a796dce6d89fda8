"""These functions restore a string or a list of words."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from ..text.stretches import Stretch
from .engine import Settings, get_engine
from .runner import Runner


def restore(
    text: str,
    *,
    case: bool = True,
    punct: bool = True,
    terms: Sequence[str] = (),
    model: str | Path | None = None,
) -> str:
    """Restore a text of any length. Only case changes, and only marks are added.

    text (str): The text.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A saved pipeline, in place of the bundled English weights.
    RETURNS (str): The restored text.

    >>> restore("we flew to paris")
    'We flew to Paris.'
    """
    if not isinstance(text, str):
        raise TypeError(
            f"`text` must be a str, not {type(text).__name__}. Decode bytes first; for a list of "
            "words call restore_words(), and for many texts use nlp.pipe()."
        )
    return "".join(Runner(Settings.of(case, punct, terms, model)).flow([text]))


def restore_words(
    words: Iterable[str],
    *,
    case: bool = True,
    punct: bool = True,
    terms: Sequence[str] = (),
    model: str | Path | None = None,
) -> list[str]:
    """Restore a recogniser's words: one out for each one in, so that its timestamps still fit.

    words (Iterable[str]): The words. Spaces around one are kept. If most bring their own, as
        Whisper's do, one without a space continues the word before it.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A saved pipeline, in place of the bundled English weights.
    RETURNS (list[str]): Each word in its case, with its marks.

    >>> restore_words(["we", "flew", "to", "paris"])
    ['We', 'flew', 'to', 'Paris.']
    """
    words = check_words(words)
    spaced = sum(word != word.strip() for word in words)
    separator = "" if spaced and 2 * spaced >= len(words) else " "
    text = separator.join(words)
    (edits,) = get_engine(Settings.of(case, punct, terms, model)).edit(
        [Stretch(text, 0, len(text))]
    )
    starts = accumulate((len(word) + len(separator) for word in words), initial=0)
    return [edits.restored_item(a, a + len(word)) for a, word in zip(starts, words, strict=False)]


def check_words(words: Iterable[str]) -> list[str]:
    if isinstance(words, str | bytes):
        raise TypeError("`words` must be a list of strings. For a whole text, call restore().")
    words = list(words)
    for word in words:
        if not isinstance(word, str):
            raise TypeError(
                f"Each word must be a str; got {word!r}. From a recogniser's result, take the "
                'text first: [item["word"] for item in words].'
            )
    return words
