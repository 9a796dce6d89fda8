"""Make the optimizer of the joint model, and its learning rate."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from typing import Any

from thinc.api import Optimizer

from ..models.optional import require

_MIN_SIDE = 32  # smaller matrices are tables or outputs, which do better under Adam
_MOMENTUM = 0.9


def create_schedule_v1(
    *, rate: float, steps: int | str, warmup: int = 100, done: int = 0
) -> Iterator[float]:
    """Hold a learning rate for the first third of a run, then lower it in a straight line to zero.

    rate (float): The highest rate.
    steps (int | str): The steps still to come. With 0, the rate never falls.
    warmup (int): The steps over which it first rises. Each start warms up, as momentum is not
        saved.
    done (int): The steps before a resumed run. Resuming sets it.
    YIELDS (float): The rate of each step.

    >>> from itertools import islice
    >>> list(islice(create_schedule_v1(rate=1.0, steps=6, warmup=2), 7))
    [0.5, 1.0, 1.0, 0.75, 0.5, 0.25, 0.0]
    """
    if isinstance(steps, str):
        # Outside `spacy train`, spaCy builds the optimizer from a config whose variables are still
        # text. No last step is in sight there.
        if not steps.startswith("${"):
            raise ValueError(f"`steps` must be an integer; got {steps!r}.")
        steps = 0
    for step in count():
        left = 1.5 * max(steps - step, 0) / (done + steps) if steps else 1.0
        yield rate * min(left, 1.0) * min((step + 1) / max(warmup, 1), 1.0)


def create_muon_v1(*, learn_rate: float | Iterable[float], L2: float = 0.0) -> Optimizer:
    """Make an optimizer that is Muon for hidden weight matrices, and Adam for the rest.

    learn_rate (float | Iterable[float]): The learning rate, or a schedule of it.
    L2 (float): The weight decay.
    RETURNS (Optimizer): The optimizer.

    >>> create_muon_v1(learn_rate=0.003, L2=0.02).learn_rate
    0.003
    """
    return Muon(learn_rate, L2=L2, beta2=0.99, use_averages=False)


class Muon(Optimizer):
    """Muon (Jordan et al. 2024) for hidden weight matrices, and Adam for the other parameters.

    It is `torch.optim.Muon` with `match_rms_adamw`. But torch's always works in bfloat16: three
    times quicker on a processor that has it, and up to 25 times slower on one that lacks it.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._momenta: dict[tuple[int, str], Any] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        is_adapter = ".lora_" in key[1]
        if not is_adapter and (weights.ndim < 2 or min(weights.shape[-2:]) < _MIN_SIDE):
            return super().__call__(key, weights, gradient, lr_scale=lr_scale)
        torch = require("torch")
        # These share their memory with thinc's arrays.
        matrices, gradients = torch.from_dlpack(weights), torch.from_dlpack(gradient)
        if key not in self._momenta:
            self._momenta[key] = torch.zeros_like(gradients)
        rate = self.learn_rate * lr_scale
        matrices *= 1 - rate * self.L2
        matrices -= rate * muon_step(gradients, self._momenta[key])
        gradient.fill(0)
        return weights, gradient


def muon_step(gradients: Any, momentum: Any) -> Any:
    """Return the step of a matrix, or of each in a stack, and bring its momentum up to date."""
    momentum.lerp_(gradients, 1 - _MOMENTUM)
    ahead = gradients.lerp(momentum, _MOMENTUM).to(_quickest_dtype(gradients.device))
    # As large as Adam's step, so that one rate serves both (Liu et al. 2025).
    return 0.2 * max(gradients.shape[-2:]) ** 0.5 * _orthogonalize(ahead).float()


@cache
def _quickest_dtype(device: Any) -> Any:
    torch = require("torch")
    if device.type == "cuda":
        with torch.cuda.device(device):
            has_it = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if has_it else torch.float32
    # An older torch cannot say.
    capabilities = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
    return torch.bfloat16 if capabilities.get("avx512_bf16") else torch.float32


def _orthogonalize(x: Any) -> Any:
    """Bring each matrix's singular values near to one, by Newton-Schulz iteration."""
    if x.shape[-2] > x.shape[-1]:
        return _orthogonalize(x.mT).mT
    x = x / x.norm(dim=(-2, -1), keepdim=True).clamp(min=1e-7)
    shape, x = x.shape, x.reshape(-1, *x.shape[-2:])
    for _ in range(5):  # fused, since on a GPU the calls cost more than their arithmetic
        gram = x.bmm(x.mT)
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.reshape(shape)
