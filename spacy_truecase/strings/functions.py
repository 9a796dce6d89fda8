"""`restore` and `restore_words`."""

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

    case: restore capitals.
    punct: restore marks.
    terms: words and phrases that always get exactly this case.
    model: a saved pipeline, in place of the bundled English weights.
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

    Spaces around a word are kept. If most words bring their own, as Whisper's do, one without a
    space continues the word before it. The other arguments are those of `restore`.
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
