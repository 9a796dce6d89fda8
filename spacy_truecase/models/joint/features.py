"""Turn passages into the arrays that the joint network reads."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...text.caching import Memo
from ...text.case import SHAPE_NAMES, TITLE, CaseMap, normalize
from ...text.gaps import read_gap
from ...text.inventory import MARK_KINDS, OTHER_SIGNS, QUOTES, SPOKEN_SYMBOLS
from ...text.passages import Passage
from .lexicon import (
    MAX_COUNT,
    PAIR_COLUMNS,
    UNCOUNTED,
    Lexicon,
    has_row,
    hash_pairs,
    hash_word,
    observe,
)
from .pieces import Pieces

_GAP_SIGNS = (*(kind.spellings for kind in MARK_KINDS), *OTHER_SIGNS)
_CACHE_SIZE = 50_000


class FeatureSet(NamedTuple):
    """The features that the network reads, in order.

    A saved model holds its own, so the defaults may change.
    """

    blocks: Sequence[str] = (
        "word",
        "pair before",
        "pair after",
        "gap before",
        "gap after",
        "typed",
    )
    word_columns: Sequence[str] = SHAPE_NAMES
    pair_columns: Sequence[str] = PAIR_COLUMNS
    gap_signs: Sequence[str] = _GAP_SIGNS
    gap_flags: Sequence[str] = (
        "quote",
        "closing quote",
        "opening quote",
        "symbol",
        "glued",
        "line break",
        "paragraph break",
    )
    quotes: str = QUOTES
    symbols: str = SPOKEN_SYMBOLS  # beyond Unicode's
    n_chars: int = 14  # a word's first and last letters, between two edge signs
    n_char_ids: int = 256
    pieces_per_word: int = 6
    count_scale: float = 3  # divides the logarithm of a count
    count_smoothing: float = 0.5  # joins the total that a count is a share of


class WordBatch(NamedTuple):
    """Some arrays have a row for each different word, or type, and some a row for each word."""

    pieces: NDArray[np.int32]  # (types, pieces_per_word), padded with -1
    chars: NDArray[np.int32]  # (types, n_chars)
    types: NDArray[np.int64]  # (words,), with the passages end to end
    features: NDArray[np.float32]  # (words, features)
    lengths: NDArray[np.int64]  # (passages,)


class CountDropout(NamedTuple):
    """Training hides these counts, so that the network learns how far to trust the others."""

    word_columns: NDArray[Any]  # where each word of the batch was itself counted
    pair_columns: NDArray[Any]  # the same for the pair that it ends
    rate: float  # the share of words and pairs whose counts are dropped whole

    @classmethod
    def of(cls, passages: Sequence[Passage], case: CaseMap, rate: float) -> Self | None:
        """Find the passages' own counts. That needs their originals."""
        words, pairs = [], []
        for passage in passages:
            if passage.original is None:
                return None
            words.append(np.array([case.shape(form) for form in passage.original.forms]))
            pairs += [UNCOUNTED, *observe(words[-1], passage.original.gaps)[1]]
        return cls(np.concatenate(words), np.array(pairs), rate)


class Featurizer:
    """A model's tables, which turn passages into batches of features."""

    def __init__(self, features: FeatureSet, pieces: Pieces, lexicon: Lexicon) -> None:
        self.features = features
        self.pieces = pieces
        self.lexicon = lexicon
        self._word_order = [SHAPE_NAMES.index(name) for name in features.word_columns]
        self._pair_order = [PAIR_COLUMNS.index(name) for name in features.pair_columns]
        self._logs = (np.log1p(np.arange(MAX_COUNT + 1)) / features.count_scale).astype("float32")
        self._words, self._gaps = Memo(self._describe_word, _CACHE_SIZE), Memo(self._describe_gap)

    @property
    def n_features(self) -> int:
        return self([Passage(["a"], [" ", " "], [0])]).features.shape[1]

    def __call__(self, passages: Sequence[Passage], hide: CountDropout | None = None) -> WordBatch:
        index: dict[str, int] = {}
        types = np.array([index.setdefault(w, len(index)) for p in passages for w in p.words])
        described = np.frombuffer(b"".join([self._words[word] for word in index]), np.int32)
        described = described.reshape(len(index), -1)
        lengths = np.array([len(passage.words) for passage in passages])
        hashes = described[:, 0].view(np.uint32)
        words = self.lexicon.words.get(hashes)[types]
        pairs = np.zeros((len(types) + 1, len(PAIR_COLUMNS)), np.uint8)
        pairs[1:-1] = self.lexicon.pairs.get(hash_pairs(hashes[types]))
        pairs[lengths.cumsum()] = 0
        if hide:
            _hide_counts(words, hide.word_columns, hide.rate)
            _hide_counts(pairs[:-1], hide.pair_columns, hide.rate)
            pairs *= has_row(pairs)[:, None]
        pair_features = self._count_features(pairs[:, self._pair_order])
        before = b"".join([self._gaps[gap] for p in passages for gap in p.gaps[:-1]])
        after = b"".join([self._gaps[gap] for p in passages for gap in p.gaps[1:]])
        typed = np.array([shape for passage in passages for shape in passage.typed])
        blocks: dict[str, NDArray[Any]] = {
            "word": self._count_features(words[:, self._word_order]),
            "pair before": pair_features[:-1],
            "pair after": pair_features[1:],
            "gap before": np.frombuffer(before, np.uint8).reshape(len(types), -1),
            "gap after": np.frombuffer(after, np.uint8).reshape(len(types), -1),
            "typed": np.array([typed == TITLE, typed > TITLE]).T,
        }
        features = np.concatenate([blocks[b] for b in self.features.blocks], 1, dtype="float32")
        cut = 1 + self.features.pieces_per_word
        return WordBatch(described[:, 1:cut], described[:, cut:], types, features, lengths)

    def _describe_word(self, word: str) -> bytes:
        """Return the word's hash, pieces and characters."""
        n_chars, n_pieces = self.features.n_chars, self.features.pieces_per_word
        plain = normalize(word)
        pieces = self.pieces.split(plain, n_pieces)
        if len(plain) > n_chars - 2:
            plain = plain[: n_chars // 2 - 1] + plain[1 - n_chars // 2 :]
        chars = [1, *(3 + ord(char) % (self.features.n_char_ids - 3) for char in plain), 2]
        row = [hash_word(word), *pieces, *[-1] * (n_pieces - len(pieces)), *chars]
        return np.array(row + [0] * (n_chars - len(chars))).astype(np.int32).tobytes()

    def _describe_gap(self, gap: str) -> bytes:
        info, quotes, symbols = read_gap(gap), set(self.features.quotes), self.features.symbols
        flags = {
            "quote": not quotes.isdisjoint(info.plain),
            "closing quote": not quotes.isdisjoint(gap[: info.tail]),
            "opening quote": not quotes.isdisjoint(gap[len(gap) - info.head :]),
            "symbol": any(c in symbols or unicodedata.category(c)[0] == "S" for c in info.plain),
            "glued": info.glued,
            "line break": info.breaks_line,
            "paragraph break": info.breaks_paragraph,
        }
        signs = (
            any(sign in info.plain for sign in spellings) for spellings in self.features.gap_signs
        )
        return bytes([*signs, *(flags[name] for name in self.features.gap_flags)])

    def _count_features(self, counts: NDArray[np.uint8]) -> NDArray[np.float32]:
        """Return the logarithm of each count, and its smoothed share."""
        totals = counts.sum(axis=1, keepdims=True, dtype="float32") + self.features.count_smoothing
        return np.concatenate([self._logs[counts], counts / totals], axis=1)


def _hide_counts(counts: NDArray[np.uint8], columns: NDArray[Any], rate: float) -> None:
    # A row that was scaled down to fit holds too many documents for one to matter.
    rows = np.flatnonzero((columns != UNCOUNTED) & (counts.max(axis=1) < MAX_COUNT))
    counts[rows, columns[rows]] -= counts[rows, columns[rows]] > 0
    counts[np.random.random(len(counts)) < rate] = 0
