"""Functions that restore strings, lists of words and recognisers' results."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..text.changes import Change
from .keywords import takes_options
from .restorer import Missing, get_restorer
from .transcript import Transcript


@takes_options
def restore(text: str, *, before: str = "", final: bool = True, **options: Any) -> str:
    """Restore a text of any length. Only case changes, and only marks are added.

    text (str): The text.
    before (str): Earlier text, which is read and not returned.
    final (bool): Whether the text ends here. If more is to come, no stop is forced.
    **options
    RETURNS (str): The restored text.

    >>> restore("we flew to paris")
    'We flew to Paris.'
    """
    return get_restorer(**options)(text, before=before, final=final)


@takes_options
def changes(text: str, *, before: str = "", final: bool = True, **options: Any) -> list[Change]:
    """List what `restore` changes in a text, in order. No change overlaps another.

    text (str): The text.
    before (str): Earlier text, which is read and not changed.
    final (bool): Whether the text ends here. If more is to come, no stop is forced.
    **options
    RETURNS (list[Change]): Each with its offsets, old and new text, kind, cause and probability.

    >>> [(change.old, change.new, change.kind) for change in changes("to paris")]
    [('to', 'To', 'case'), ('paris', 'Paris', 'case'), ('', '.', 'mark')]
    """
    return get_restorer(**options).changes(text, before=before, final=final)


@takes_options
def restore_words(
    words: Iterable[str], *, before: str = "", final: bool = True, **options: Any
) -> list[str]:
    """Restore a recogniser's words: one out for each one in, so that its timestamps still fit.

    words (Iterable[str]): The words. Spaces around one are kept. If most bring their own, as
        Whisper's do, one without a space continues the word before it.
    before (str): Earlier text, which is read and not returned.
    final (bool): Whether the text ends here. If more is to come, no stop is forced.
    **options
    RETURNS (list[str]): Each word in its case, with its marks.

    >>> restore_words(["we", "flew", "to", "paris"])
    ['We', 'flew', 'to', 'Paris.']
    """
    return get_restorer(**options).words(words, before=before, final=final)


@takes_options
def restore_many(
    texts: Iterable[str | Missing], *, n_process: int = 1, **options: Any
) -> Iterator[str | Missing]:
    """Restore texts that each stand alone, in batches. The results come lazily and in order.

    texts (Iterable): The texts, such as a column of a data frame. None, NaN and pd.NA pass through.
    n_process (int): The number of processes, or -1 for one on each core.
    **options
    YIELDS (str): Each restored text.

    >>> list(restore_many(["we flew to paris", None]))
    ['We flew to Paris.', None]
    """
    return get_restorer(**options).many(texts, n_process=n_process)


@takes_options
def restore_transcript(
    result: Any, *, speakers: Mapping[Any, str] | None = None, **options: Any
) -> Transcript:
    """Restore a recogniser's result, with the help of its pauses and speakers.

    result (Any): The whole result of a known recogniser, or a list of words. A word is a mapping or
        an object with its text under `word` or `text`, and any of `start`, `end` and `speaker`.
    speakers (Mapping | None): A name for each of the result's speakers, such as {0: "Host"}.
    **options
    RETURNS (Transcript): The text, with its timed words, sentences and paragraphs.

    >>> words = [{"word": "thank", "start": 0, "end": 0.3}, {"word": "you", "start": 0.3, "end": 1}]
    >>> restore_transcript(words).text
    'Thank you.'
    """
    return get_restorer(**options).transcript(result, speakers=speakers)
