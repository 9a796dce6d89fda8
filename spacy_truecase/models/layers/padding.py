"""Lay out sequences of unlike lengths as a grid."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Padding(NamedTuple):
    """A map of rows between sequences laid end to end and a (time, batch) grid."""

    mask: NDArray[np.bool_]  # (time, batch)
    forward: NDArray[np.int64]  # the row for each cell of the grid; 0 on padding
    backward: NDArray[np.int64]  # the same, with each sequence reversed
    from_forward: NDArray[np.int64]  # the flat cell for each row
    from_backward: NDArray[np.int64]
    following: NDArray[np.int64]  # the next item's row; a last item's own

    def flatten(self, grid: NDArray[Any]) -> NDArray[Any]:
        """Go from (time, batch, ...) back to a row for each item."""
        return grid.reshape(-1, *grid.shape[2:])[self.from_forward]


def pad(lengths: NDArray[np.int64]) -> Padding:
    ends = lengths.cumsum()
    starts = ends - lengths
    time = np.arange(lengths.max())[:, None]
    mask = time < lengths
    rows = np.arange(ends[-1])
    column = np.repeat(np.arange(len(lengths)), lengths)
    last = ends[column] - 1
    return Padding(
        mask=mask,
        forward=(starts + time) * mask,
        backward=(ends - 1 - time) * mask,
        from_forward=(rows - starts[column]) * len(lengths) + column,
        from_backward=(last - rows) * len(lengths) + column,
        following=np.minimum(rows + 1, last),
    )
