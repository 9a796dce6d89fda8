"""Cut passages into the subword pieces that an encoder reads."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...text.case import CaseMap
from ...text.passages import Passage
from ...text.scripts import UNSPACED
from ..layers.layout import Layout
from .encoder import Splitter

PIECES_READ = 3  # for each word: its first, its last, and the one after


class EncodedPassage(NamedTuple):
    """The pieces of a passage, between the two special ones."""

    ids: NDArray[np.int64]
    reads: NDArray[np.int64]  # a row of `PIECES_READ` indices for each word
    inside: NDArray[np.bool_]  # whether the word is a character that its piece goes on after


def encode(
    passage: Passage, encoder: Splitter, layout: Layout, case: CaseMap
) -> Iterator[EncodedPassage]:
    """Yield the passage's pieces, in several parts if the encoder cannot take them at once."""
    text, spans = " ", []  # with no space, the first word would read as the end of one
    for token, space, is_word in zip(*layout.spell(passage, case), strict=True):
        if UNSPACED.match(token) and not text[-2:-1].isascii():
            text = text.removesuffix(" ")
        if is_word:
            spans.append((len(text), len(text) + len(token)))
        text += f"{token} " if space else token
    encoded = encoder.tokenizer.encode(text.rstrip().encode("utf8", "replace").decode())
    if len(encoded) > encoder.limit and (half := len(spans) // 2):
        for part in (passage.cut(0, half), passage.cut(half, len(spans))):
            yield from encode(part, encoder, layout, case)
        return
    ids = encoded.ids[:-1][: encoder.limit - 1] + encoded.ids[-1:]
    starts, ends = np.array(encoded.offsets[1 : len(ids) - 1]).reshape(-1, 2).T
    word_starts, word_ends = np.array(spans).T
    first = 1 + ends.searchsorted(word_starts, side="right")
    last = starts.searchsorted(word_ends)
    inside = np.append(0, ends)[last] > word_ends
    inside[inside] = [bool(UNSPACED.match(text, start)) for start in word_starts[inside].tolist()]
    yield EncodedPassage(np.array(ids, "int64"), np.stack([first, last, last + 1], axis=1), inside)
