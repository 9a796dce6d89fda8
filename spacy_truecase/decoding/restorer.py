"""Take a text's edits so far, through a model, to its new edits. No Doc is involved."""

from collections.abc import Sequence
from itertools import islice, repeat

from ..models.contract import RestorerModel
from ..text.case import case_map
from ..text.edits import Edits
from ..text.terms import Terms
from ..text.typed import Overwrite
from .choices import choose
from .predictions import join
from .prepare import Truncation, prepare_text
from .windows import predict_in_windows


class Restorer:
    """This holds a component's settings, and applies a model within them."""

    def __init__(
        self, *, lang: str, case: bool, punct: bool, overwrite: Overwrite, terms: Sequence[str]
    ) -> None:
        if not (isinstance(overwrite, bool) or overwrite == "auto"):
            raise ValueError(f'`overwrite` must be true, false or "auto"; got {overwrite!r}.')
        self.restores_case = case
        self.restores_marks = punct
        self.overwrite = overwrite
        self.case = case_map(lang)
        self.terms = Terms(terms, self.case)

    def __call__(
        self,
        model: RestorerModel,
        texts: Sequence[Edits],
        truncations: Sequence[Truncation] | None = None,
    ) -> list[Edits]:
        """Return each text's new edits. `truncations` says which ends are cuts in a longer text."""
        prepared = [
            prepare_text(edits, truncation, self.case, self.overwrite, self.terms, model.scripts)
            for edits, truncation in zip(texts, truncations or repeat(Truncation()), strict=False)
            if len(edits.starts)
        ]
        predictions = iter(predict_in_windows(model, [p for t in prepared for p in t.passages]))
        finished = (
            choose(
                text,
                join(list(islice(predictions, len(text.passages)))),
                model.scheme,
                self.case,
                restores_case=self.restores_case,
                restores_marks=self.restores_marks,
            )
            for text in prepared
        )
        return [next(finished) if len(edits.starts) else edits for edits in texts]
