"""Turn passages into the arrays that the joint network reads."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.case import SHAPES, TITLE, normalize
from ..text.gaps import read_gap
from .interface import Passage
from .lexicon import MAX_COUNT, N_PAIR_COLUMNS, UNCOUNTED, Lexicon, has_row, hash_pairs, hash_word
from .pieces import MAX_PIECES, Pieces

N_CHARS = 14  # a word's first and last letters, between two edge signs
N_CHAR_IDS = 256
_GAP_MARKS = (",，、،", ".。।", "?？؟", "!！", ":：", ";；", "…", "—", "-–", "([{", ")]}", "¿", "¡")
_QUOTES = frozenset("\"'`“”‘’«»„")
N_GAP_FEATURES = len(_GAP_MARKS) + 7
N_FEATURES = 2 * (len(SHAPES) + 2 * N_PAIR_COLUMNS) + 2 * N_GAP_FEATURES + 2
_CACHE_SIZE = 50_000
_LOG_COUNTS = (np.log1p(np.arange(MAX_COUNT + 1)) / 3).astype("float32")


class Batch(NamedTuple):
    """Arrays by word type, for each different word once, and by word, for passages end to end."""

    pieces: NDArray[np.int32]  # (types, MAX_PIECES), padded with -1
    chars: NDArray[np.int32]  # (types, N_CHARS)
    types: NDArray[np.int64]  # (words,)
    features: NDArray[np.float32]  # (words, N_FEATURES)
    lengths: NDArray[np.int64]  # (passages,)


class Forgetting(NamedTuple):
    """What training hides, so that the network learns how far to trust the counts."""

    word_columns: NDArray[Any]  # where each word of the batch was itself counted
    pair_columns: NDArray[Any]  # the same for the pair that it ends
    rate: float  # the share of words and pairs whose counts are dropped whole


class Featurizer:
    """A model's tables, and the batches that they make of passages."""

    def __init__(self, pieces: Pieces, lexicon: Lexicon) -> None:
        self.pieces = pieces
        self.lexicon = lexicon
        self._cache: dict[str, bytes] = {}

    def __call__(self, passages: Sequence[Passage], forget: Forgetting | None = None) -> Batch:
        index: dict[str, int] = {}
        types = np.array([index.setdefault(w, len(index)) for p in passages for w in p.words])
        described = np.frombuffer(b"".join(map(self._describe, index)), np.int32)
        described = described.reshape(len(index), -1)
        lengths = np.array([len(passage.words) for passage in passages])
        hashes = described[:, 0].view(np.uint32)
        words = self.lexicon.words.get(hashes)[types]
        pairs = np.zeros((len(types) + 1, N_PAIR_COLUMNS), np.uint8)
        pairs[1:-1] = self.lexicon.pairs.get(hash_pairs(hashes[types]))
        pairs[lengths.cumsum()] = 0
        if forget:
            _forget(words, forget.word_columns, forget.rate)
            _forget(pairs[:-1], forget.pair_columns, forget.rate)
            pairs *= has_row(pairs)[:, None]
        pair_features = _count_features(pairs)
        before = b"".join([_gap_features(gap) for p in passages for gap in p.gaps[:-1]])
        after = b"".join([_gap_features(gap) for p in passages for gap in p.gaps[1:]])
        typed = np.array([shape for passage in passages for shape in passage.typed])[:, None]
        columns: list[NDArray[Any]] = [
            _count_features(words),
            pair_features[:-1],
            pair_features[1:],
            np.frombuffer(before, np.uint8).reshape(len(types), -1),
            np.frombuffer(after, np.uint8).reshape(len(types), -1),
            typed == TITLE,
            typed > TITLE,
        ]
        features = np.concatenate(columns, axis=1, dtype="float32")
        pieces, chars = described[:, 1:-N_CHARS], described[:, -N_CHARS:]
        return Batch(pieces, chars, types, features, lengths)

    def _describe(self, word: str) -> bytes:
        """The word's hash, pieces and characters."""
        if (known := self._cache.get(word)) is not None:
            return known
        plain = normalize(word)
        pieces = self.pieces.split(plain)
        if len(plain) > N_CHARS - 2:
            plain = plain[: N_CHARS // 2 - 1] + plain[1 - N_CHARS // 2 :]
        chars = [1, *(3 + ord(char) % (N_CHAR_IDS - 3) for char in plain), 2]
        row = [hash_word(word), *pieces, *[-1] * (MAX_PIECES - len(pieces)), *chars]
        described = np.array(row + [0] * (N_CHARS - len(chars))).astype(np.int32).tobytes()
        if len(self._cache) >= _CACHE_SIZE:
            self._cache.clear()
        self._cache[word] = described
        return described


def _forget(counts: NDArray[np.uint8], columns: NDArray[Any], rate: float) -> None:
    # A row that was scaled down to fit holds too many documents for one to matter.
    rows = np.flatnonzero((columns != UNCOUNTED) & (counts.max(axis=1) < MAX_COUNT))
    counts[rows, columns[rows]] -= counts[rows, columns[rows]] > 0
    counts[np.random.random(len(counts)) < rate] = 0


def _count_features(counts: NDArray[np.uint8]) -> NDArray[np.float32]:
    """The logarithm of each count, and its smoothed share."""
    shares = counts / (counts.sum(axis=1, keepdims=True, dtype="float32") + 0.5)
    return np.concatenate([_LOG_COUNTS[counts], shares], axis=1)


@lru_cache(maxsize=4096)
def _gap_features(gap: str) -> bytes:
    info = read_gap(gap)
    return bytes(
        [
            *(any(mark in info.plain for mark in marks) for marks in _GAP_MARKS),
            not _QUOTES.isdisjoint(info.plain),
            not _QUOTES.isdisjoint(gap[: info.tail]),
            not _QUOTES.isdisjoint(gap[len(gap) - info.head :]),
            any(c in "&/%#@" or unicodedata.category(c)[0] == "S" for c in info.plain),
            info.glued,
            info.breaks_line,
            info.breaks_paragraph,
        ]
    )
