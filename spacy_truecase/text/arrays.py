"""The names of array types."""

from typing import Any

from numpy.typing import NDArray

Array = Any  # of NumPy, or of CuPy while a model trains on a GPU
Floats = NDArray[Any]  # of NumPy, in any precision
