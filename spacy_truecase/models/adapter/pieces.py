"""Cut passages into the subword pieces that an encoder reads."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...text.case import CaseMap
from ...text.passages import Passage
from ..transformer.layout import Layout

PIECES_READ = 3  # for each word: its first, its last, and the one after
_ROW_SIZE = 1000  # pieces. Learning takes about 2 MB for each.


class Pieces(NamedTuple):
    """These are the pieces of several passages, end to end and with no padding."""

    ids: NDArray[np.int64]
    lengths: list[int]  # of the runs that the encoder reads apart
    reads: NDArray[np.int64]  # a row of `PIECES_READ` indices for each word


class PieceSplitter(NamedTuple):
    """This applies a tokenizer that puts one special piece at each end of a text."""

    tokenizer: Any
    limit: int  # the most pieces that the encoder takes at once
    layout: Layout
    case: CaseMap

    def __call__(self, passages: Iterable[Passage]) -> list[Pieces]:
        """Return the pieces in order, in rows of a bounded size."""
        rows = []
        ids: list[int] = []
        lengths: list[int] = []
        reads: list[NDArray[np.int64]] = []
        for own_ids, own_reads in chain.from_iterable(map(self._split, passages)):
            if ids and len(ids) + len(own_ids) > _ROW_SIZE:
                rows.append(Pieces(np.array(ids), lengths, np.concatenate(reads)))
                ids, lengths, reads = [], [], []
            reads.append(own_reads + len(ids))
            lengths.append(len(own_ids))
            ids += own_ids
        return [*rows, Pieces(np.array(ids), lengths, np.concatenate(reads))]

    def _split(self, passage: Passage) -> Iterator[tuple[list[int], NDArray[np.int64]]]:
        text, spans = " ", []  # with no space, the first word would read as the end of one
        for token, space, is_word in zip(*self.layout.spell(passage, self.case), strict=True):
            if is_word:
                spans.append((len(text), len(text) + len(token)))
            text += token + " " * space
        encoded = self.tokenizer.encode(text.rstrip().encode("utf8", "replace").decode())
        if len(encoded) > self.limit and (half := len(spans) // 2):
            yield from self._split(passage.cut(0, half))
            yield from self._split(passage.cut(half, len(spans)))
            return
        ids = encoded.ids[:-1][: self.limit - 1] + encoded.ids[-1:]
        starts, ends = np.array(encoded.offsets[1 : len(ids) - 1]).reshape(-1, 2).T
        word_starts, word_ends = np.array(spans).T
        first = 1 + ends.searchsorted(word_starts, side="right")
        last = starts.searchsorted(word_ends)
        yield ids, np.stack([first, last, last + 1], axis=1)
