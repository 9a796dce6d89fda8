"""The object that owns the models and the options. Every way in but a spaCy pipeline calls it."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, TypeVar

from ..formats.recognisers.shapes import read_result
from ..options import Options
from ..text.chunks import Chunk, Context
from ..text.detection import detect_language, find_foreign
from ..text.edits import Edits
from ..text.languages import AUTO
from ..text.scripts import foreign_script
from ..text.speech import Item, Joiner
from .keywords import takes_options
from .loading import Component, apply_components, load_components
from .runner import Runner
from .stream import StreamBuffer
from .transcript import Transcript, transcribe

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
        self._components: dict[tuple[str | None, str | None], list[Component]] = {}
        self.components()  # so that a wrong model fails now

    def __call__(self, text: str, *, before: str = "", final: bool = True) -> str:
        """Restore a text of any length. See `restore`."""
        if not isinstance(text, str):
            raise TypeError(
                f"`text` must be a str, not {type(text).__name__}. Decode bytes first; for a list "
                "of words call restore_words(), and for many texts restore_many()."
            )
        return "".join(self.runner().flow([text], *_check_edges(before, final)))

    def words(self, words: Iterable[str], *, before: str = "", final: bool = True) -> list[str]:
        """Restore a recogniser's words, one out for each one in. See `restore_words`."""
        words = _check_words(words)
        items = map(Item, words, map(Joiner(words).separator, words))
        restored = self.runner().running(enumerate(items), None, *_check_edges(before, final))
        return [word.text for _, word in restored]

    def many(
        self, texts: Iterable[str | Missing], *, n_process: int = 1
    ) -> Iterator[str | Missing]:
        """Restore texts that each stand alone, lazily and in order. See `restore_many`."""
        if isinstance(texts, str | bytes) or hasattr(texts, "columns"):
            raise TypeError(
                "`texts` must be a list or one column of texts. For a single text, call restore()."
            )
        return _restore_values(iter(texts), self.runner(n_process=n_process))

    def transcript(self, result: Any) -> Transcript:
        """Restore a recogniser's result, with its pauses and speakers. See `restore_transcript`."""
        return transcribe(read_result(result), self.runner())

    def stream(self, lookahead: int = 8, *, before: str = "") -> "Stream":
        """Start a live text. See `Stream`."""
        return Stream(lookahead, before=before, **vars(self.options))

    def runner(self, **settings: Any) -> Runner:
        return Runner(self.edit, self._load_encoders, **settings)

    def components(self, lang: str | None = None, style: str | None = None) -> list[Component]:
        """Return the models for a text whose own language and style are these, if it has any."""
        options = self.options
        key = lang if options.lang in (None, AUTO) else options.lang, style or options.style
        if key not in self._components:
            self._components[key] = load_components(replace(options, lang=key[0], style=key[1]))
        return self._components[key]

    def edit(self, chunks: Sequence[Chunk]) -> list[Edits]:
        """Return the edits of each chunk, by the models for its language."""
        groups: dict[tuple[str | None, str | None], dict[int, Chunk]] = defaultdict(dict)
        for i, chunk in enumerate(chunks):
            context = self._settle_language(chunk.text, chunk.context)
            groups[context.lang, context.style][i] = chunk._replace(context=context)
        found: dict[int, Edits] = {}
        for key, group in groups.items():
            edits = apply_components(self.components(*key), list(group.values()))
            found.update(zip(group, edits, strict=True))
        return [found[i] for i in range(len(chunks))]

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave another process to load its own models."""
        return partial(Restorer, **vars(self.options)), ()

    def _load_encoders(self) -> None:
        for model, _ in self.components():
            model.load_encoder()

    def _settle_language(self, text: str, context: Context) -> Context:
        """Detect the language if that was asked for. Else keep the model from any that it lacks."""
        if self.options.lang == AUTO and not context.lang:
            return context._replace(lang=detect_language(text))
        model = self.components(context.lang, context.style)[0][0]
        is_stated = self.options.lang or context.lang
        if script := foreign_script(text, model.scripts):
            _warn(f"is in the {script.title()} script, which the model does not know")
        elif (
            not is_stated and model.lang == "en" and (context.style or self.options.style) != "name"
        ):
            if foreign := list(find_foreign(text)):
                _warn("is not in English")
            return context._replace(foreign=foreign)
        return context


@takes_options
class Stream(StreamBuffer):
    """A text that arrives in parts, and is returned in parts that are final.

    How the input is cut into parts changes nothing.

    lookahead (int): A word is returned at the latest when this many more have arrived.
    before (str): Earlier text, which is read and not returned. It lasts until the first flush.
    **options

    >>> stream = Stream()
    >>> stream.feed(["we", "flew", "to", "paris"]) + stream.flush()
    'We flew to Paris.'
    """

    def __init__(self, lookahead: int = 8, *, before: str = "", **options: Any) -> None:
        super().__init__(get_restorer(**options).edit, lookahead, _check_edges(before, True)[0])


def get_restorer(**options: Any) -> Restorer:
    """Return a restorer that calls with the same options share."""
    return _get_restorer(Options(**options))


@lru_cache(maxsize=8)
def _get_restorer(options: Options) -> Restorer:
    return Restorer(**vars(options))


def _warn(problem: str) -> None:
    warnings.warn(
        f"This text {problem}, so it is left as it is. Name its language with `lang` or --lang, or "
        'give "auto", and leave `model` unset or set it to xx_trf.',
        stacklevel=1,  # one place, so that Python shows it once
    )


def _restore_values(values: Iterable[Any], runner: Runner) -> Iterator[Any]:
    """Restore each value that is a text, and pass on each that stands for a missing one."""

    def texts() -> Iterator[tuple[Any, str, Context]]:
        for i, value in enumerate(values):
            # Whichever library's they are, and with no need to import it.
            if not isinstance(value, str) and str(value) not in ("None", "nan", "<NA>"):
                raise TypeError(
                    f"Item {i} is {repr(value)[:60]}, which is no text. Give strings, and None "
                    "where one is missing."
                )
            yield value, str(value) if isinstance(value, str) else "", Context()

    with runner:
        for value, restored in runner.each(texts()):
            yield restored if isinstance(value, str) else value


def _check_edges(before: str, final: bool) -> tuple[str, bool]:
    if not isinstance(before, str):
        raise ValueError(f"`before` must be a string; got {before!r}.")
    if not isinstance(final, bool):
        raise ValueError(f"`final` must be true or false; got {final!r}.")
    return before + " " * bool(before[-1:].strip()), final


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
