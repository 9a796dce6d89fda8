"""Readers that stream clean text, mix it by weight and degrade it afresh on each pass."""

import random
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from random import Random

import srsly
from spacy.language import Language
from spacy.training import Example

from ..text.case import case_map
from ..text.degrade import Gold, Recipe
from .examples import language_scheme, make_example
from .files import find_files, read_documents

_SHORT = 100  # characters


def create_texts_v1(path: Path | str | None, *, max_words: int = 0) -> Callable[[], Iterator[str]]:
    """The documents at a path, as they are. With `max_words`, up to the one that reaches it."""

    def read() -> Iterator[str]:
        count = 0
        for text in chain.from_iterable(map(read_documents, find_files(path).values())):
            yield text
            if max_words and (count := count + len(text.split())) >= max_words:
                return

    return read


def create_corpus_v1(
    path: Path | str | None,
    *,
    weights: dict[str, float] | Path | str | None = None,
    limit: int = 0,
    seed: int | None = None,
    length: int = Recipe.length,
    cuts: float = Recipe.cuts,
    singles: float = Recipe.singles,
    all_marks: float = Recipe.all_marks,
    some_marks: float = Recipe.some_marks,
    cased: float = Recipe.cased,
    pairs: float = Recipe.pairs,
    misheard: float = Recipe.misheard,
) -> Callable[[Language], Iterator[Example]]:
    """Examples of degraded text. `Recipe` explains the settings from `length` on.

    weights: how many times a pass reads each file, by its name without endings; 1 by default.
        A table, or the path of a JSON file that holds one.
    limit: the examples in a pass, at most; 0 for no limit.
    seed: makes every pass the same, as a development set needs.
    """
    if isinstance(weights, str | Path):
        weights = dict(srsly.read_json(weights))
    recipe = Recipe(length, cuts, singles, all_marks, some_marks, cased, pairs, misheard)
    return Corpus(path, weights or {}, recipe, limit=limit, seed=seed)


class Corpus:
    def __init__(
        self,
        path: Path | str | None,
        weights: Mapping[str, float],
        recipe: Recipe,
        *,
        limit: int,
        seed: int | None,
    ) -> None:
        self.path = path
        self.weights = weights
        self.recipe = recipe
        self.limit = limit
        self.seed = seed
        self._sizes: dict[Path, tuple[int, int]] = {}

    def __call__(self, nlp: Language) -> Iterator[Example]:
        rng = Random(random.getrandbits(64) if self.seed is None else self.seed)
        for text, gold in islice(self._mix(nlp, rng), self.limit or None):
            yield make_example(nlp.vocab, text, gold)

    def _mix(self, nlp: Language, rng: Random) -> Iterator[tuple[str, Gold]]:
        """Draw from each file by how much of it is left, so that all last the whole pass."""
        scheme, case = language_scheme(nlp), case_map(nlp.lang or "")

        def excerpts(file: Path, weight: float) -> Iterator[tuple[str, Gold]]:
            texts = self._read(file, weight, rng)
            for text in texts:
                # Some corpora have one sentence to a document, and would never give a pair.
                if self.recipe.pairs and len(text) < _SHORT and rng.random() < 0.5:
                    text += "\n" + next(texts, "")
                yield from self.recipe.apply(text, scheme, case, rng)

        files = self._weigh_files()
        streams = [excerpts(file, weight) for file, weight in files.items()]
        left = [weight * self._size(file)[1] for file, weight in files.items()]
        found = False
        while streams:
            (i,) = rng.choices(range(len(streams)), [max(size, 1) for size in left])
            if pair := next(streams[i], None):
                left[i] -= len(pair[0])
                found = True
                yield pair
            else:
                del streams[i], left[i]
        if not found:  # `spacy train` would wait for ever
            raise ValueError(f"The corpus {self.path} gave no words. Check its text and weights.")

    def _weigh_files(self) -> dict[Path, float]:
        files = find_files(self.path)
        for name, weight in self.weights.items():
            if name not in files:
                raise ValueError(f"`weights` names {name!r}, but the corpora are {list(files)}.")
            if not isinstance(weight, int | float) or not 0 <= weight < float("inf"):
                raise ValueError(f"The weight of {name!r} must be 0 or more; got {weight!r}.")
        return {file: self.weights.get(name, 1) for name, file in files.items()}

    def _read(self, file: Path, weight: float, rng: Random) -> Iterator[str]:
        """The documents, `weight` times over. A random start gives a resumed run new text."""
        count = self._size(file)[0]
        while weight > 0 and count:
            start = rng.randrange(count)
            rest, first = read_documents(file), read_documents(file)
            for text in chain(islice(rest, start, None), islice(first, start)):
                if rng.random() < weight:
                    yield text
            weight -= 1

    def _size(self, file: Path) -> tuple[int, int]:
        """Documents and characters. Counting also finds a bad record before training starts."""
        if file not in self._sizes:
            count = size = 0
            for text in read_documents(file):
                count, size = count + 1, size + len(text)
            self._sizes[file] = count, size
        return self._sizes[file]
