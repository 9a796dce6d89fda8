"""Describe a network's forward pass in ONNX, and run it on one CPU thread with ONNX Runtime."""

import os
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .padding import pad

# ONNX Runtime reports its use to Microsoft, from a thread of its own, unless this is set first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime
from onnx import helper, numpy_helper

Value = str | NDArray[Any]  # the name of an input or of a node's output, or a constant
RUNTIME_DOMAIN = "com.microsoft"  # of the operators that ONNX Runtime adds
_OPSETS = {"": 17, RUNTIME_DOMAIN: 1}
_IR_VERSION = 8  # that of opset 17. The default is onnx's newest, which a runtime may not know.


class Graph:
    """This collects the operations of a network that reads sequences, laid end to end.

    Every graph has the inputs `lengths`, of its sequences, and `forward`, `from_forward` and
    `following`, as `Padding` has them.
    """

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[Any] = []
        for name in _layout((1,)):
            self.input(name, "int32")

    def input(self, name: str, dtype: str = "float32") -> str:
        """Declare an array that has a row for each item of the sequences."""
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def op(self, kind: str, *values: Value, **attributes: Any) -> str:
        """Add an ONNX operator, and return the name of its output."""
        inputs = [value if isinstance(value, str) else self._constant(value) for value in values]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def to_bytes(self, output: str) -> bytes:
        outputs = [helper.make_empty_tensor_value_info(output)]
        graph = helper.make_graph(self._nodes, "network", self._inputs, outputs, self._constants)
        opsets = [helper.make_opsetid(*pair) for pair in _OPSETS.items()]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        return model.SerializeToString()

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        array = array.astype("float32") if array.dtype.kind == "f" else array
        self._constants.append(numpy_helper.from_array(array, name))
        return name


class Network:
    """This runs a graph. With `one_by_one`, no sequence shares a run with another."""

    def __init__(self, graph: bytes, one_by_one: bool = False) -> None:
        self._graph, self._one_by_one = graph, one_by_one
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # so there is no pool of threads for a fork to lose
        options.enable_mem_pattern = False  # it would keep a plan for each shape of input
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def __call__(self, inputs: Mapping[str, NDArray[Any]], lengths: list[int]) -> NDArray[Any]:
        if not self._one_by_one:
            return self._session.run(None, {**inputs, **_layout(tuple(lengths))})[0]
        outputs = []
        for start, end in pairwise(accumulate(lengths, initial=0)):
            own = {name: rows[start:end] for name, rows in inputs.items()}
            outputs += self._session.run(None, own | _layout((end - start,)))
        return np.concatenate(outputs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self._graph, self._one_by_one)


@lru_cache(maxsize=256)
def _layout(lengths: tuple[int, ...]) -> dict[str, NDArray[np.int32]]:
    padding = pad(np.array(lengths))
    arrays = {name: getattr(padding, name) for name in ("forward", "from_forward", "following")}
    return {name: np.array(own, "int32") for name, own in (arrays | {"lengths": lengths}).items()}
