"""The scorer, the command and the benchmarks all count precision, recall and F1 here."""

from collections.abc import Iterable

from spacy.scorer import PRFScore

from ..text.case import CaseMap


def score_labels(gold: Iterable[object], found: Iterable[object]) -> PRFScore:
    """Pool the places where either side has a label. A false value is no label."""
    score = PRFScore()
    for right, guess in zip(gold, found, strict=True):
        if right and right == guess:
            score.tp += 1
        else:
            score.fp += bool(guess)
            score.fn += bool(right)
    return score


def score_case(gold: Iterable[str], found: Iterable[str], case: CaseMap) -> PRFScore:
    """Score the words that hold a capital, by exact match."""
    labels = ([word if word != case.lower(word) else "" for word in side] for side in (gold, found))
    return score_labels(*labels)
