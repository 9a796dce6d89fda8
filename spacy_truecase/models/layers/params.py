"""Handle a network's parameters, which thinc holds by name."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from thinc.api import Model

from ..contract import RestorerModel
from ..optional import require


def check_sizes(**sizes: int) -> None:
    for name, size in sizes.items():
        if size < 1:
            raise ValueError(f"`{name}` must be at least 1; got {size}.")


def set_params(model: Model, params: Mapping[str, Any]) -> None:
    for name, value in params.items():
        model.set_param(name, model.ops.xp.asarray(value, dtype="float32"))


def get_params(model: Model) -> dict[str, Any]:
    return {name: model.get_param(name) for name in model.param_names}


def host_params(model: RestorerModel, skip: str = "") -> dict[str, Any]:
    """Return the parameters in NumPy, to read only, wherever they are trained."""
    found = {name: model.peek_param(name) for name in model.param_names if name != skip}
    return {
        name: value.astype("float32") if value.dtype == "float16" else value
        for name, value in found.items()
    }


def scores_on_gpu(model: Model) -> bool:
    """Say whether torch can score where the weights are. Else each batch copies them to NumPy."""
    return model.ops.device_type == "gpu" and torch_has_gpu()


def torch_has_gpu() -> bool:
    if find_spec("torch") is None:
        return False
    import torch

    return torch.cuda.is_available()


def require_torch(model: Model) -> None:
    """Check that torch can find the model's gradients, on the device where the model is."""
    require("torch")
    if model.ops.device_type == "gpu" and not torch_has_gpu():
        raise ValueError(
            "The model is on a GPU, and this build of torch cannot use one. Install a CUDA build "
            "of torch, or train on the CPU with --gpu-id -1."
        )
