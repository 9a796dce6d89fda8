"""These functions restore strings, lists of words and recognisers' results."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

from ..formats.recognisers.shapes import read_result
from ..text.timing import Item, separator_of
from .engine import Settings
from .runner import Runner
from .transcript import Transcript, transcribe

Missing = TypeVar("Missing")


def restore(
    text: str,
    *,
    case: bool = True,
    punct: bool = True,
    terms: Sequence[str] = (),
    model: str | Path | None = None,
    lang: str | None = None,
    overwrite: bool | Literal["auto"] | None = None,
    hints: Sequence[str] = (),
    marks: str | None = None,
    apostrophes: bool = False,
    style: Literal["prose", "name"] | None = None,
) -> str:
    """Restore a text of any length. Only case changes, and only marks are added.

    text (str): The text.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A bundled model, such as "en_trf", or a saved pipeline.
    lang (str | None): The language's code. With no `model`, any but English picks "xx_trf".
    overwrite (bool | str | None): False keeps typed capitals, and True decides every letter. The
        default is a pipeline's own setting, or else "auto": False but in ALL CAPS and Title Case.
    hints (Sequence[str]): Words and phrases that are likely in this case, where the context allows.
    marks (str | None): The marks that may be added. The default is the model's usual ones.
    apostrophes (bool): Whether to restore apostrophes too.
    style (str | None): With "name", a text is a name or an address, and gets no marks.
    RETURNS (str): The restored text.

    >>> restore("we flew to paris")
    'We flew to Paris.'
    """
    if not isinstance(text, str):
        raise TypeError(
            f"`text` must be a str, not {type(text).__name__}. Decode bytes first; for a list of "
            "words call restore_words(), and for many texts restore_many()."
        )
    return "".join(
        Runner(
            Settings.of(
                model,
                lang,
                case=case,
                punct=punct,
                terms=terms,
                overwrite=overwrite,
                hints=hints,
                marks=marks,
                apostrophes=apostrophes,
                style=style,
            )
        ).flow([text])
    )


def restore_words(
    words: Iterable[str],
    *,
    case: bool = True,
    punct: bool = True,
    terms: Sequence[str] = (),
    model: str | Path | None = None,
    lang: str | None = None,
    overwrite: bool | Literal["auto"] | None = None,
    hints: Sequence[str] = (),
    marks: str | None = None,
    apostrophes: bool = False,
    style: Literal["prose", "name"] | None = None,
) -> list[str]:
    """Restore a recogniser's words: one out for each one in, so that its timestamps still fit.

    words (Iterable[str]): The words. Spaces around one are kept. If most bring their own, as
        Whisper's do, one without a space continues the word before it.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A bundled model, such as "en_trf", or a saved pipeline.
    lang (str | None): The language's code. With no `model`, any but English picks "xx_trf".
    overwrite (bool | str | None): False keeps typed capitals, and True decides every letter. The
        default is a pipeline's own setting, or else "auto": False but in ALL CAPS and Title Case.
    hints (Sequence[str]): Words and phrases that are likely in this case, where the context allows.
    marks (str | None): The marks that may be added. The default is the model's usual ones.
    apostrophes (bool): Whether to restore apostrophes too.
    style (str | None): With "name", a text is a name or an address, and gets no marks.
    RETURNS (list[str]): Each word in its case, with its marks.

    >>> restore_words(["we", "flew", "to", "paris"])
    ['We', 'flew', 'to', 'Paris.']
    """
    words = check_words(words)
    settings = Settings.of(
        model,
        lang,
        case=case,
        punct=punct,
        terms=terms,
        overwrite=overwrite,
        hints=hints,
        marks=marks,
        apostrophes=apostrophes,
        style=style,
    )
    separator = separator_of(words)
    items = ((None, Item(word, separator)) for word in words)
    return [restored.text for _, restored in Runner(settings).running(items)]


def restore_many(
    texts: Iterable[str | Missing],
    *,
    case: bool = True,
    punct: bool = True,
    terms: Sequence[str] = (),
    model: str | Path | None = None,
    lang: str | None = None,
    overwrite: bool | Literal["auto"] | None = None,
    hints: Sequence[str] = (),
    marks: str | None = None,
    apostrophes: bool = False,
    style: Literal["prose", "name"] | None = None,
    n_process: int = 1,
) -> Iterator[str | Missing]:
    """Restore texts that each stand alone, in batches. The results come lazily and in order.

    texts (Iterable): The texts, such as a column of a data frame. None, NaN and pd.NA pass through.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A bundled model, such as "en_trf", or a saved pipeline.
    lang (str | None): The language's code. With no `model`, any but English picks "xx_trf".
    overwrite (bool | str | None): False keeps typed capitals, and True decides every letter. The
        default is a pipeline's own setting, or else "auto": False but in ALL CAPS and Title Case.
    hints (Sequence[str]): Words and phrases that are likely in this case, where the context allows.
    marks (str | None): The marks that may be added. The default is the model's usual ones.
    apostrophes (bool): Whether to restore apostrophes too.
    style (str | None): With "name", a text is a name or an address, and gets no marks.
    n_process (int): The number of processes, or -1 for one on each core.
    YIELDS (str): Each restored text.

    >>> list(restore_many(["we flew to paris", None]))
    ['We flew to Paris.', None]
    """
    if isinstance(texts, str | bytes) or hasattr(texts, "columns"):
        raise TypeError(
            "`texts` must be a list or one column of texts. For a single text, call restore()."
        )
    settings = Settings.of(
        model,
        lang,
        case=case,
        punct=punct,
        terms=terms,
        overwrite=overwrite,
        hints=hints,
        marks=marks,
        apostrophes=apostrophes,
        style=style,
    )
    return restore_values(iter(texts), Runner(settings, n_process=n_process))


def restore_transcript(
    result: Any,
    *,
    case: bool = True,
    punct: bool = True,
    terms: Sequence[str] = (),
    model: str | Path | None = None,
    lang: str | None = None,
    overwrite: bool | Literal["auto"] | None = None,
    hints: Sequence[str] = (),
    marks: str | None = None,
    apostrophes: bool = False,
) -> Transcript:
    """Restore a recogniser's result, with the help of its pauses and speakers.

    result (Any): The whole result of a known recogniser, or a list of words. A word is a mapping or
        an object with its text under `word` or `text`, and any of `start`, `end` and `speaker`.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A bundled model, such as "en_trf", or a saved pipeline.
    lang (str | None): The language's code. With no `model`, any but English picks "xx_trf".
    overwrite (bool | str | None): False keeps typed capitals, and True decides every letter. The
        default is a pipeline's own setting, or else "auto": False but in ALL CAPS and Title Case.
    hints (Sequence[str]): Words and phrases that are likely in this case, where the context allows.
    marks (str | None): The marks that may be added. The default is the model's usual ones.
    apostrophes (bool): Whether to restore apostrophes too.
    RETURNS (Transcript): The text, with its timed words, sentences and paragraphs.

    >>> words = [{"word": "thank", "start": 0, "end": 0.3}, {"word": "you", "start": 0.3, "end": 1}]
    >>> restore_transcript(words).text
    'Thank you.'
    """
    settings = Settings.of(
        model,
        lang,
        case=case,
        punct=punct,
        terms=terms,
        overwrite=overwrite,
        hints=hints,
        marks=marks,
        apostrophes=apostrophes,
    )
    return transcribe(read_result(result), Runner(settings))


def restore_values(values: Iterable[Any], runner: Runner) -> Iterator[Any]:
    """Restore each value that is a text, and pass on each that stands for a missing one."""

    def texts() -> Iterator[tuple[Any, str, None]]:
        for i, value in enumerate(values):
            # Whichever library's they are, and with no need to import it.
            if not isinstance(value, str) and str(value) not in ("None", "nan", "<NA>"):
                raise TypeError(
                    f"Item {i} is {repr(value)[:60]}, which is no text. Give strings, and None "
                    "where one is missing."
                )
            yield value, str(value) if isinstance(value, str) else "", None

    with runner:
        for value, restored in runner.each(texts()):
            yield restored if isinstance(value, str) else value


def check_words(words: Iterable[str]) -> list[str]:
    if isinstance(words, str | bytes):
        raise TypeError("`words` must be a list of strings. For a whole text, call restore().")
    words = list(words)
    for word in words:
        if not isinstance(word, str):
            raise TypeError(
                f"Each word must be a str; got {word!r}. For timed words, call "
                'restore_transcript(), or take the text first: [item["word"] for item in words].'
            )
    return words
