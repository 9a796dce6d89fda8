"""Score a model on clean text: degrade the text, restore it, and compare."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from spacy.training.batchers import minibatch_by_words

from ..data.degrade import BARE, LOWERCASE, degrade_whole
from ..inference.loading import Component
from ..text.chunks import SIZE
from ..text.edits import Edits
from .scorer import Tally


def evaluate(
    components: Sequence[Component],
    texts: Iterable[str],
    on_words: Callable[[int], object] = lambda count: None,
) -> Tally:
    """Take away from each clean text what the models restore, and count what comes back.

    on_words: Called with the number of words that have just been scored.
    """
    options = [decoder.options for _, decoder in components]
    punctuators = [(model, decoder) for model, decoder in components if decoder.options.punct]
    model, decoder = (punctuators or components)[-1]
    tally = Tally(decoder.scheme(model), decoder.case, punct=bool(punctuators))
    damage = replace(
        BARE if punctuators else LOWERCASE,
        capitals=float(not any(option.case for option in options)),
        apostrophes=not any(option.apostrophes for option in options),
    )
    for batch in minibatch_by_words(texts, size=SIZE):
        done = tally.words
        pairs = [degrade_whole(text, damage, tally.scheme, decoder.case) for text in batch]
        results = [Edits.blank(text) for text, _ in pairs]
        for model, component in components:
            results = component(model, results)
        for edits, (_, gold) in zip(results, pairs, strict=True):
            tally.add(edits, gold)
        on_words(tally.words - done)
    return tally
