"""Handle a network's parameters, which thinc holds by name."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from importlib.util import find_spec
from typing import Any

from thinc.api import Model, to_numpy
from threadpoolctl import ThreadpoolController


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


def one_thread() -> AbstractContextManager[object]:
    """OpenBLAS takes every core for little gain, and starves the other workers of `n_process`."""
    return _blas().limit(limits=1, user_api="blas")


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()
