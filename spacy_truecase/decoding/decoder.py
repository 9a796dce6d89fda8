"""Take a text's edits so far, through the rules and a model, to its new edits."""

from collections.abc import Sequence
from itertools import islice, repeat

from .. import rules
from ..models.contract import RestorerModel
from ..options import Options
from ..rules.constraints import MARKED, SCORED, Constraints, Text
from ..text.case import case_map
from ..text.chunks import Context
from ..text.edits import Edits
from ..text.languages import MULTILINGUAL
from ..text.marks import MarkScheme
from ..text.predictions import Prediction, join
from ..text.terms import Terms
from .case import choose_apostrophes, choose_case
from .marks import allowed_probs, choose_marks, with_marks
from .readings import cut_readings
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
        jobs = [
            _Decoding(self._read(edits, context, model, scheme))
            for edits, context in zip(texts, contexts or repeat(Context()), strict=False)
            if len(edits.starts)
        ]
        readings = [reading for job in jobs for reading in job.readings]
        case = self.case if model.lang == MULTILINGUAL else model.case
        found = predict_in_windows(model, readings, case, self.options.threads)
        finished = (job.finish(join(list(islice(found, len(job.readings)))), model) for job in jobs)
        return [next(finished) if len(edits.starts) else edits for edits in texts]

    def _read(
        self, edits: Edits, context: Context, model: RestorerModel, scheme: MarkScheme
    ) -> Text:
        typed, words = edits.forms(edits.source), edits.forms(self.case.lower(edits.source))
        if "&#" in edits.source:  # a numbered reference has no case until it is decoded
            words = list(map(self.case.lower, words))
        shared = self.options, self.case, self._terms, self._hints, model, scheme
        return Text(edits, context, *shared, typed, words, edits.gaps())


class _Decoding:
    """One text on its way, with the rules that wait for its scores or its marks."""

    def __init__(self, text: Text) -> None:
        self.text, self.says = text, Constraints(text)
        started = filter(None, (rule(text, self.says) for rule in rules.RULES))
        self._waiting = [(next(rule, None), rule) for rule in started]
        self.passages = list(self.says.passages())
        self.readings = list(cut_readings(self.passages, self.says.read_apart, text.scheme))

    def finish(self, prediction: Prediction, model: RestorerModel) -> Edits:
        """Choose the marks and then the case, since a first capital follows from them."""
        text, says = self.text, self.says
        text.prediction = prediction
        text.mark_probs = allowed_probs(prediction, model, text.scheme)
        self._resume(SCORED)
        marks = choose_marks(text, says, [passage for _, passage in self.passages], model)
        text.opens, says.after = marks.opens, list(marks.added)
        self._resume(MARKED)
        edits = choose_case(text, says, with_marks(text, says, marks), marks.open_probs)
        return choose_apostrophes(text, says, edits) if text.options.apostrophes else edits

    def _resume(self, stage: int) -> None:
        self._waiting = [
            (next(rule, None) if awaited == stage else awaited, rule)
            for awaited, rule in self._waiting
            if awaited
        ]
