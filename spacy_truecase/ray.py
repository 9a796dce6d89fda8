"""Restore a column of a Ray dataset. Ray itself comes with the extra `ray`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from .inference.engine import Settings
from .inference.functions import restore_values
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
    model (str | Path | None): A bundled model, such as "en_trf", or a saved pipeline.
    lang (str | None): The language's code. With no `model`, any but English picks "xx_trf".
    overwrite (bool | str | None): False keeps typed capitals, and True decides every letter. The
        default is a pipeline's own setting, or else "auto": False but in ALL CAPS and Title Case.
    hints (Sequence[str]): Words and phrases that are likely in this case, where the context allows.
    marks (str | None): The marks that may be added. The default is the model's usual ones.
    apostrophes (bool): Whether to restore apostrophes too.
    style (str | None): With "name", a text is a name or an address, and gets no marks.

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
        lang: str | None = None,
        overwrite: bool | Literal["auto"] | None = None,
        hints: Sequence[str] = (),
        marks: str | None = None,
        apostrophes: bool = False,
        style: Literal["prose", "name"] | None = None,
    ) -> None:
        self._column = column
        self._output_column = output_column or column
        self._runner = Runner(
            Settings.of(
                model,
                lang,
                case=case,
                punct=punct,
                terms=terms,
                overwrite=overwrite,
                hints=hints,
                marks=marks,
                apostrophes=apostrophes,
                style=style,
            )
        )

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
            return list(restore_values(values, self._runner))
        except TypeError as error:
            raise ValueError(
                f"The column {self._column!r} does not hold texts. {error} Or set `column`."
            ) from None
