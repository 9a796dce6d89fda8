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

    A document of one sentence would never give a pair, so it may wait for a mate.
    """
    waiting: dict[CaseMap, Excerpt] = {}
    share = recipe.pairs and recipe.pairs / (recipe.pairs + recipe.singles)
    for excerpt, case, is_document in drawn:
        if not _is_short_sentence(excerpt):
            yield excerpt, case
        elif case in waiting:
            first, second = rng.sample([waiting.pop(case), excerpt], 2)
            yield first.followed_by(second), case
        elif share and is_document and rng.random() < share:
            waiting[case] = excerpt
        else:
            yield excerpt, case
    yield from ((excerpt, case) for case, excerpt in waiting.items())


def repeat_questions(
    excerpts: Iterable[tuple[Excerpt, CaseMap]], recipe: Recipe, rng: Random
) -> Iterator[tuple[Excerpt, CaseMap]]:
    """Yield the excerpts, and use earlier questions of their language again.

    Nearly every short text that holds a question ends with one, so a model learns to end them all
    with "?", unless questions are put before other sentences. And news has about one question in
    forty sentences, which is too few to learn from. So a question also makes one more example:
    alone, or before or after the excerpt's shortest sentence.
    """
    if not recipe.after_questions and not recipe.questions:
        yield from excerpts
        return
    questions: dict[CaseMap, deque[Excerpt]] = defaultdict(lambda: deque(maxlen=_QUESTIONS_KEPT))
    for excerpt, case in excerpts:
        earlier = questions[case]
        if earlier and _is_short_sentence(excerpt) and rng.random() < recipe.after_questions:
            yield rng.choice(earlier).followed_by(excerpt), case
        else:
            yield excerpt, case
        sentences = list(excerpt.sentences())
        if earlier and sentences and rng.random() < recipe.questions:
            question = rng.choice(earlier)
            other = min(sentences, key=lambda sentence: sentence.size)
            before, after = question.followed_by(other), other.followed_by(question)
            yield rng.choice([question, before, before, after]), case
        earlier.extend(sentence for sentence in sentences if sentence.is_question)


def _is_short_sentence(excerpt: Excerpt) -> bool:
    return excerpt.size < SHORT and excerpt.is_sentence
