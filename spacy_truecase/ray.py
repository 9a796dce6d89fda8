"""Restore a column of a Ray dataset. Ray itself comes with the extra `ray`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .inference.engine import Settings
from .inference.runner import Runner

__all__ = ["RestoreBatch"]


class RestoreBatch:
    """This restores a column for `Dataset.map_batches`, which makes one of these for each worker.

    The model loads once in each worker. Batches may be NumPy, pandas or Arrow.

    column (str): The column of texts. Nulls stay null, and other columns stay as they are.
    output_column (str | None): The column for the restored texts. The default is `column` itself.
    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case.
    model (str | Path | None): A saved pipeline, in place of the bundled English weights.

    >>> RestoreBatch()({"text": ["we flew to paris", None]})["text"].tolist()
    ['We flew to Paris.', None]
    """

    def __init__(
        self,
        column: str = "text",
        *,
        output_column: str | None = None,
        case: bool = True,
        punct: bool = True,
        terms: Sequence[str] = (),
        model: str | Path | None = None,
    ) -> None:
        self._column = column
        self._output_column = output_column or column
        self._runner = Runner(Settings.of(case, punct, terms, model))

    def __call__(self, batch: Any) -> Any:
        is_arrow = hasattr(batch, "column_names")
        names = list(batch.column_names if is_arrow else batch)
        if self._column not in names:
            raise ValueError(
                f"There is no column {self._column!r}. Set `column` to one of {names}."
            )
        column = batch[self._column]
        values = self._restore(column.to_pylist() if is_arrow else list(column))
        if isinstance(batch, Mapping):
            return {**batch, self._output_column: np.array(values, object)}
        if not is_arrow:
            return batch.assign(**{self._output_column: values})
        import pyarrow

        restored = pyarrow.array(values, column.type)
        if self._output_column in names:
            return batch.set_column(names.index(self._output_column), self._output_column, restored)
        return batch.append_column(self._output_column, restored)

    def _restore(self, values: list[Any]) -> list[Any]:
        for value in values:
            if not isinstance(value, str | None) and str(value) not in ("nan", "<NA>"):  # pandas
                raise ValueError(
                    f"The column {self._column!r} holds {value!r}, which is no text. "
                    "Set `column` to a column of strings."
                )
        texts = ((i, str(value)) for i, value in enumerate(values) if isinstance(value, str))
        restored = dict(self._runner.each(texts))
        return [restored.get(i, value) for i, value in enumerate(values)]
