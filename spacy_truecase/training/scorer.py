"""Score precision, recall and F1 for case and for each mark."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example

from ..data.degrade import Gold
from ..data.examples import get_gold
from ..pipeline.doc_edits import ensure_doc_edits
from ..text.case import CaseMap, case_map
from ..text.edits import Edits
from ..text.gaps import read_gap
from ..text.inventory import LATIN
from ..text.marks import MarkScheme
from .metrics import score_case


def create_scorer_v1() -> Callable[..., dict[str, Any]]:
    """Make the scorer that both components use by default.

    RETURNS (Callable): A function from examples to precision, recall and F1.

    >>> import spacy
    >>> from spacy.training import Example
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("truecaser", config={"scorer": {"@scorers": "spacy-truecase.Scorer.v1"}})
    >>> nlp.evaluate([Example.from_dict(nlp.make_doc("We flew to Paris."), {})])["case_f"]
    1.0
    """
    return score


def score(
    examples: Iterable[Example], *, scheme: MarkScheme, case: bool, punct: bool
) -> dict[str, Any]:
    """Score degraded examples that a component has annotated."""
    examples = list(examples)
    tally = Tally(scheme, case_map(examples[0].reference.lang_ if examples else ""), punct=punct)
    for example in examples:
        if gold := get_gold(example):
            tally.add(ensure_doc_edits(example.predicted).edits, gold)
    scores: dict[str, Any] = _name("recase" if punct else "case", tally.case) if case else {}
    if punct:
        scores |= _name("punct", tally.all_marks)
        scores["punct_per_type"] = {mark: counts.to_dict() for mark, counts in tally.marks.items()}
    return scores


class Tally:
    """Counts of hits and errors. What the input still had, a capital or a mark, earns nothing.

    Case is by exact match over the words that hold a capital. An abbreviation's dot is no mark.
    """

    def __init__(self, scheme: MarkScheme, case: CaseMap, *, punct: bool) -> None:
        self._case_map = case
        self.scheme = scheme
        self.punct = punct
        self.words = 0
        self.case = PRFScore()
        self.marks = {mark: PRFScore() for mark in (*scheme.marks, *scheme.leading)}
        self.apostrophes = PRFScore()
        # Each by what was right, and what was restored.
        self.case_errors: Counter[tuple[str, str]] = Counter()
        self.mark_errors: Counter[tuple[str, str]] = Counter()

    @property
    def all_marks(self) -> PRFScore:
        return sum(self.marks.values(), PRFScore())

    def add(self, edits: Edits, gold: Gold, *, every_word: bool = False) -> None:
        """Count a text. With `every_word`, its typed capitals were no part of the answer."""
        forms = edits.forms(gold.cased)
        self.words += len(forms)
        rows = zip(edits.forms(edits.source), forms, edits.forms(edits.cased), strict=True)
        pairs = [
            (right, guess) for typed, right, guess in rows if every_word or typed == typed.lower()
        ]
        sides = [right for right, _ in pairs], [guess for _, guess in pairs]
        self.case += score_case(*sides, self._case_map)
        self.case_errors.update((right, guess) for right, guess in pairs if right != guess)
        if gold.apostrophes is not None:
            self.apostrophes.score_set(set(edits.apostrophes), set(gold.apostrophes))
        if self.punct:
            self._add_marks(edits, forms, gold.gaps_at(edits.ends.tolist()))

    def _add_marks(self, edits: Edits, forms: list[str], gaps: list[str]) -> None:
        scheme, given = self.scheme, edits.gaps(marks=False)
        opens = [*edits.opens[1:], True]
        for i, label in enumerate(scheme.read(forms, gaps)[0]):
            word = forms[i].lower()
            if scheme.leading and not scheme.read_leading(given[i]):
                self._count("{1}{0}", word, scheme.read_leading(gaps[i]), edits.before[i])
            if not read_gap(given[i + 1].removeprefix("." if label.dot else "")).has_mark:
                guess = edits.after[i][-1:]
                guess = guess if guess in self.marks else LATIN.get(guess, guess)
                self._count("{0}{1}", word, label.mark, guess if guess != "." or opens[i] else "")

    def _count(self, layout: str, word: str, right: str, guess: str) -> None:
        if right != guess:
            self.mark_errors[layout.format(word, right), layout.format(word, guess)] += 1
            if right:
                self.marks[right].fn += 1
            if guess in self.marks:
                self.marks[guess].fp += 1
        elif right:
            self.marks[right].tp += 1


def _name(prefix: str, counts: PRFScore) -> dict[str, float]:
    return {f"{prefix}_{key}": value for key, value in counts.to_dict().items()}
