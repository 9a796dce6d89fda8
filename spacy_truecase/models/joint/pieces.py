"""Split words into subword pieces, and load the embeddings that they start from."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.scripts import script_of
from ..downloads import fetch_files
from ..optional import require

UNKNOWN = "[UNK]"


class Pieces:
    """A WordPiece vocabulary: longest match first, with ## on a piece that continues a word."""

    def __init__(self, pieces: Sequence[str], max_length: int = 20) -> None:
        self.max_length = max_length  # of a piece inside a longer word
        self.pieces = list(pieces)
        self._ids = {piece: i for i, piece in enumerate(pieces)}

    def to_dict(self) -> dict[str, Any]:
        return {"pieces": self.pieces, "max_length": self.max_length}

    def split(self, word: str, limit: int) -> list[int]:
        """Return the numbers of the word's first pieces, up to `limit` of them."""
        if (whole := self._ids.get(word)) is not None:
            return [whole]
        word = _strip_accents(word)
        ids: list[int] = []
        start = 0
        while start < len(word) and len(ids) < limit:
            prefix = "##" if start and word[start - 1 : start + 1].isalnum() else ""
            for end in range(min(len(word), start + self.max_length), start, -1):
                if (found := self._ids.get(prefix + word[start:end])) is not None:
                    break
            else:
                found, end = 0, start + 1
            ids.append(found)
            start = end
        return ids or [0]


def _strip_accents(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def learn_pieces(frequencies: Counter[str], size: int) -> Pieces:
    """Return the commonest words, then the commonest beginnings and endings of the others."""
    ranked = [word for word, count in frequencies.most_common(size * 2 // 3) if count > 1]
    common = set(ranked)
    parts: Counter[str] = Counter()
    for word in map(_strip_accents, frequencies.keys() - common):
        for n in range(1, min(len(word), 8)):
            parts.update((word[:n], f"##{word[-n:]}", f"##{word[n]}"))
    ranked += sorted((p for p in parts if parts[p] > 1), key=lambda p: (-parts[p], p))
    return Pieces(list(dict.fromkeys([UNKNOWN, *ranked]))[:size])


def load_embeddings(
    name: str, scripts: Sequence[str], width: int
) -> tuple[Pieces, NDArray[np.float32]]:
    """Return an uncased BERT's pieces in the given scripts, with their embeddings cut to `width` by
    PCA.

    `name` is a folder, or a model on the Hugging Face Hub.
    """
    try:
        folder = fetch_files(name, ("vocab.txt", "model.safetensors"))
    except OSError as error:
        raise ValueError(
            f"Cannot get the embeddings {name!r}: {error}\nSet `embeddings` to a folder that holds "
            "vocab.txt and model.safetensors, or to null to train without them."
        ) from None
    vocabulary = (folder / "vocab.txt").read_text(encoding="utf8").rstrip("\n").split("\n")
    with require("safetensors").safe_open(folder / "model.safetensors", "np") as tensors:
        keys = [key for key in list(tensors.keys()) if key.endswith("word_embeddings.weight")]
        table = tensors.get_tensor(keys[0]).astype("float32") if keys else np.zeros((0, 0))
    if len(table) < len(vocabulary) or UNKNOWN not in vocabulary or table.shape[1] < width:
        raise ValueError(
            f"{name!r} has no WordPiece embeddings of at least {width} dimensions. Set `embeddings`"
            " to an uncased BERT, such as sentence-transformers/all-MiniLM-L6-v2, or to null."
        )
    rows = [vocabulary.index(UNKNOWN)] + [
        row
        for row, piece in enumerate(vocabulary)
        if not piece.startswith("[") and all(script_of(c) in scripts for c in piece if c.isalpha())
    ]
    return Pieces([vocabulary[row] for row in rows]), _reduce(table[rows], width)


def _reduce(table: NDArray[Any], width: int) -> NDArray[np.float32]:
    table = table - table.mean(axis=0)
    _, axes = np.linalg.eigh(table.T @ table)
    table = table @ axes[:, ::-1][:, :width]
    return (table / table.std()).astype("float32")
