"""The object that owns the models and the options. Every way in but a spaCy pipeline calls it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

from ..formats.recognisers.shapes import read_result
from ..formats.values import is_data
from ..options import Options
from ..text.changes import Change
from ..text.chunks import Context
from ..text.speech import Item, Joiner
from .keywords import takes_options
from .recordings import transcribe
from .router import Router
from .runner import Runner
from .stream import StreamBuffer
from .transcript import Transcript

Missing = TypeVar("Missing")


@takes_options
class Restorer:
    """A model and its options, loaded once. Only case changes, and only marks are added.

    **options

    >>> restorer = Restorer(terms=["ZentroDB"])
    >>> restorer("we use zentrodb"), restorer.words(["thank", "you"])
    ('We use ZentroDB.', ['Thank', 'you.'])
    """

    def __init__(self, **options: Any) -> None:
        self.options = Options(**options)
        self._router = Router(self.options)

    def __call__(self, text: str, *, before: str = "", final: bool = True) -> str:
        """Restore a text of any length. See `restore`."""
        runner = Runner(self._router)
        return "".join(runner.restore_text([_check_text(text)], *check_edges(before, final)))

    def changes(self, text: str, *, before: str = "", final: bool = True) -> list[Change]:
        """List what restoring a text changes. See `changes`."""
        runner = Runner(self._router)
        return list(runner.list_changes(_check_text(text), *check_edges(before, final)))

    def words(self, words: Iterable[str], *, before: str = "", final: bool = True) -> list[str]:
        """Restore a recogniser's words, one out for each one in. See `restore_words`."""
        words = _check_words(words)
        items = map(Item, words, map(Joiner(words).separator, words))
        restored = Runner(self._router).restore_items(
            enumerate(items), None, *check_edges(before, final)
        )
        return [word.text for _, word in restored]

    def many(
        self, texts: Iterable[str | Missing], *, n_process: int = 1
    ) -> Iterator[str | Missing]:
        """Restore texts that each stand alone, lazily and in order. See `restore_many`."""
        if isinstance(texts, str | bytes) or hasattr(texts, "columns"):
            raise TypeError(
                "`texts` must be a list or one column of texts. For a single text, call restore()."
            )
        runner = Runner(self._router, n_process=n_process)
        return _restore_values(iter(texts), runner, as_name=self.options.style == "name")

    def transcript(self, result: Any, *, speakers: Mapping[Any, str] | None = None) -> Transcript:
        """Restore a recogniser's result, with its pauses and speakers. See `restore_transcript`."""
        return transcribe(read_result(result), Runner(self._router), speakers, lists_changes=True)

    def stream(
        self, lookahead: int = 8, *, before: str = "", max_delay: float | None = None
    ) -> "Stream":
        """Start a live text. See `Stream`."""
        return Stream(lookahead, before=before, max_delay=max_delay, **vars(self.options))

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave another process to load its own models."""
        return partial(Restorer, **vars(self.options)), ()


@takes_options
class Stream(StreamBuffer):
    """A text that arrives in parts, and is returned in parts that are final.

    Without `max_delay`, how the input is cut into parts changes nothing.

    lookahead (int): A word is returned at the latest when this many more have arrived.
    before (str): Earlier text, which is read and not returned. It lasts until the first flush.
    max_delay (float | None): The most seconds that a word waits, by the words' own times, or by
        the clock in `poll`. Its mark may then come with the next words.
    **options

    >>> stream = Stream()
    >>> stream.feed(["we", "flew", "to", "paris"]) + stream.flush()
    'We flew to Paris.'
    """

    def __init__(
        self,
        lookahead: int = 8,
        *,
        before: str = "",
        max_delay: float | None = None,
        **options: Any,
    ) -> None:
        check_edges(before, True)
        super().__init__(get_restorer(**options)._router, lookahead, before, max_delay)


def get_restorer(**options: Any) -> Restorer:
    """Return a restorer that calls with the same options share."""
    return _get_restorer(Options(**options))


@lru_cache(maxsize=8)
def _get_restorer(options: Options) -> Restorer:
    return Restorer(**vars(options))


def _restore_values(values: Iterable[Any], runner: Runner, *, as_name: bool) -> Iterator[Any]:
    """Restore each value that is a text, and pass on each that is missing, or is data."""

    def texts() -> Iterator[tuple[Any, str, Context]]:
        for i, value in enumerate(values):
            # Whichever library's they are, and with no need to import it.
            if not isinstance(value, str) and str(value) not in ("None", "nan", "<NA>"):
                raise TypeError(
                    f"Item {i} is {repr(value)[:60]}, which is no text. Give strings, and None "
                    "where one is missing."
                )
            is_text = isinstance(value, str) and not is_data(value, as_name=as_name)
            yield (value, not is_text), str(value) if is_text else "", Context()

    with runner:
        for (value, stays), restored in runner.restore_each(texts()):
            yield value if stays else restored


def _check_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(
            f"`text` must be a str, not {type(text).__name__}. Decode bytes first; for a list "
            "of words call restore_words(), and for many texts restore_many()."
        )
    return text


def check_edges(before: str, final: bool) -> tuple[str, bool]:
    if not isinstance(before, str):
        raise ValueError(f"`before` must be a string; got {before!r}.")
    if not isinstance(final, bool):
        raise ValueError(f"`final` must be true or false; got {final!r}.")
    return before, final


def _check_words(words: Iterable[str]) -> list[str]:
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
