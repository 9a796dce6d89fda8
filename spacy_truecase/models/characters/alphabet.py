"""Turn passages into the character numbers that the network reads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...text.case import normalize
from ...text.gaps import read_gap
from ...text.passages import Passage
from ..contract import LetterRows
from ..layers.padding import Padding, pad

_STRAIGHT_QUOTES = dict.fromkeys("“”„", '"') | dict.fromkeys("‘’`", "'")


class LetterBatch(NamedTuple):
    """The characters of passages, end to end."""

    ids: NDArray[np.int64]  # 0 for an unknown character, else 1 + its place in the alphabet
    padding: Padding
    letters: LetterRows

    def windows(self, size: int) -> NDArray[np.int64]:
        """Return the rows around each character. Beyond its passage, that is one past the last."""
        edges = (size // 2, (size - 1) // 2), (0, 0)
        rows = np.where(self.padding.mask, self.padding.forward, len(self.ids))
        rows = np.pad(rows, edges, constant_values=len(self.ids))
        return self.padding.flatten(np.lib.stride_tricks.sliding_window_view(rows, size, axis=0))


@dataclass(frozen=True)
class Alphabet:
    """The characters in which a model spells its input.

    A saved model holds its own, so the defaults may change.
    """

    letters: str = ""
    max_word: int = 40  # the characters that are read of a word, so that memory is bounded
    max_gap: int = 4
    respellings: Mapping[str, str] = field(default_factory=_STRAIGHT_QUOTES.copy)

    def read(self, passages: Sequence[Passage]) -> LetterBatch:
        parts, spans, lengths, size = [], [], [], 0
        for passage in passages:
            first = size
            for i, part in enumerate(self._spell_out(passage)):
                if i % 2:
                    spans.append((size, size + len(part)))
                parts.append(part)
                size += len(part)
            lengths.append(size - first)
        known = {char: i for i, char in enumerate(self.letters, 1)}
        ids = np.array([known.get(char, 0) for char in "".join(parts)])
        return LetterBatch(ids, pad(np.array(lengths)), LetterRows(np.array(lengths), spans))

    def _spell_out(self, passage: Passage) -> Iterator[str]:
        """Yield gaps and words by turns."""
        yield self._spell_gap(passage.gaps[0])
        for word, gap in zip(passage.words, passage.gaps[1:], strict=True):
            yield normalize(word)[: self.max_word]
            yield gap if gap == " " else self._spell_gap(gap)

    def _spell_gap(self, gap: str) -> str:
        """Spell like gaps alike, so that weights from tokenised text serve for running text too."""
        info = read_gap(gap)
        marks = "".join(self.respellings.get(char, char) for char in "".join(info.plain.split()))
        return marks.replace("''", '"')[: self.max_gap] + ("" if info.glued else " ")
