"""Make examples like messages: short sentences of one language in twos, and its questions."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from ..text.case import CaseMap
from .degrade import Recipe
from .excerpts import Excerpt

SHORT = 100  # characters
_QUESTIONS_KEPT = 50  # of each language


class Drawn(NamedTuple):
    """An excerpt from the mixture."""

    excerpt: Excerpt
    case: CaseMap  # of its language
    is_document: bool  # whether it comes from one of a sentence or so


def make_pairs(
    drawn: Iterable[Drawn], recipe: Recipe, rng: Random
) -> Iterator[tuple[Excerpt, CaseMap]]:
    """Yield the excerpts, with some lone sentences joined to one from any file of their language.

    A document of one sentence would never give a pair, so it may wait for a mate. And nearly every
    short text that holds a question ends with one, so a model learns to end them all with "?",
    unless earlier questions are put before other sentences.
    """
    waiting: dict[CaseMap, Excerpt] = {}
    questions: dict[CaseMap, deque[Excerpt]] = defaultdict(lambda: deque(maxlen=_QUESTIONS_KEPT))
    share = recipe.pairs and recipe.pairs / (recipe.pairs + recipe.singles)
    for excerpt, case, is_document in drawn:
        if excerpt.size >= SHORT or not excerpt.is_sentence:
            yield excerpt, case
            continue
        if case in waiting:
            first, second = rng.sample([waiting.pop(case), excerpt], 2)
            yield first.followed_by(second), case
        elif questions[case] and rng.random() < recipe.after_questions:
            yield rng.choice(questions[case]).followed_by(excerpt), case
        elif share and is_document and rng.random() < share:
            waiting[case] = excerpt
        else:
            yield excerpt, case
        if recipe.after_questions and excerpt.is_question:
            questions[case].append(excerpt)
    yield from ((excerpt, case) for case, excerpt in waiting.items())


def repeat_questions(
    excerpts: Iterable[tuple[Excerpt, CaseMap]], share: float, rng: Random
) -> Iterator[tuple[Excerpt, CaseMap]]:
    """Yield the excerpts, and after a share of them an earlier question of their language.

    News has about one question in forty sentences, which is too few to learn from. The question
    comes alone, or before or after the excerpt's shortest sentence.
    """
    questions: dict[CaseMap, deque[Excerpt]] = defaultdict(lambda: deque(maxlen=_QUESTIONS_KEPT))
    for excerpt, case in excerpts:
        yield excerpt, case
        if not share:
            continue
        sentences = list(excerpt.sentences())
        if sentences and questions[case] and rng.random() < share:
            question = rng.choice(questions[case])
            other = min(sentences, key=lambda sentence: sentence.size)
            before, after = question.followed_by(other), other.followed_by(question)
            yield rng.choice([question, before, before, after]), case
        questions[case].extend(sentence for sentence in sentences if sentence.is_question)
