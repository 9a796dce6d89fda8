"""Take a text's edits so far, through a model, to its new edits. No Doc is involved."""

from collections.abc import Sequence
from itertools import islice, repeat

from ..models.contract import RestorerModel
from ..options import Options
from ..text.case import case_map
from ..text.chunks import Context
from ..text.edits import Edits
from ..text.languages import MULTILINGUAL
from ..text.marks import MarkScheme
from ..text.terms import Terms
from .case import choose_apostrophes, choose_case
from .marks import choose_marks
from .names import choose_name
from .predictions import Prediction, join
from .prepare import PreparedText, prepare_text
from .windows import predict_in_windows


class Decoder:
    """One component's options, within which it applies a model. `options.lang` is the text's."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.case = case_map(options.lang or "")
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
            prepare_text(edits, context, self.options, self.case, self._terms, self._hints, model)
            for edits, context in zip(texts, contexts or repeat(Context()), strict=False)
            if len(edits.starts)
        ]
        readings = [reading for text in prepared for reading in text.readings]
        case = self.case if model.lang == MULTILINGUAL else model.case
        found = predict_in_windows(model, readings, case, self.options.threads)
        finished = (
            _choose(text, join(list(islice(found, len(text.readings)))), model, scheme)
            for text in prepared
        )
        return [next(finished) if len(edits.starts) else edits for edits in texts]


def _choose(
    text: PreparedText, prediction: Prediction, model: RestorerModel, scheme: MarkScheme
) -> Edits:
    """Choose the marks, and then the case, since a sentence's first capital follows from them."""
    if text.options.style == "name":
        return choose_name(text, prediction)
    edits, open_probs = choose_marks(text, prediction, model, scheme)
    edits = choose_case(text, prediction, edits, open_probs)
    return choose_apostrophes(text, prediction, edits, model) if text.options.apostrophes else edits
