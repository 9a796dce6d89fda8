"""Update only the embedding rows that a batch used."""

from thinc.api import Optimizer, Shim
from thinc.backends import get_array_ops

from ...text.arrays import Array


class RowUpdates(Shim):
    """Row-wise RMSprop at the optimizer's learning rate.

    With no bias correction a row's first steps are its largest, which suits rare words. A shim,
    because that is how thinc lets a layer finish its own update.
    """

    def __init__(self) -> None:
        super().__init__(None)
        self.table: Array = None
        self.variances: Array = None
        self.pending: list[tuple[Array, Array]] = []

    def add(self, table: Array, rows: Array, gradient: Array) -> None:
        """Note the gradient of some rows, each named once."""
        if table is not self.table:
            self.table, self.variances = table, get_array_ops(table).alloc1f(len(table))
        self.pending.append((rows, gradient))

    def finish_update(self, optimizer: Optimizer) -> None:
        for rows, gradient in self.pending:
            variances = 0.999 * self.variances[rows] + 0.001 * (gradient * gradient).mean(axis=1)
            self.variances[rows] = variances
            self.table[rows] -= gradient * (optimizer.learn_rate / (variances**0.5 + 1e-7))[:, None]
        self.pending = []

    def to_device(self, device_type: str, device_id: int) -> None:
        pass

    def to_bytes(self) -> bytes:
        return b""

    def from_bytes(self, data: bytes) -> "RowUpdates":
        return self
