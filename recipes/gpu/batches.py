"""Degrade and encode a corpus on many cores, into batches of one shape."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import spacy
from numpy.typing import NDArray

from spacy_truecase.data.corpus import SECTION, Corpus
from spacy_truecase.data.documents import read_documents
from spacy_truecase.data.examples import language_scheme, make_passages
from spacy_truecase.models.adapter.model import AdapterModel
from spacy_truecase.models.adapter.pieces import EncodedPassage
from spacy_truecase.models.loss import get_gold_labels

_SHARD_BATCHES = 24  # about how many a worker makes at a time
_PIECE_CHARACTERS = 5  # more than any mixture has of clean text for each piece of its examples

Section = tuple[Path, str]
Labelled = tuple[EncodedPassage, NDArray[np.bool_]]


class Batch(NamedTuple):
    """Passages that are laid end to end in rows."""

    ids: NDArray[np.int32]  # of the pieces, by row and place
    positions: NDArray[np.int32]  # of each piece in its passage
    owners: NDArray[np.int32]  # the number of each piece's passage in its row, or 0 for padding
    reads: NDArray[np.int32]  # for each word, indices into all the rows joined
    inside: NDArray[np.bool_]
    allowed: NDArray[np.bool_]

    def passages(self) -> Iterator[NDArray[np.int64]]:
        for ids, owners in zip(self.ids, self.owners, strict=True):
            for owner in range(1, owners.max() + 1):
                yield ids[owners == owner].astype("int64")


class Batcher:
    """A maker of batches of `rows` by `width` pieces. A longer passage is left out."""

    def __init__(self, model: AdapterModel, corpus: Corpus, rows: int, width: int) -> None:
        self.model, self.corpus, self.rows, self.width = model, corpus, rows, width
        self.scheme = language_scheme(spacy.blank(model.lang))

    def draw(self, count: int, workers: int, seed: int) -> Iterator[Batch]:
        """Start to make so many batches, from as many passes as that takes.

        The workers are forked, so call this before the GPU is first used.
        """
        size = _SHARD_BATCHES * self.rows * self.width * _PIECE_CHARACTERS
        shards = _shards(self._sections(workers, Random(seed)), size)
        jobs = list(enumerate(islice(shards, count // _SHARD_BATCHES + 1), seed << 32))
        # These are made once, here, and the workers share them.
        _ = self.model.encoder, self.corpus.recipe.doubts and self.corpus.doubts
        pool = get_context("fork").Pool(workers, _start_worker, [self])
        made = pool.imap(_make_batches, jobs)

        def take() -> Iterator[Batch]:
            with pool:
                yield from islice(chain.from_iterable(made), count)

        return take()

    def make(self, shard: Sequence[Section], rng: Random) -> list[Batch]:
        model, corpus, scheme = self.model, self.corpus, self.scheme
        drawn = (d for file, text in shard for d in corpus.cut(text, file, model.lang, scheme, rng))
        passages = list(make_passages(corpus.degrade(drawn, scheme, rng), model.case))
        rng.shuffle(passages)
        encoded = model.encode(passages)
        ends = np.cumsum([len(passage.reads) for passage in encoded])
        labels = np.split(get_gold_labels(model, passages, None).allowed, ends[:-1])
        rows = self._fill_rows(list(zip(encoded, labels, strict=True)))
        # A last batch that is mostly padding would take a whole step for a few words.
        starts = range(0, max(len(rows) - self.rows // 2, 1), self.rows)
        return [self._join(rows[start : start + self.rows]) for start in starts]

    def _sections(self, workers: int, rng: Random) -> Iterator[Section]:
        """Yield the mixture again and again, each time in a new order."""
        weights = {file: weight for file, weight in self.corpus.weigh_files().items() if weight}
        with get_context("fork").Pool(workers) as pool:
            texts = dict(zip(weights, pool.map(_read_sections, weights, 1), strict=True))
        if not any(texts.values()):
            raise ValueError(f"The corpus {self.corpus.path} gave no words.")
        while True:
            sections: list[Section] = []
            for file, weight in weights.items():
                for text in texts[file]:
                    sections += [(file, text)] * int(weight + rng.random())
            rng.shuffle(sections)
            yield from sections

    def _fill_rows(self, labelled: list[Labelled]) -> list[list[Labelled]]:
        """Put each passage into the first of the last few rows that has room."""
        rows: list[list[Labelled]] = []
        room: list[int] = []
        for passage, allowed in labelled:
            if (size := len(passage.ids)) > self.width:
                continue
            last_few = range(max(len(rows) - 8, 0), len(rows))
            row = next((row for row in last_few if room[row] >= size), len(rows))
            if row == len(rows):
                rows.append([])
                room.append(self.width)
            rows[row].append((passage, allowed))
            room[row] -= size
        return rows

    def _join(self, rows: list[list[Labelled]]) -> Batch:
        ids, positions, owners = np.zeros((3, self.rows, self.width), "int32")
        reads = []
        for r, row in enumerate(rows):
            end = 0
            for owner, (passage, _) in enumerate(row, 1):
                start, end = end, end + len(passage.ids)
                ids[r, start:end], owners[r, start:end] = passage.ids, owner
                positions[r, start:end] = np.arange(end - start)
                reads.append(passage.reads + r * self.width + start)
        inside = np.concatenate([passage.inside for row in rows for passage, _ in row])
        allowed = np.concatenate([allowed for row in rows for _, allowed in row])
        return Batch(ids, positions, owners, np.concatenate(reads, dtype="int32"), inside, allowed)


def _read_sections(file: Path) -> list[str]:
    return [section for text in read_documents(file) for section in SECTION.findall(text)]


def _shards(sections: Iterator[Section], size: int) -> Iterator[list[Section]]:
    shard, length = [], 0
    for file, text in sections:
        shard.append((file, text))
        if (length := length + len(text)) >= size:
            yield shard
            shard, length = [], 0


_batcher: Batcher  # a worker's own


def _start_worker(batcher: Batcher) -> None:
    global _batcher
    _batcher = batcher
    os.nice(10)  # the process that drives the GPU must never wait for a core


def _make_batches(job: tuple[int, list[Section]]) -> list[Batch]:
    seed, shard = job
    return _batcher.make(shard, Random(seed))
