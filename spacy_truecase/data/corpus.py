"""Readers that stream clean text, mix it by weight and degrade it afresh on each pass."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from random import Random

import srsly
from spacy.language import Language
from spacy.training import Example

from ..text.case import case_map
from ..text.languages import MULTILINGUAL
from ..text.marks import MarkScheme
from .degrade import Gold, Recipe
from .documents import find_files, read_documents
from .doubts import Doubts
from .examples import language_scheme, make_example
from .pairs import SHORT, Drawn, make_pairs, repeat_questions

_SAMPLE = Path("assets/sample")
# Whole paragraphs. A small share of a corpus of long talks then comes from many of them.
SECTION = re.compile(r"(?s).{1,2000}[^\n]*\n*")


def create_texts_v1(path: Path | str | None, *, max_words: int = 0) -> Callable[[], Iterator[str]]:
    """Make a reader of clean documents as they are, to count words in or to fit a CRF to.

    path (Path | str | None): A file of clean text, or a folder of them.
    max_words (int): If not 0, stop after the document that reaches this many words.
    RETURNS (Callable): A function that yields the documents.

    >>> _ = Path("clean.txt").write_text("We flew to Paris.\\n\\nIt rained.")
    >>> list(create_texts_v1("clean.txt", max_words=4)())
    ['We flew to Paris.']
    """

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
    no_apostrophes: float = Recipe.no_apostrophes,
    spoken: float = Recipe.spoken,
    bare_runs: float = Recipe.bare_runs,
    tokenized: float = Recipe.tokenized,
    repeats: float = Recipe.repeats,
    after_questions: float = Recipe.after_questions,
    questions: float = Recipe.questions,
    no_hyphens: float = Recipe.no_hyphens,
    quotes: float = Recipe.quotes,
    letters: float = Recipe.letters,
    digits: float = Recipe.digits,
    addresses: float = Recipe.addresses,
    assent: float = Recipe.assent,
    dialogue: float = Recipe.dialogue,
    shortened: float = Recipe.shortened,
    doubts: float = Recipe.doubts,
) -> Callable[[Language], Iterator[Example]]:
    """Make a reader that cuts clean text into examples, and degrades them afresh on each pass.

    path (Path | str | None): A file of clean text, or a folder of them.
    weights (dict | Path | str | None): The mixture, or a JSON file that holds it: how many times a
        pass reads each file, by its name without endings. The default for each is 1.
    limit (int): If not 0, the most examples in a pass.
    seed (int | None): If given, every pass is the same, as a development set needs.
    length (int): The words in a cut. No example has over twice as many.
    cuts (float): The share of examples that are cut from mid-stream.
    singles (float): The share that are one sentence.
    all_marks (float): The share that keep all their marks.
    some_marks (float): The share that keep some. The rest keep none.
    cased (float): The share that keep some or all of their capitals.
    pairs (float): The share that are two sentences. The rest are longer runs of sentences.
    misheard (float): The share, of those that keep no stops, with wrong, lost and extra words.
    no_apostrophes (float): The share that lose their apostrophes. A model learns those from them.
    spoken (float): The share with their numbers in words, as a recogniser gives them.
    bare_runs (float): The share, of those with three sentences or more, that stay clean but for a
        run of bare sentences.
    tokenized (float): The share, of those that keep all their marks, with spaces around each.
    repeats (float): The share with some short words said twice, as by a speaker who hesitates.
    after_questions (float): The share, of lone short sentences, that are put after a question.
    questions (float): The share that are followed by one more example, with an earlier question.
    no_hyphens (float): The share that lose their hyphens. A model learns those from them.
    quotes (float): The share that keep their double quotes, whatever marks they lose.
    letters (float): The share with their acronyms as single letters. This and the rest are English.
    digits (float): The share with long numbers and decimals said digit by digit.
    addresses (float): The share in which a name after "to" or "at" becomes a spoken web address.
    assent (float): The share with a sound such as "uh huh" before a sentence.
    dialogue (float): The share whose first sentence is put in quotes, before "she said".
    shortened (float): The share with shortened words, such as "approx.".
    doubts (float): The share, of all examples, that are some words around a phrase that can be
        written in several ways. They teach an adapter's `written` chain, and no other.
    RETURNS (Callable): A function from a pipeline to its examples.

    >>> import spacy
    >>> _ = Path("clean.txt").write_text("We flew to Paris.")
    >>> corpus = create_corpus_v1("clean.txt", all_marks=0, some_marks=0, cased=0, seed=0)
    >>> [example.text for example in corpus(spacy.blank("en"))]
    ['we flew to paris']
    """
    if isinstance(weights, str | Path):
        weights = dict(srsly.read_json(weights))
    cutting = length, cuts, singles, all_marks, some_marks, cased, pairs
    damage = misheard, no_apostrophes, spoken, bare_runs, tokenized, repeats
    variants = letters, digits, addresses, assent, dialogue, shortened, doubts
    recipe = Recipe(*cutting, *damage, after_questions, questions, no_hyphens, quotes, *variants)
    return Corpus(path, weights or {}, recipe, limit=limit, seed=seed)


def _check_paths(nlp: Language) -> None:
    """Refuse to score a user's model on the sample, which two configs have as their default."""
    train, dev = (
        Path(nlp.config.get("paths", {}).get(key) or "").parent for key in ("train", "dev")
    )
    if dev == _SAMPLE and train != _SAMPLE:
        raise ValueError(
            f"--paths.dev is still the sample in {_SAMPLE}, so the scores would say nothing of "
            "your text. Give some of your own that is not in --paths.train."
        )


class Corpus:
    """The files at a path, mixed by their weights and degraded by a recipe."""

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
        _check_paths(nlp)
        rng = Random(random.getrandbits(64) if self.seed is None else self.seed)
        scheme = language_scheme(nlp)
        degraded = self.degrade(self._mix(nlp.lang or "", scheme, rng), scheme, rng)
        for text, gold in islice(degraded, self.limit or None):
            yield make_example(nlp.vocab, text, gold)

    def cut(
        self, text: str, file: Path, lang: str, scheme: MarkScheme, rng: Random
    ) -> Iterator[Drawn]:
        """Cut some of a file's text into excerpts, for a model of the language `lang`."""
        # For a multilingual model, a subfolder such as "de" states its files' language.
        is_stated = lang == MULTILINGUAL and len(file.parent.name) == 2
        case = case_map(file.parent.name if is_stated else lang)
        if is_stated and case.lang == "el":  # its question mark is no semicolon
            text = text.replace(";", "?")
        for excerpt in self.recipe.cut(text, scheme, rng):
            yield Drawn(excerpt, case, is_document=len(text) < SHORT)

    def degrade(
        self, drawn: Iterable[Drawn], scheme: MarkScheme, rng: Random
    ) -> Iterator[tuple[str, Gold]]:
        """Yield the text and the answer of each example that the excerpts give."""
        excerpts = make_pairs(drawn, self.recipe, rng)
        for excerpt, case in repeat_questions(excerpts, self.recipe, rng):
            yield self.recipe.degrade(excerpt, case, rng)
            if self.recipe.doubts and case.lang == "en":
                yield from self.recipe.draw_doubts(self.doubts, scheme, case, rng)

    @cached_property
    def doubts(self) -> Doubts:
        files = self.weigh_files()
        return Doubts(read_documents(file) for file, weight in files.items() if weight)

    def _mix(self, lang: str, scheme: MarkScheme, rng: Random) -> Iterator[Drawn]:
        """Draw from each file by how much of it is left, so that all last the whole pass."""

        def excerpts(file: Path, weight: float) -> Iterator[Drawn]:
            for text in self._read(file, weight, rng):
                yield from self.cut(text, file, lang, scheme, rng)

        files = self.weigh_files()
        streams = [excerpts(file, weight) for file, weight in files.items()]
        left = [weight * self._size(file)[1] for file, weight in files.items()]
        found = False
        while streams:
            (i,) = rng.choices(range(len(streams)), [max(size, 1) for size in left])
            if drawn := next(streams[i], None):
                left[i] -= drawn.excerpt.size
                found = True
                yield drawn
            else:
                del streams[i], left[i]
        if not found:  # `spacy train` would wait for ever
            raise ValueError(f"The corpus {self.path} gave no words. Check its text and weights.")

    def weigh_files(self) -> dict[Path, float]:
        files = find_files(self.path)
        for name, weight in self.weights.items():
            if name not in files:
                raise ValueError(f"`weights` names {name!r}, but the corpora are {list(files)}.")
            if not isinstance(weight, int | float) or not 0 <= weight < float("inf"):
                raise ValueError(f"The weight of {name!r} must be 0 or more; got {weight!r}.")
        return {file: self.weights.get(name, 1) for name, file in files.items()}

    def _read(self, file: Path, weight: float, rng: Random) -> Iterator[str]:
        """Yield the documents, `weight` times over. A random start gives a resumed run new text."""
        count = self._size(file)[0]
        while weight > 0 and count:
            start = rng.randrange(count)
            rest, first = read_documents(file), read_documents(file)
            for text in chain(islice(rest, start, None), islice(first, start)):
                for part in [text] if weight >= 1 else SECTION.findall(text):
                    if rng.random() < weight:
                        yield part
            weight -= 1

    def _size(self, file: Path) -> tuple[int, int]:
        """Count documents and characters. That also finds a bad record before training starts."""
        if file not in self._sizes:
            count = size = 0
            for text in read_documents(file):
                count, size = count + 1, size + len(text)
            self._sizes[file] = count, size
        return self._sizes[file]
