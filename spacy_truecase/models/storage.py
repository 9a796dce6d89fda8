"""A model file holds a signature, a format number, a SHA-256 digest, and the model in msgpack."""

import hashlib
from typing import Any

import numpy as np
import srsly
from spacy.util import registry
from thinc.api import to_numpy

from .contract import RestorerModel
from .migrations import FORMAT, migrate

_SIGNATURE = b"spacy-truecase\n"
_HEADER_SIZE = len(_SIGNATURE) + 1 + hashlib.sha256().digest_size


def model_to_bytes(model: RestorerModel, **tables: Any) -> bytes:
    """Return a model's file. `tables` are written in place of its own of those names."""
    saved = model.to_dict()
    saved["tables"] |= tables
    saved["params"] = {name: _shrink(value) for name, value in saved["params"].items()}
    for params in (params for layer in saved["layers"] for params in layer["params"]):
        params.update({name: to_numpy(v) for name, v in params.items() if v is not None})
    payload = srsly.msgpack_dumps(saved)
    return _SIGNATURE + bytes([FORMAT]) + hashlib.sha256(payload).digest() + payload


def model_from_bytes(data: bytes, *, origin: str) -> RestorerModel:
    """Build the model that a file describes, whatever a config may say of it.

    data (bytes): The file, in this format or an earlier one.
    origin (str): Where the file is from, for errors.
    RETURNS (RestorerModel): A new model.
    """
    version, payload = _verify(data, origin)
    saved = migrate(srsly.msgpack_loads(payload), version)
    saved["identity"] = data[len(_SIGNATURE) : _HEADER_SIZE].hex()
    name = saved["architecture"]
    if not registry.has("architectures", name):
        raise ValueError(
            f"{origin} holds a model of the unknown architecture {name!r}. Upgrade spacy-truecase, "
            "or install or import the code that registers it."
        )
    model: RestorerModel = registry.get("architectures", name)(**saved["settings"])
    try:
        model.from_dict(saved)
    except ValueError as error:
        raise ValueError(f"{origin} cannot be loaded: {error}") from error
    return model


def _shrink(array: Any) -> Any:
    """Use half precision where that loses nothing."""
    array = to_numpy(array)
    if array.dtype != np.float32:
        return array
    with np.errstate(over="ignore"):
        half = array.astype("float16")
    return half if np.array_equal(half, array) else array


def _verify(data: bytes, origin: str) -> tuple[int, memoryview]:
    payload = memoryview(data)[_HEADER_SIZE:]
    header = data[:_HEADER_SIZE].removeprefix(_SIGNATURE)
    if not data.startswith(_SIGNATURE) or header[1:] != hashlib.sha256(payload).digest():
        raise ValueError(
            f"{origin} is damaged: it is cut short, altered, or not a spacy-truecase model. "
            "Copy or save it again, or reinstall the package that it came with."
        )
    if not 1 <= header[0] <= FORMAT:
        raise ValueError(
            f"{origin} has format {header[0]}, and this version reads up to {FORMAT}: it is "
            "damaged, or from a newer release. Copy it again, or upgrade spacy-truecase."
        )
    return header[0], payload
