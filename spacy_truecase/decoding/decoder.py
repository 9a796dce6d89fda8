"""Take a text's edits so far, through the rules and a model, to its new edits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, repeat

from ..models.contract import RestorerModel
from ..options import Options
from ..rewriting import REWRITERS
from ..rewriting.draft import Draft
from ..rewriting.phrases import Phrases
from ..rules import RULES
from ..rules.lang import language
from ..rules.lang.detection import find_foreign
from ..rules.state import MARKED, SCORED, Rule, State, Text
from ..text.case import case_map
from ..text.chunks import Context
from ..text.edits import Edits
from ..text.languages import MULTILINGUAL
from ..text.marks import HYPHEN, MarkScheme
from ..text.predictions import Prediction, join
from ..text.terms import Terms
from .case import choose_apostrophes, choose_case
from .marks import allowed_probs, choose_marks, with_marks
from .readings import cut_readings
from .rewritten import Rewritten
from .windows import predict_in_windows
from .written import WrittenChain


class Decoder:
    """One component's options, within which it applies a model. `options.lang` is the text's."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.case = case_map(options.lang or "")
        self._terms = Terms(options.terms, self.case)
        self._hints = Terms(options.hints, self.case, "hints")
        self._phrases = Phrases(options.replace, self.case)
        if unknown := sorted(set(options.disable) - RULES.keys()):
            raise ValueError(f"`disable` names no rule: {unknown}. Choose from {sorted(RULES)}.")

    def scheme(self, model: RestorerModel) -> MarkScheme:
        """Return the labels that the options allow. Asking for more than it has is an error."""
        if self.options.apostrophes and not model.scheme.apostrophes:
            raise ValueError(
                "This model restores no apostrophes. Use the bundled `en`, or train a model with "
                "`apostrophes = true`."
            )
        if "hyphens" in self.options.rewrite and HYPHEN not in model.scheme.flags:
            raise ValueError(
                'This model knows no hyphens. Use en_trf or en_trf_large, or leave "hyphens" '
                "out of `rewrite`."
            )
        if self.options.repunctuate and not model.scheme.only(self.options.marks).marks:
            raise ValueError("`repunctuate` needs some `marks` to choose from. Leave one out.")
        return model.scheme.only(self.options.marks)

    def __call__(
        self, model: RestorerModel, texts: Sequence[Edits], contexts: Sequence[Context] = ()
    ) -> list[Edits]:
        """Return each text's new edits, given what is known of each beyond its words."""
        pairs = list(zip(texts, contexts or repeat(Context()), strict=False))
        if not (self.options.rewrites or any(edits.replaced for edits in texts)):
            return self._decode(model, pairs)
        drafts = [self._draft(model, *pair) for pair in pairs]
        return self._decode_drafts(model, drafts)

    def _draft(self, model: RestorerModel, edits: Edits, context: Context) -> Draft:
        has_chain = model.scheme.written and self.options.rewrite
        chain = WrittenChain(model, edits, context) if has_chain else None
        draft = Draft(edits, context, self.options, model, chain)
        self._phrases(draft)
        if self.options.rewrite and context.checks_language and not context.lang:
            for span in find_foreign(edits.without_code(), model.case_counts):
                draft.taken.update(range(*edits.starts.searchsorted(span)))
        for name, rewrite in REWRITERS.items():
            if self.options.asks_for(name):
                draft.kind = name
                rewrite(draft)
        return draft

    def _decode_drafts(self, model: RestorerModel, drafts: list[Draft]) -> list[Edits]:
        """Let the model read each text as it is rewritten."""
        views = [
            Rewritten(
                replace(draft.edits, replaced=draft.replacements()), self.case, draft.capitals
            )
            for draft in drafts
        ]
        pairs = [
            (v.inner, v.context(d.context, d.loose)) for v, d in zip(views, drafts, strict=True)
        ]
        return list(map(Rewritten.outer, views, self._decode(model, pairs)))

    def _decode(self, model: RestorerModel, texts: list[tuple[Edits, Context]]) -> list[Edits]:
        scheme = self.scheme(model)
        rules = {name: rule for name, rule in RULES.items() if name not in self.options.disable}
        jobs = [
            _Decoding(self._read(edits, context, model, scheme), rules)
            for edits, context in texts
            if len(edits.starts)
        ]
        readings = [reading for job in jobs for reading in job.readings]
        case = self.case if model.lang == MULTILINGUAL else model.case
        found = predict_in_windows(model, readings, case, self.options.threads)
        finished = (job.finish(join(list(islice(found, len(job.readings)))), model) for job in jobs)
        return [next(finished) if len(edits.starts) else edits for edits, _ in texts]

    def _read(
        self, edits: Edits, context: Context, model: RestorerModel, scheme: MarkScheme
    ) -> Text:
        typed, lower = edits.forms(edits.source), self.case.lower(edits.source)
        words = list(typed) if lower == edits.source else edits.forms(lower)
        if "&#" in edits.source:  # a numbered reference has no case until it is decoded
            words = list(map(self.case.lower, words))
        tables = language(self.options.lang or model.lang)
        shared = self.options, self.case, tables, self._terms, self._hints, model, scheme
        return Text(edits, context, *shared, typed, words, edits.gaps())


class _Decoding:
    """One text on its way, with the rules that wait for its scores or its marks."""

    def __init__(self, text: Text, rules: dict[str, Rule]) -> None:
        self.text, self.state = text, State(text)
        self._waiting = []
        for name, rule in rules.items():
            self.state.rule = name
            if stages := rule(text, self.state):
                self._waiting.append((next(stages, None), name, stages))
        self.passages = list(self.state.passages())
        self.readings = list(cut_readings(self.passages, self.state.read_apart, text.scheme))
        if any(self.state.fixed):
            idle = (
                stays and i in self.state.no_mark_after for i, stays in enumerate(self.state.fixed)
            )
            self.readings = [
                r._replace(idle=list(islice(idle, len(r.keep)))) for r in self.readings
            ]

    def finish(self, prediction: Prediction, model: RestorerModel) -> Edits:
        """Choose the marks and then the case, since a first capital follows from them."""
        text, state = self.text, self.state
        text.prediction = prediction
        text.mark_probs = allowed_probs(prediction, model, text.scheme)
        self._resume(SCORED)
        marks = choose_marks(text, state, [passage for _, passage in self.passages], model)
        text.opens, state.after = marks.opens, list(marks.added)
        self._resume(MARKED)
        edits = choose_case(text, state, with_marks(text, state, marks), marks.open_probs)
        return choose_apostrophes(text, state, edits) if text.options.apostrophes else edits

    def _resume(self, stage: int) -> None:
        for i, (awaited, name, stages) in enumerate(self._waiting):
            if awaited == stage:
                self.state.rule = name
                self._waiting[i] = next(stages, None), name, stages
