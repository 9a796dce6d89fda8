"""An encoder in one small file, whose matrices are Huffman-coded integers.

    matrix = levels * row_steps * column_steps + centre

`recipes/pack_encoder.py` chooses the levels.
"""

import hashlib
import zlib
from typing import Any, NamedTuple

import numpy as np
import srsly
from numpy.typing import NDArray

from ...text.arrays import Floats
from ..layers.graph import Graph
from .encoder import CONFIG, TOKENIZER, WORDS, Encoder

_FLOAT = 1  # ONNX's number for float32
PACKED = "packed"  # its key among a model's checksums


class Rounded(NamedTuple):
    """A matrix as small integers."""

    levels: NDArray[np.int8]
    row_steps: Floats
    column_steps: Floats
    centre: Floats  # of each column

    def rows(self, index: Any = slice(None)) -> Floats:
        rows = self.levels[index] * self.row_steps[index, None]
        rows *= self.column_steps
        rows += self.centre
        return rows


class PackedEncoder(Encoder):
    """An encoder that is read from such a file. An empty `checksum` accepts any."""

    def __init__(self, data: bytes, checksum: str, origin: object) -> None:
        self.identity = hashlib.sha256(data).hexdigest()
        if checksum not in ("", self.identity):
            raise ValueError(f"{origin} is damaged. Reinstall spacy-truecase, or copy it again.")
        saved = srsly.msgpack_loads(data)
        self._files = saved["config"], zlib.decompress(saved["tokenizer"])
        super().__init__(*self._files, origin)
        self._tensors = saved["tensors"]
        self._words = _decode(self._tensors.pop(WORDS))

    def tensor(self, name: str) -> Floats:
        saved = self._tensors[name]
        return _decode(saved).rows() if isinstance(saved, dict) else saved.astype("float32")

    def embed(self, ids: NDArray[np.int64]) -> Floats:
        return self._words.rows(ids)

    def add_embeddings(self, graph: Graph) -> str:
        """Put all that scoring needs in the graph, so that a cached one needs no other file."""
        graph.notes |= dict(zip((CONFIG, TOKENIZER), map(bytes.decode, self._files), strict=True))
        levels, row_steps, column_steps, centre = self._words
        ids = graph.input("ids", "int64")
        rows = graph.op("Cast", graph.op("Gather", levels, ids), to=_FLOAT)
        rows = graph.op("Mul", rows, graph.op("Gather", row_steps[:, None], ids))
        return graph.op("Add", graph.op("Mul", rows, column_steps), centre)


def _decode(saved: dict[str, Any]) -> Rounded:
    shape = len(saved["row_steps"]), len(saved["column_steps"])
    levels = np.frombuffer(zlib.decompress(saved["levels"], bufsize=shape[0] * shape[1]), "int8")
    return Rounded(**saved | {"levels": levels.reshape(shape)})
