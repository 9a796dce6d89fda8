"""Count how the training text cases each word and each pair of words.

A count is a number of documents. Names come in bursts, so only then does taking one away show a
training example the counts that a text from elsewhere would see.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...text.case import LOWER, SHAPE_NAMES, SHAPES, TITLE, CaseMap, lookup_key
from ...text.gaps import BOUNDARY, read_gap
from ...text.spellings import Spellings
from ...text.words import split_words

# The two words of a pair are joined, in one of four casings, or are parted by a mark.
PAIR_COLUMNS = ("lower lower", "lower capital", "capital lower", "capital capital", "pause", "stop")
_PAUSE, _STOP = PAIR_COLUMNS.index("pause"), PAIR_COLUMNS.index("stop")
_HASH = "crc32"  # names `hash_word` and `hash_pairs` in a file; other functions need another name
UNCOUNTED = -1
MAX_COUNT = 255
# The evidence that earns a pair its row: two documents for a name, four for the rest.
_PAIR_EVIDENCE = np.array([1, 1, 1, 2, 1, 1])
_MIN_PAIR_EVIDENCE = 4


def hash_word(word: str) -> int:
    return zlib.crc32(lookup_key(word).encode("utf8", "surrogatepass"))


def hash_pairs(hashes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    joined = hashes[:-1].astype(np.uint64) << np.uint64(32) | hashes[1:]
    mixed = (joined ^ joined >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(32)).astype(np.uint32)


def has_row(pair_counts: NDArray[Any]) -> NDArray[np.bool_]:
    return pair_counts @ _PAIR_EVIDENCE >= _MIN_PAIR_EVIDENCE


def observe(shapes: NDArray[Any], gaps: Sequence[str]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return the column that each word, and each pair, of a clean text is counted in."""
    before = np.array([gap != " " and _gap_column(gap) for gap in gaps[:-1]], int)
    initial = before == _STOP  # where a capital may say nothing of the word
    capital = shapes != LOWER
    joined = np.where(initial[:-1], UNCOUNTED, 2 * capital[:-1] + capital[1:])
    return np.where(initial, UNCOUNTED, shapes), np.where(before[1:], before[1:], joined)


def _gap_column(gap: str) -> int:
    info = read_gap(gap)
    return _STOP if info.has_stop or info.breaks_line else _PAUSE if info.has_mark else 0


@dataclass(frozen=True)
class Counts:
    """Rows of counts that are found by a 32-bit hash."""

    keys: NDArray[np.uint32]  # sorted
    rows: NDArray[np.uint8]

    def get(self, keys: NDArray[np.uint32]) -> NDArray[np.uint8]:
        """Return a row for each key: zeros for one that is missing."""
        if not len(self.keys):
            return np.zeros((len(keys), self.rows.shape[1]), np.uint8)
        index = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        return self.rows[index] * (self.keys[index] == keys)[:, None]

    def to_dict(self, columns: Sequence[str]) -> dict[str, Any]:
        # Small steps, stored byte plane by byte plane, take half the room in a wheel.
        steps = np.diff(self.keys, prepend=np.uint32(0)).astype("<u4")
        planes = steps.view(np.uint8).reshape(-1, 4).T.copy()
        return {"steps": planes, "rows": self.rows, "columns": columns}

    @classmethod
    def from_dict(cls, data: dict[str, Any], columns: Sequence[str]) -> Self:
        """Read a saved table, and put its columns in the given order."""
        steps = data["steps"].T.copy().view("<u4").ravel()
        order = [list(data["columns"]).index(name) for name in columns]
        rows = data["rows"] if order == sorted(order) else data["rows"][:, order]
        return cls(steps.cumsum(dtype=np.uint32), rows)


class _DocumentCounter:
    """A counter of (key, column) entries in arrays. A dict of every pair takes gigabytes."""

    def __init__(self, n_columns: int) -> None:
        self.n_columns = n_columns
        self.entries = np.zeros(0, np.int64)
        self.counts: NDArray[Any] = np.zeros(0)
        self.pending: list[NDArray[np.int64]] = []
        self.n_pending = 0

    def add_document(self, keys: NDArray[np.uint32], columns: NDArray[Any]) -> None:
        entries = keys.astype(np.int64) * self.n_columns + columns
        self.pending.append(np.unique(entries[columns != UNCOUNTED]))
        self.n_pending += len(self.pending[-1])
        if self.n_pending > 10_000_000:
            self._merge()

    def _merge(self) -> None:
        entries = np.concatenate([self.entries, *self.pending])
        weights = np.concatenate([self.counts, np.ones(self.n_pending)])
        self.entries, index = np.unique(entries, return_inverse=True)
        self.counts = np.bincount(index, weights)
        self.pending, self.n_pending = [], 0

    def finish(self) -> Counts:
        self._merge()
        keys, index = np.unique(self.entries // self.n_columns, return_inverse=True)
        rows = np.zeros((len(keys), self.n_columns), np.float32)
        rows[index, self.entries % self.n_columns] = self.counts
        rows *= MAX_COUNT / np.maximum(rows.max(axis=1, keepdims=True), MAX_COUNT)
        return Counts(keys.astype(np.uint32), rows.round().astype(np.uint8))


@dataclass(frozen=True)
class Lexicon:
    words: Counts  # a column for each shape, away from sentence starts
    pairs: Counts

    def to_dict(self) -> dict[str, Any]:
        words, pairs = self.words.to_dict(SHAPE_NAMES), self.pairs.to_dict(PAIR_COLUMNS)
        return {"hash": _HASH, "words": words, "pairs": pairs}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        if data["hash"] != _HASH:
            raise ValueError(f"its tables use the hash {data['hash']!r}. Upgrade spacy-truecase.")
        words = Counts.from_dict(data["words"], SHAPE_NAMES)
        return cls(words, Counts.from_dict(data["pairs"], PAIR_COLUMNS))

    def is_usually_lower(self, words: Sequence[str]) -> NDArray[np.bool_]:
        counts = self.words.get(np.array([hash_word(word) for word in words], np.uint32))
        return (counts[:, LOWER] == MAX_COUNT) & (counts[:, TITLE] < MAX_COUNT // 2)


def count_texts(texts: Iterable[str], case: CaseMap) -> tuple[Lexicon, Spellings, Counter[str]]:
    """Return the lexicon of clean documents, their mixed-case words, and each word's frequency."""
    words, pairs = _DocumentCounter(len(SHAPES)), _DocumentCounter(len(PAIR_COLUMNS))
    seen: Counter[str] = Counter()

    @lru_cache(maxsize=500_000)
    def describe(form: str) -> tuple[int, int]:
        return hash_word(case.lower(form)), case.shape(form)

    for text in texts:
        text = BOUNDARY + text
        split = split_words(text)
        if forms := split.forms(text):
            seen.update(forms)
            hashes, shapes = np.array(list(map(describe, forms))).T
            word_columns, pair_columns = observe(shapes, split.gaps(text))
            words.add_document(hashes.astype(np.uint32), word_columns)
            pairs.add_document(hash_pairs(hashes.astype(np.uint32)), pair_columns)
    all_pairs = pairs.finish()
    keep = has_row(all_pairs.rows)
    lexicon = Lexicon(words.finish(), Counts(all_pairs.keys[keep], all_pairs.rows[keep]))
    frequencies: Counter[str] = Counter()
    for form, count in seen.most_common():
        frequencies[case.lower(form)] += count
    return lexicon, Spellings.from_counts(seen, case), frequencies
