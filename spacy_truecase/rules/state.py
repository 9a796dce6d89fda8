"""What a rule reads, and all that it can say.

A rule is a function of a `Text` and its `State`. One that needs the model's scores, or the
chosen marks, is a generator, and waits for them with `yield SCORED` or `yield MARKED`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..options import Options
from ..text.arrays import Floats
from ..text.case import LOWER, CaseMap
from ..text.chunks import Context
from ..text.edits import Edits, Replacement
from ..text.gaps import BOUNDARY, closing, opening, read_gap
from ..text.marks import MarkScheme
from ..text.passages import Passage
from ..text.predictions import ModelFacts, Prediction
from ..text.terms import Terms
from .lang import Language

SCORED, MARKED = 1, 2

Stages = Iterator[int]


@dataclass
class Text:
    """A text that is being restored. Each list has an item for each word, and `gaps` one more."""

    edits: Edits  # so far
    context: Context
    options: Options
    case: CaseMap
    language: Language
    terms: Terms
    hints: Terms
    model: ModelFacts
    scheme: MarkScheme  # those of the model's labels that the user allows
    typed: list[str]  # as the source has them
    words: list[str]  # in lower case
    gaps: list[str]
    # Once it is `SCORED`:
    prediction: Prediction = field(init=False)
    mark_probs: Floats = field(init=False)  # a column for each of `scheme.labels`
    # Once it is `MARKED`:
    opens: NDArray[np.bool_] = field(init=False)  # whether a sentence starts with the word


class Proposal(NamedTuple):
    """A rule's form for a word."""

    form: str
    rule: str
    prob: float = 1.0
    is_final: bool = False  # whether no later rule may override it


class State:
    """What the rules have said of a text. A number is the index of a word, and later rules win."""

    def __init__(self, text: Text) -> None:
        self._text, size = text, len(text.words)
        edits, gaps = text.edits, text.gaps
        self.rule = ""  # the name of the one that is running

        # What the model reads.
        self.gaps = list(gaps)
        self.breaks = {i for i in range(1, size) if read_gap(gaps[i]).breaks_paragraph}
        self.read_apart: list[range] = []  # with the marks and the capitals around them hidden

        # Marks and sentences.
        self.no_mark_after: set[int] = set()
        self.ends: dict[int, bool | None] = {}  # whether a sentence does; None: as the model finds
        self.fragments: set[int] = set()  # these open a heading or an item, which is no sentence
        self.marks_inside: list[int] = []  # a mark after these goes before the closing quote
        self.removable: dict[int, tuple[int, int]] = {}  # the typed mark goes if another is chosen
        self.replaced: list[Replacement] = []
        self.votes: dict[str, Floats] = {}  # each rule's log-odds, added to the probabilities
        self.bias = np.zeros((size, len(text.scheme.labels)))  # added to the choice alone
        self.unbiased: list[int] = []  # the model's own bias does not suit these
        self.before, self.after = [""] * size, [""] * size  # the marks to add, once `MARKED`
        self.own_marks: dict[int, Proposal] = {}  # those of them that a rule has set

        # Case. A form with a capital stays, and the model decides the other words.
        self.forms = list(text.typed) if edits.cased is edits.source else edits.forms(edits.cased)
        self.fixed: list[bool] = edits.fixed.tolist()  # these stay in any case
        self.proposed: dict[int, Proposal] = {}  # in the place of the model's form
        self.forced: dict[int, Proposal] = {}  # whatever was typed, and wherever the word stands
        self.passes_capital: list[int] = []  # to the next word, where a sentence starts

    def keep_case(self, words: Iterable[int]) -> None:
        for i in words:
            self.fixed[i] = True

    def leave_alone(self, words: range) -> None:
        self.keep_case(words)
        self.no_mark_after.update(words)

    def set_aside(self, words: range) -> None:
        """Leave words alone, and read the text on each side without them."""
        self.leave_alone(words)
        self.breaks.update((words.start, words.stop) if words else ())

    def as_fragment(self, words: range) -> None:
        if words:
            self.fragments.add(words.start)
            self.no_mark_after.add(words[-1])
            self.breaks.update((words.start, words.stop))

    def join(self, i: int) -> None:
        """Take the break before a word for a line's end that is only a hint."""
        self.gaps[i] = read_gap(self.gaps[i]).plain.partition("\n")[0] + "\n"
        self.breaks.discard(i)

    def doubt_mark(self, i: int, log_odds: float) -> None:
        """Hide the mark after a word from the model, which then says if a sentence ends there."""
        self.gaps[i + 1] = " "
        self.no_mark_after.add(i)
        self.ends[i] = None
        self.favour_stops(i, log_odds)

    def favour_stops(self, words: Any, log_odds: Any) -> None:
        """Add log-odds to each label that ends a sentence after these words."""
        stops = [label.is_stop for label in self._text.scheme.labels]
        self.vote_marks(np.multiply.outer(log_odds, stops), words)

    def vote_marks(self, log_odds: Any, words: Any = slice(None)) -> None:
        """Add log-odds to the labels of these words."""
        if self.rule not in self.votes:
            self.votes[self.rule] = np.zeros_like(self.bias)
        self.votes[self.rule][words] += log_odds

    def vote_form(self, i: int, form: str, log_odds: float) -> None:
        """Propose a form, if these log-odds make its shape likelier than not."""
        prob = float(self._text.prediction.shape_probs[i, self._text.case.shape(form)])
        weight = prob * np.exp(log_odds)
        if weight > 1 - prob:
            self.propose(i, form, weight / (weight + 1 - prob))

    def propose(self, i: int, form: str, prob: float = 1.0) -> None:
        if form != self.form(i):
            self.proposed[i] = Proposal(form, self.rule, prob)

    def force(self, i: int, form: str, *, is_final: bool = False) -> None:
        if i not in self.forced or not self.forced[i].is_final:
            self.forced[i] = Proposal(form, self.rule, is_final=is_final)

    def set_mark(self, i: int, mark: str, prob: float = 1.0) -> None:
        """Put a mark after a word, in the place of the one that was chosen."""
        if prob >= (self._text.options.min_prob or 0.0):
            self.after[i], self.own_marks[i] = mark, Proposal(mark, self.rule, prob)

    def form(self, i: int) -> str:
        """Return the form that the model and the rules so far propose for a word."""
        return self.proposed[i].form if i in self.proposed else self._text.prediction.forms[i]

    def passages(self) -> Iterator[tuple[int, Passage]]:
        """Yield each paragraph as the model will read it, with the index of its first word."""
        text, gaps, size = self._text, self.gaps, len(self.forms)
        # An earlier component's capitals stay, but are no evidence: it saw the same text.
        typed = [
            text.case.shape(form) if form != word and form == as_typed else LOWER
            for form, word, as_typed in zip(self.forms, text.words, text.typed, strict=True)
        ]
        whole = Passage(text.words, gaps, typed)
        for a, b in pairwise(sorted({0, size, *self.breaks})):
            passage = whole.cut(a, b)
            is_cut_end = b == size and text.context.cut_end
            is_cut_start = not a and text.context.cut_start
            passage.gaps[0] = " " + gaps[a] if is_cut_start else opening(gaps[a])
            last = gaps[b] + BOUNDARY if b == size else gaps[b]
            passage.gaps[-1] = gaps[b] + " " if is_cut_end else closing(last)
            yield a, passage


Rule = Callable[[Text, State], Stages | None]
