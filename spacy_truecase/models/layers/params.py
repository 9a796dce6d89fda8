"""Handle a network's parameters, which thinc holds by name."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from thinc.api import Model, to_numpy
from threadpoolctl import ThreadpoolController

_LINE = 64  # bytes


def check_sizes(**sizes: int) -> None:
    for name, size in sizes.items():
        if size < 1:
            raise ValueError(f"`{name}` must be at least 1; got {size}.")


def set_params(model: Model, params: Mapping[str, Any]) -> None:
    for name, value in params.items():
        model.set_param(name, model.ops.xp.asarray(value, dtype="float32"))


def get_params(model: Model) -> dict[str, Any]:
    return {name: model.get_param(name) for name in model.param_names}


def host_params(model: Model) -> dict[str, Any]:
    """Return the parameters as NumPy arrays, wherever they are trained."""
    return {name: to_numpy(value) for name, value in get_params(model).items()}


def scores_on_gpu(model: Model) -> bool:
    """Say whether torch can score where the weights are. Else each batch copies them to NumPy."""
    return model.ops.device_type == "gpu" and find_spec("torch") is not None


def align_params(model: Model) -> None:
    """Start each array on a cache line. A step of the LSTM is a quarter quicker for it."""
    for name in filter(model.has_param, model.param_names):
        if isinstance(value := model.get_param(name), np.ndarray):
            room = np.empty(value.nbytes + _LINE, np.uint8)
            aligned = np.ndarray(value.shape, value.dtype, room.data, -room.ctypes.data % _LINE)
            aligned[...] = value
            model.set_param(name, aligned)


def one_thread() -> AbstractContextManager[object]:
    """OpenBLAS takes every core for little gain, and starves the other workers of `n_process`."""
    return _blas().limit(limits=1, user_api="blas")


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()
