"""Take a text's edits so far, through a model, to its new edits. No Doc is involved."""

from collections.abc import Sequence
from itertools import islice, repeat

from ..models.contract import RestorerModel
from ..text.case import case_map
from ..text.edits import Edits
from ..text.languages import MULTILINGUAL
from ..text.marks import MarkScheme
from ..text.stretches import Context
from ..text.terms import Terms
from .choices import choose
from .options import Options
from .predictions import join
from .prepare import prepare_text
from .windows import predict_in_windows


class Restorer:
    """This holds a component's options, and applies a model within them."""

    def __init__(self, lang: str, options: Options) -> None:
        self.options = options
        self.case = case_map(lang)
        self._terms = Terms(options.terms, self.case)
        self._hints = Terms(options.hints, self.case, "hints")

    def scheme(self, model: RestorerModel) -> MarkScheme:
        """Return the labels that the options allow. Asking for more than it has is an error."""
        if self.options.apostrophes and not model.scheme.apostrophes:
            raise ValueError(
                "This model restores no apostrophes. Use the bundled `en`, or train a model with "
                "`apostrophes = true`."
            )
        return model.scheme.only(self.options.marks)

    def __call__(
        self, model: RestorerModel, texts: Sequence[Edits], contexts: Sequence[Context] = ()
    ) -> list[Edits]:
        """Return each text's new edits, given what is known of each beyond its words."""
        scheme = self.scheme(model)
        prepared = [
            prepare_text(
                edits, context, self.options, self.case, self._terms, self._hints, model.scripts
            )
            for edits, context in zip(texts, contexts or repeat(Context()), strict=False)
            if len(edits.starts)
        ]
        passages = [passage for text in prepared for passage in text.passages]
        case = self.case if model.lang == MULTILINGUAL else model.case
        predictions = iter(predict_in_windows(model, passages, case))
        finished = (
            choose(text, join(list(islice(predictions, len(text.passages)))), model, scheme)
            for text in prepared
        )
        return [next(finished) if len(edits.starts) else edits for edits in texts]
