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
_MAX_LEVEL = 63  # of an int8 weight. With all 8 bits, the sums overflow on processors without VNNI.


class Graph:
    """The operations of a network, as they are collected."""

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[Any] = []

    def input(self, name: str, dtype: str = "float32") -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def op(self, kind: str, *values: Value, **attributes: Any) -> str:
        """Add an ONNX operator, and return the name of its output."""
        inputs = [value if isinstance(value, str) else self._constant(value) for value in values]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def split(self, x: str, count: int) -> list[str]:
        """Cut an array into equal parts along its last axis."""
        outputs = [f"Split{len(self._nodes)}.{i}" for i in range(count)]
        self._nodes.append(helper.make_node("Split", [x], outputs, axis=-1))
        return outputs

    def int8_product(self, x: str, W: NDArray[Any]) -> str:
        """Multiply by weights in int8. Each row has its own scale, so no row affects another."""
        largest = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        scales = self.op("Add", self.op("Mul", largest, np.array(1 / 127)), np.array(1e-30))
        one, zero = np.array(1.0), np.array(128, "uint8")
        levels = self.op("QuantizeLinear", self.op("Div", x, scales), one, zero)
        weights, steps, _ = quantize(W)
        product = self.op(
            "MatMulIntegerToFloat", levels, weights, one, steps, zero, domain=RUNTIME_DOMAIN
        )
        return self.op("Mul", product, scales)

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


def sequence_graph() -> Graph:
    """Start the graph of a `Network`, whose other inputs have a row for each item.

    It has the inputs `lengths`, of its sequences, and `forward`, `from_forward` and `following`, as
    `Padding` has them.
    """
    graph = Graph()
    for name in _layout((1,)):
        graph.input(name, "int32")
    return graph


def quantize(W: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[Any], NDArray[np.int8]]:
    """Return weights of the shape (..., in, out) in int8, with each output's scale and zero."""
    scale = np.maximum(np.abs(W).max(axis=-2), 1e-9) / _MAX_LEVEL
    return np.rint(W / scale[..., None, :]).astype("int8"), scale, np.zeros(scale.shape, "int8")


def open_session(graph: bytes, *, arena: bool = True) -> onnxruntime.InferenceSession:
    """Load a graph, to run on whichever thread calls it. An arena keeps memory between runs."""
    onnxruntime.disable_telemetry_events()  # the variable comes too late if the host imported it
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # so there is no pool of threads for a fork to lose
    options.enable_cpu_mem_arena = arena
    options.enable_mem_pattern = False  # it would keep a plan for each shape of input
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class Network:
    """A graph that reads sequences laid end to end. With `one_by_one`, each has its own run."""

    def __init__(self, graph: bytes, one_by_one: bool = False) -> None:
        self._graph, self._one_by_one = graph, one_by_one
        self._session = open_session(graph)

    def __call__(self, inputs: Mapping[str, NDArray[Any]], lengths: list[int]) -> NDArray[Any]:
        if not self._one_by_one:
            return self._session.run(None, {**inputs, **_layout(tuple(lengths))})[0]
        outputs = []
        for start, end in pairwise(accumulate(lengths, initial=0)):
            sequence = {name: rows[start:end] for name, rows in inputs.items()}
            outputs += self._session.run(None, sequence | _layout((end - start,)))
        return np.concatenate(outputs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self._graph, self._one_by_one)


@lru_cache(maxsize=256)
def _layout(lengths: tuple[int, ...]) -> dict[str, NDArray[np.int32]]:
    padding = pad(np.array(lengths))
    arrays = {name: getattr(padding, name) for name in ("forward", "from_forward", "following")}
    return {
        name: np.array(values, "int32") for name, values in (arrays | {"lengths": lengths}).items()
    }
