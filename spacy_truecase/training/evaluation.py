"""Score a model on clean text: degrade the text, restore it, and compare."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from spacy.training.batchers import minibatch_by_words

from ..data.degrade import BARE, LOWERCASE, degrade_whole
from ..inference.engine import Engine
from ..text.stretches import SIZE, Stretch
from .scorer import Tally


def evaluate(
    engine: Engine, texts: Iterable[str], on_words: Callable[[int], object] = lambda count: None
) -> Tally:
    """Take away from each text what the engine restores, and count what comes back.

    engine (Engine): The models to score, with their settings.
    texts (Iterable[str]): Clean documents.
    on_words (Callable): This is told how many more words have been scored.
    RETURNS (Tally): The hits and errors.
    """
    punctuators = [step for step in engine.steps if step.restorer.options.punct]
    model, restorer = (punctuators or engine.steps)[-1]
    tally = Tally(restorer.scheme(model), restorer.case, punct=engine.restores_marks)
    damage = replace(
        BARE if punctuators else LOWERCASE,
        capitals=float(not engine.restores_case),
        apostrophes=not engine.restores_apostrophes,
    )
    for batch in minibatch_by_words(texts, size=SIZE):
        done = tally.words
        pairs = [degrade_whole(text, damage, tally.scheme, restorer.case) for text in batch]
        results = engine.edit([Stretch(text, 0, len(text)) for text, _ in pairs])
        for edits, (_, gold) in zip(results, pairs, strict=True):
            tally.add(edits, gold)
        on_words(tally.words - done)
    return tally
