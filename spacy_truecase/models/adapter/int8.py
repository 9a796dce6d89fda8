"""Run an encoder's linear layers in 8-bit whole numbers, on a processor that is quick at them.

Each piece of text has its own scale, so that no result depends on the batch. A few of a layer's
inputs are always far larger than the rest, and would take up all of that scale. So each input
first hands part of its usual size to the weights (SmoothQuant; Xiao et al. 2023).
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn

_MAX_LEVEL = 127
_TINY = 1e-6  # keeps a scale above zero


def is_quick(device: torch.device) -> bool:
    """Say whether the device has AVX-512 VNNI, for which torch has a quick int8 product."""
    has_kernel = torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled
    return device.type == "cpu" and bool(has_kernel) and torch.cpu._is_vnni_supported()


def quantize(encoder: nn.Module, read_sample: Callable[[], object]) -> None:
    """Replace each linear layer, as `read_sample` passes a typical input through it."""
    names = {layer: name for name, layer in encoder.named_modules() if isinstance(layer, nn.Linear)}

    def replace(layer: nn.Linear, inputs: tuple[Tensor], output: Tensor) -> None:
        encoder.set_submodule(names.pop(layer), Int8Linear(layer, inputs[0]))

    for layer in names:
        layer.register_forward_hook(replace)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # or the order of sums would round each process's weights its own way
    try:
        with torch.no_grad():
            read_sample()
    finally:
        torch.set_num_threads(threads)


class Int8Linear(nn.Module):
    """This stands in for a linear layer, for inputs of about the sizes of those in `sample`."""

    def __init__(self, layer: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        own, given = (x.flatten(0, -2).square().mean(0) + _TINY for x in (layer.weight, sample))
        self.balance = (own / given) ** 0.25
        levels, scales = _round_rows(layer.weight / self.balance)
        self.levels, self.scales, self.bias = levels.T, scales.T, layer.bias

    def forward(self, x: Tensor) -> Tensor:
        levels, scales = _round_rows(x.flatten(0, -2) * self.balance)
        y = torch._int_mm(levels, self.levels).float().mul_(scales).mul_(self.scales)
        return y.add_(self.bias).unflatten(0, x.shape[:-1])


def _round_rows(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Return whole numbers, and each row's scale. This overwrites `rows`."""
    scales = rows.abs().amax(1, keepdim=True).clamp_(min=_TINY) / _MAX_LEVEL
    return rows.div_(scales).round_().to(torch.int8), scales
