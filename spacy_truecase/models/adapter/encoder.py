"""A frozen encoder's config, tokenizer and weights, whichever library then runs them."""

import hashlib
import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from ...text.arrays import Floats
from ..layers.graph import Graph

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
WORDS = "embeddings.word_embeddings.weight"
# The linear layers of a block, in the order in which it runs them.
QUERY, KEY, VALUE = (f"attention.self.{name}" for name in ("query", "key", "value"))
MERGE, EXPAND, CONTRACT = "attention.output.dense", "intermediate.dense", "output.dense"
LINEAR_LAYERS = (QUERY, KEY, VALUE, MERGE, EXPAND, CONTRACT)
# These have plain attention, and one learnt vector for each position.
_MODEL_TYPES = ("bert", "roberta", "xlm-roberta", "camembert")
_ACTIVATIONS = {"gelu": "gelu", "relu": "relu"} | dict.fromkeys(
    ("gelu_new", "gelu_fast", "gelu_pytorch_tanh"), "gelu_tanh"
)


class Splitter:
    """An encoder's config and its tokenizer."""

    def __init__(self, config: bytes, tokenizer: bytes, origin: object) -> None:
        try:
            self.config: dict[str, Any] = json.loads(config)
            kind, activation = self.config["model_type"], self.config.get("hidden_act", "gelu")
            self.tokenizer = Tokenizer.from_buffer(tokenizer)
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(
                f"The {CONFIG} or the {TOKENIZER} in {origin} is damaged ({error}). Copy it again."
            ) from None
        if kind not in _MODEL_TYPES or activation not in _ACTIVATIONS:
            raise ValueError(
                f"The encoder in {origin} is a {kind!r} with {activation!r}. An adapter needs one "
                f"of {', '.join(_MODEL_TYPES)}, with GELU or ReLU; `Transformer.v1` takes others."
            )
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True  # a user's "<mask>" is text
        self.activation = _ACTIVATIONS[activation]
        self.width: int = self.config["hidden_size"]
        self.heads: int = self.config["num_attention_heads"]
        self.epsilon: float = self.config.get("layer_norm_eps", 1e-12)
        # RoBERTa counts positions from after its padding piece.
        self._first_position = 0 if kind == "bert" else self.config.get("pad_token_id", 1) + 1
        self.limit: int = self.config["max_position_embeddings"] - self._first_position
        self.blocks = [f"encoder.layer.{i}" for i in range(self.config["num_hidden_layers"])]


class Encoder(Splitter, ABC):
    """A BERT, RoBERTa, XLM-R or CamemBERT. Its tensors have their names in `transformers`."""

    identity: str  # it changes whenever the weights may have

    @abstractmethod
    def tensor(self, name: str) -> Floats:
        """Return a new array of the named weights."""

    @abstractmethod
    def embed(self, ids: NDArray[np.int64]) -> Floats:
        """Return the embedding of each piece."""

    def add_embeddings(self, graph: Graph) -> str:
        """Give a graph its pieces' embeddings. By default they are its input."""
        return graph.input("embeddings")

    def verify(self) -> None:
        """Check any weights that are too large to check at every start."""

    def layer(self, name: str) -> tuple[Floats, Floats]:
        """Return the weight and the bias of a linear layer or a normalisation."""
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def linear_layers(self, first_block: int = 0) -> Iterator[str]:
        return (f"{block}.{name}" for block in self.blocks[first_block:] for name in LINEAR_LAYERS)

    def positions(self) -> Floats:
        """Return what is added to the embedding of the first piece, the second, and so on."""
        table = self.tensor("embeddings.position_embeddings.weight")[self._first_position :]
        return table + self.tensor("embeddings.token_type_embeddings.weight")[0]


class FolderEncoder(Encoder):
    """An encoder in the three files that the Hugging Face Hub has for it.

    checksums: The SHA-256 that a file must have, by its name. Those that it lacks are measured.
    remedy: What to do about a file that is missing or has another.
    """

    def __init__(self, folder: Path, checksums: Mapping[str, str], remedy: str) -> None:
        self.folder, self.checksums, self._remedy = folder, dict(checksums), remedy
        if missing := [name for name in FILES if not (folder / name).is_file()]:
            raise OSError(
                f"The encoder's folder {folder} lacks {' and '.join(missing)}. {remedy} Weights in "
                "a pickle are never loaded."
            )
        self._checked: set[str] = set()
        for name in (CONFIG, TOKENIZER) if WEIGHTS in checksums else FILES:
            self._check(name)
        super().__init__((folder / CONFIG).read_bytes(), (folder / TOKENIZER).read_bytes(), folder)
        self._stamp = _stamp(folder / WEIGHTS)
        self.identity = f"{sorted(self.checksums.items())} {self._stamp}"
        try:
            self._file = safe_open(folder / WEIGHTS, "numpy")
        except SafetensorError as error:
            raise ValueError(f"{folder / WEIGHTS} is damaged ({error}). {remedy}") from None
        self._keys = {_usual_name(key): key for key in self._file.keys()}  # noqa: SIM118

    def tensor(self, name: str) -> Floats:
        return self._reopen().get_tensor(self._keys[name]).astype("float32", copy=False)

    def embed(self, ids: NDArray[np.int64]) -> Floats:
        table = self._reopen().get_slice(self._keys[WORDS])  # only the rows in use are read
        return np.concatenate([table[i : i + 1] for i in ids.tolist()], dtype="float32")

    def verify(self) -> None:
        self._check(WEIGHTS)

    def copy_to(self, target: Path) -> None:
        target.mkdir(parents=True, exist_ok=True)
        if not target.samefile(self.folder):
            self.verify()
            for name in FILES:
                # A loaded model maps its file into memory, so overwriting that would crash it.
                (target / name).unlink(missing_ok=True)
                shutil.copyfile(self.folder / name, target / name)

    def _reopen(self) -> Any:
        """Open the weights anew, since an open file keeps in memory all that was read from it."""
        path = self.folder / WEIGHTS
        return safe_open(path, "numpy") if _stamp(path) == self._stamp else self._file

    def _check(self, name: str) -> None:
        if name in self._checked:
            return
        with (self.folder / name).open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        if found != self.checksums.setdefault(name, found):
            raise ValueError(
                f"{self.folder / name} is damaged, or is not of the encoder that this model was "
                f"trained on: its SHA-256 is {found}, not {self.checksums[name]}. {self._remedy}"
            )
        self._checked.add(name)


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat() if path.exists() else None
    return (status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns) if status else ()


def _usual_name(key: str) -> str:
    """Drop the name of the whole model, and respell what the first BERTs called otherwise."""
    key = key.removeprefix("bert.").removeprefix("roberta.")
    return key.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
