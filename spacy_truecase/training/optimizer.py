"""The optimizer of the joint model, and its learning rate."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from thinc.api import Optimizer

from ..models.optional import require

_MIN_SIDE = 32  # smaller matrices are tables or outputs, which do better under Adam


def create_schedule_v1(
    *, rate: float, steps: int, warmup: int = 100, done: int = 0
) -> Iterator[float]:
    """Holds `rate` for the first third of a run, then falls in a straight line to zero.

    steps: the steps still to come; with 0, the rate never falls.
    done: the steps before a resumed run. Each start warms up, since momentum is not saved.
    """
    for step in count():
        left = 1.5 * max(steps - step, 0) / (done + steps) if steps else 1.0
        yield rate * min(left, 1.0) * min((step + 1) / max(warmup, 1), 1.0)


def create_muon_v1(*, learn_rate: float | Iterable[float], L2: float = 0.0) -> Optimizer:
    return Muon(learn_rate, L2=L2, beta2=0.99, use_averages=False)


class Muon(Optimizer):
    """`torch.optim.Muon` for hidden weight matrices, and Adam for the other parameters."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._inner: dict[tuple[int, str], Any] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        if weights.ndim < 2 or min(weights.shape[-2:]) < _MIN_SIDE:
            return super().__call__(key, weights, gradient, lr_scale=lr_scale)
        torch = require("torch")
        # These share their memory with thinc's arrays.
        matrices, gradients = (
            torch.from_dlpack(array).view(-1, *array.shape[-2:]) for array in (weights, gradient)
        )
        if key not in self._inner:
            self._inner[key] = torch.optim.Muon(
                list(matrices), weight_decay=self.L2, momentum=0.9, adjust_lr_fn="match_rms_adamw"
            )
        (group,) = self._inner[key].param_groups
        group["lr"] = self.learn_rate * lr_scale
        for param, matrix, grad in zip(group["params"], matrices, gradients, strict=True):
            param.data, param.grad = matrix, grad
        self._inner[key].step()
        gradient.fill(0)
        return weights, gradient
