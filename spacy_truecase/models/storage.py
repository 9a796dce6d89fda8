"""The model file: a signature, a SHA-256 digest, then thinc's own record of a model in msgpack."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np
import srsly
from thinc.api import to_numpy

from . import characters, crfsuite, joint, transformer
from .encoder import refuse_pickles
from .interface import RestorerModel, keep_weights
from .params import align_params

FORMAT = 1
_SIGNATURE = b"spacy-truecase\n"
_HEADER_SIZE = len(_SIGNATURE) + 1 + hashlib.sha256().digest_size
# A file holds its own sizes and tables, so any model of its architecture can receive it.
_BUILDERS: dict[str, Callable[[], RestorerModel]] = {
    joint.NAME: joint.build_joint_v1,
    characters.NAME: characters.build_characters_v1,
    crfsuite.NAME: crfsuite.build_crfsuite_v1,
    transformer.NAME: transformer.build_transformer_v1,
}


def model_to_bytes(model: RestorerModel) -> bytes:
    record = model.to_dict()
    for params in record["params"]:
        params.update({name: _shrink(value) for name, value in params.items() if value is not None})
    payload = srsly.msgpack_dumps(record)
    return _SIGNATURE + bytes([FORMAT]) + hashlib.sha256(payload).digest() + payload


def model_from_bytes(data: bytes, *, origin: str, like: RestorerModel | None) -> RestorerModel:
    """The saved model, whatever the config that `like` was built from now stands for.

    origin: where the bytes are from, for errors.
    like: receives the weights of an architecture from another package.
    """
    record = srsly.msgpack_loads(_verify(data, origin))
    name = record["nodes"][0]["name"]
    if name in _BUILDERS:
        model = _BUILDERS[name]()
    elif like is not None and like.name == name:
        model = like
    else:
        raise ValueError(
            f"{origin} holds a model of the unknown architecture {name!r}. Upgrade spacy-truecase, "
            "or load it with the config that it was saved with."
        )
    if name == transformer.NAME:
        refuse_pickles(record, origin)
    for params in record["params"]:
        for key, value in params.items():
            if value is not None and value.dtype == np.float16:
                params[key] = value.astype("float32")
    model.from_dict(record)
    del record  # before the next copy is made
    align_params(model)
    if like is not None and like.init is None:
        keep_weights(model)
    return model


def _shrink(array: Any) -> Any:
    """Half precision, where that loses nothing."""
    array = to_numpy(array)
    if array.dtype != np.float32:
        return array
    with np.errstate(over="ignore"):
        half = array.astype("float16")
    return half if np.array_equal(half, array) else array


def _verify(data: bytes, origin: str) -> memoryview:
    payload = memoryview(data)[_HEADER_SIZE:]
    header = data[:_HEADER_SIZE].removeprefix(_SIGNATURE)
    if not data.startswith(_SIGNATURE) or header[1:] != hashlib.sha256(payload).digest():
        raise ValueError(
            f"{origin} is damaged: it is cut short, altered, or not a spacy-truecase model. "
            "Copy or save it again, or reinstall the package that it came with."
        )
    if header[0] != FORMAT:
        raise ValueError(
            f"{origin} has format {header[0]}, and this version reads format {FORMAT}: it is "
            "damaged, or from a newer release. Copy it again, or upgrade spacy-truecase."
        )
    return payload
