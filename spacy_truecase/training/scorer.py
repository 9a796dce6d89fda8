"""Precision, recall and F1 for case and for each mark."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example

from ..pipeline.record import ensure_record
from ..text.edits import Edits
from ..text.gaps import read_gap
from ..text.marks import MarkScheme
from .examples import get_gold


def create_scorer_v1() -> Callable[..., dict[str, Any]]:
    return score


def score(
    examples: Iterable[Example], *, scheme: MarkScheme, case: bool, punct: bool
) -> dict[str, Any]:
    """Score degraded examples. What the input still had, a capital or a mark, earns nothing.

    Case is by exact match over the words that hold a capital. An abbreviation's dot is no mark.
    """
    cases = PRFScore()
    marks = {mark: PRFScore() for mark in (*scheme.marks, *scheme.leading)}
    for example in examples:
        if (gold := get_gold(example)) is None:
            continue
        edits = ensure_record(example.predicted).edits
        forms = edits.forms(gold.cased)
        for typed, right, guess in zip(
            edits.forms(edits.source), forms, edits.forms(edits.cased), strict=True
        ):
            if typed == typed.lower():
                cases.tp += guess == right != typed
                cases.fp += guess not in (right, typed)
                cases.fn += right not in (guess, typed)
        if punct:
            _count_marks(marks, edits, forms, gold.gaps_at(edits.ends.tolist()), scheme)
    scores: dict[str, Any] = _name("recase" if punct else "case", cases) if case else {}
    if punct:
        scores |= _name("punct", sum(marks.values(), PRFScore()))
        scores["punct_per_type"] = {mark: counts.to_dict() for mark, counts in marks.items()}
    return scores


def _count_marks(
    marks: dict[str, PRFScore], edits: Edits, forms: list[str], gaps: list[str], scheme: MarkScheme
) -> None:
    labels, _ = scheme.read(forms, gaps)
    given = edits.gaps(marks=False)
    opens = [*edits.opens[1:], True]
    pairs = []
    for i, label in enumerate(labels):
        if scheme.leading and not scheme.read_leading(given[i]):
            pairs.append((scheme.read_leading(gaps[i]), edits.before[i]))
        if not read_gap(given[i + 1].removeprefix("." * label.dot)).has_mark:
            guess = edits.after[i][-1:]
            pairs.append((label.mark, "" if guess == "." and not opens[i] else guess))
    for right, guess in pairs:
        if right and right == guess:
            marks[right].tp += 1
            continue
        if right:
            marks[right].fn += 1
        if guess in marks:
            marks[guess].fp += 1


def _name(prefix: str, counts: PRFScore) -> dict[str, float]:
    return {f"{prefix}_{key}": value for key, value in counts.to_dict().items()}
