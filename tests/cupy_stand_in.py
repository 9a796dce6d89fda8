"""A stand-in for CuPy, with no GPU. Its arrays refuse to mix with NumPy's, or to become one."""

from contextlib import contextmanager
from unittest import mock

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from thinc.api import Ops, get_current_ops, set_current_ops


def unwrap(value, *, strict=True):
    if isinstance(value, DeviceArray):
        return value.data
    if strict and isinstance(value, np.ndarray) and value.ndim:
        raise TypeError("Unsupported type <class 'numpy.ndarray'>")
    if isinstance(value, dict):
        return {key: unwrap(item, strict=strict) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(unwrap(item, strict=strict) for item in value)
    return value


def wrap(value):
    if type(value) in (list, tuple):
        return type(value)(map(wrap, value))
    return DeviceArray(value) if isinstance(value, np.ndarray) else value


class Proxy:
    """A module, function or method of NumPy's, that takes and gives only device arrays."""

    def __init__(self, target):
        self._target = target

    def __call__(self, *args, **kwargs):
        DeviceArray.calls += 1
        takes_numpy = self._target in (np.array, np.asarray, np.save)
        return wrap(self._target(*unwrap(args, strict=not takes_numpy), **unwrap(kwargs)))

    def __getattr__(self, name):
        value = DeviceArray if name == "ndarray" else getattr(self._target, name)
        is_code = callable(value) or name == "linalg"
        return Proxy(value) if is_code and not isinstance(value, type) else wrap(value)


class DeviceArray(NDArrayOperatorsMixin):
    downloads = 0  # the numbers that have been copied to the host
    calls = 0  # each would launch a kernel

    def __init__(self, data):
        self.data = data

    def __array__(self, *args, **kwargs):
        raise TypeError("Implicit conversion to a NumPy array is not allowed.")

    def __array_ufunc__(self, ufunc, method, *args, **kwargs):
        return Proxy(getattr(ufunc, method))(*args, **kwargs)

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(Proxy(self.data), name)

    def __getitem__(self, index):  # CuPy takes an index from the host
        return wrap(self.data[unwrap(index, strict=False)])

    def __setitem__(self, index, value):
        self.data[unwrap(index, strict=False)] = unwrap(value)

    def __len__(self):
        return len(self.data)

    def __iter__(self):
        return map(wrap, self.data)

    def __dlpack__(self, **kwargs):
        return self.data.__dlpack__(**kwargs)

    def __dlpack_device__(self):
        return self.data.__dlpack_device__()

    def get(self):
        DeviceArray.downloads += self.size
        return self.data.copy()


class DeviceOps(Ops):
    name = "stand-in"
    xp = Proxy(np)

    def __init__(self, *args, **kwargs):
        super().__init__("gpu", 0)

    def to_numpy(self, data, *, byte_order=None):
        return data.get() if isinstance(data, DeviceArray) else data


@contextmanager
def on_device(*, torch_has_gpu=True):
    """Make thinc take the stand-in for CuPy, as `require_gpu` does with the real one."""
    previous = get_current_ops()
    with (
        mock.patch.multiple("thinc.util", cupy=DeviceOps.xp, has_cupy=True),
        mock.patch("thinc.backends.CupyOps", DeviceOps),
        mock.patch("spacy_truecase.models.layers.params.torch_has_gpu", lambda: torch_has_gpu),
    ):
        set_current_ops(DeviceOps())
        try:
            yield
        finally:
            set_current_ops(previous)
