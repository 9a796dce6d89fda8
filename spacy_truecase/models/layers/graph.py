"""Describe a network's forward pass in ONNX, and run it on one CPU thread with ONNX Runtime."""

import os
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .padding import pad

# ONNX Runtime reports its use to Microsoft, from a thread of its own, unless this is set first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

Session: TypeAlias = onnxruntime.InferenceSession
Value = str | NDArray[Any]  # the name of an input or of a node's output, or a constant
RUNTIME_DOMAIN = "com.microsoft"  # of the operators that ONNX Runtime adds
_OPSETS = {"": 17, RUNTIME_DOMAIN: 1}
_IR_VERSION = 8  # that of opset 17. The default is onnx's newest, which a runtime may not know.
_PAGE = 4096  # bytes
_MAX_LEVEL = 63  # of an int8 weight. With all 8 bits, the sums overflow on processors without VNNI.


class Graph:
    """The operations of a network, as they are collected.

    weights: An open file that takes each large constant at once, so that none is held in memory.
    """

    def __init__(self, weights: IO[bytes] | None = None, weights_name: str = "") -> None:
        import onnx  # which takes a second, and which a cached graph does not need

        self._onnx, self._weights, self._weights_name = onnx, weights, weights_name
        self.notes: dict[str, str] = {}  # for whoever opens the graph
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[Any] = []

    def input(self, name: str, dtype: str = "float32") -> str:
        kind = self._onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(self._onnx.helper.make_tensor_value_info(name, kind, None))
        return name

    def op(self, kind: str, *values: Value, **attributes: Any) -> str:
        """Add an ONNX operator, and return the name of its output."""
        inputs = [value if isinstance(value, str) else self._constant(value) for value in values]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(self._onnx.helper.make_node(kind, inputs, [output], **attributes))
        return output

    def split(self, x: str, count: int) -> list[str]:
        """Cut an array into equal parts along its last axis."""
        outputs = [f"Split{len(self._nodes)}.{i}" for i in range(count)]
        self._nodes.append(self._onnx.helper.make_node("Split", [x], outputs, axis=-1))
        return outputs

    def int8_product(self, x: str, W: NDArray[Any], *, zero: int = 128) -> str:
        """Multiply by weights in int8. Each row has its own scale, so no row affects another.

        zero: The level that stands for it, of 256. It is lower for inputs that are seldom negative.
        """
        highest = self.op("Mul", self.op("ReduceMax", x, axes=[-1]), np.array(1 / (255 - zero)))
        lowest = self.op("Mul", self.op("ReduceMin", x, axes=[-1]), np.array(-1 / zero))
        scales = self.op("Max", highest, lowest, np.array(1e-30))
        one, level = np.array(1.0), np.array(zero, "uint8")
        levels = self.op("QuantizeLinear", self.op("Div", x, scales), one, level)
        weights, steps, _ = quantize(W)
        inputs = levels, weights, one, steps, level
        return self.op(
            "Mul", self.op("MatMulIntegerToFloat", *inputs, domain=RUNTIME_DOMAIN), scales
        )

    def to_bytes(self, output: str) -> bytes:
        outputs = [self._onnx.helper.make_empty_tensor_value_info(output)]
        graph = self._onnx.helper.make_graph(
            self._nodes, "network", self._inputs, outputs, self._constants
        )
        opsets = [self._onnx.helper.make_opsetid(*pair) for pair in _OPSETS.items()]
        model = self._onnx.helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        self._onnx.helper.set_model_props(model, self.notes)
        return model.SerializeToString()

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        array = array.astype("float32") if array.dtype.kind == "f" else array
        if not self._weights or array.nbytes < _PAGE:
            self._constants.append(self._onnx.numpy_helper.from_array(array, name))
            return name
        self._weights.write(bytes(-self._weights.tell() % _PAGE))  # so that it can be mapped
        place = {
            "location": self._weights_name,
            "offset": self._weights.tell(),
            "length": array.nbytes,
        }
        self._weights.write(np.ascontiguousarray(array).data)
        kind = self._onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = self._onnx.TensorProto(name=name, dims=array.shape, data_type=kind)
        tensor.data_location = tensor.EXTERNAL
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return name


def add_layout(graph: Graph) -> None:
    """Start a graph for `run_sequences`, whose other inputs have a row for each item.

    It gets the inputs `lengths`, of its sequences, and `forward`, `from_forward` and `following`,
    as `Padding` has them.
    """
    for name in _layout((1,)):
        graph.input(name, "int32")


def quantize(W: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[Any], NDArray[np.int8]]:
    """Return weights of the shape (..., in, out) in int8, with each output's scale and zero."""
    scale = np.maximum(W.max(axis=-2), -W.min(axis=-2)).clip(1e-9) / _MAX_LEVEL
    levels = W / scale[..., None, :]
    return np.rint(levels, out=levels).astype("int8"), scale, np.zeros(scale.shape, "int8")


def open_session(graph: bytes | str, *, arena: bool = True) -> Session:
    """Load a graph, to run on whichever thread calls it. An arena keeps memory between runs."""
    onnxruntime.disable_telemetry_events()  # the variable comes too late if the host imported it
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # so there is no pool of threads for a fork to lose
    options.enable_cpu_mem_arena = arena
    options.enable_mem_pattern = False  # it would keep a plan for each shape of input
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def run_sequences(
    session: Session,
    inputs: Mapping[str, NDArray[Any]],
    lengths: list[int],
    *,
    one_by_one: bool = False,
) -> NDArray[Any]:
    """Run a graph that reads sequences laid end to end. With `one_by_one`, each has its own run."""
    if not one_by_one:
        return session.run(None, {**inputs, **_layout(tuple(lengths))})[0]
    outputs = []
    for start, end in pairwise(accumulate(lengths, initial=0)):
        sequence = {name: rows[start:end] for name, rows in inputs.items()}
        outputs += session.run(None, sequence | _layout((end - start,)))
    return np.concatenate(outputs)


@lru_cache(maxsize=256)
def _layout(lengths: tuple[int, ...]) -> dict[str, NDArray[np.int32]]:
    padding = pad(np.array(lengths))
    arrays = {name: getattr(padding, name) for name in ("forward", "from_forward", "following")}
    return {
        name: np.array(values, "int32") for name, values in (arrays | {"lengths": lengths}).items()
    }
