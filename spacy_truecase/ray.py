"""Restore a column of a Ray dataset. Ray itself comes with the extra `ray`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .inference.keywords import takes_options
from .inference.restorer import Restorer

__all__ = ["RestoreBatch"]


@takes_options
class RestoreBatch:
    """A restorer of one column, for `Dataset.map_batches`, which makes one for each worker.

    The model loads once in each worker. Batches may be NumPy, pandas or Arrow.

    column (str): The column of texts. Nulls stay null, and other columns stay as they are.
    output_column (str | None): The column for the restored texts. The default is `column` itself.
    **options

    >>> RestoreBatch()({"text": ["we flew to paris", None]})["text"].tolist()
    ['We flew to Paris.', None]
    """

    def __init__(
        self, column: str = "text", *, output_column: str | None = None, **options: Any
    ) -> None:
        self._column = column
        self._output_column = output_column or column
        self._restorer = Restorer(**options | {"threads": options.get("threads") or 1})

    def __call__(self, batch: Any) -> Any:
        is_arrow = hasattr(batch, "column_names")
        names = list(batch.column_names if is_arrow else batch)
        if self._column not in names:
            raise ValueError(
                f"There is no column {self._column!r}. Set `column` to one of {names}."
            )
        column = batch[self._column]
        values = self._restore(column.to_pylist() if is_arrow else list(column))
        # Each keeps the column's type, which a block of nulls alone would not show.
        if isinstance(batch, Mapping):
            has_text = any(isinstance(value, str) for value in values)
            return {**batch, self._output_column: np.array(values, object) if has_text else column}
        if not is_arrow:
            kept = column.dtype if column.dtype != "category" else object
            restored = type(column)(values, index=column.index, dtype=kept)
            return batch.assign(**{self._output_column: restored})
        import pyarrow

        restored = pyarrow.array(values, column.type)
        if self._output_column in names:
            return batch.set_column(names.index(self._output_column), self._output_column, restored)
        return batch.append_column(self._output_column, restored)

    def _restore(self, values: list[Any]) -> list[Any]:
        try:
            return list(self._restorer.many(values))
        except TypeError as error:
            raise ValueError(
                f"The column {self._column!r} does not hold texts. {error} Or set `column`."
            ) from None
