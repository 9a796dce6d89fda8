"""Score a model on clean text: degrade the text, restore it, and compare."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from spacy.training.batchers import minibatch_by_words

from ..data.degrade import BARE, LOWERCASE, degrade_whole
from ..inference.loading import Component
from ..names.particles import SMALL_WORDS
from ..options import FIELD_STYLES
from ..text.case import CaseMap
from ..text.chunks import SIZE
from ..text.edits import Edits
from .scorer import Tally

_SAMPLE = 10_000  # characters


def evaluate(
    components: Sequence[Component],
    texts: Iterable[str],
    on_words: Callable[[int], object] = lambda count: None,
) -> Tally:
    """Take away from each clean text what the models restore, and count what comes back.

    on_words: Called with the number of words that have just been scored.
    """
    options = [decoder.options for _, decoder in components]
    style = options[0].style
    punctuators = [
        pair for pair in components if pair[1].options.punct and style not in FIELD_STYLES
    ]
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
        typed = (
            _title_case(gold.cased, decoder.case) if style == "headline" else text
            for text, gold in pairs
        )
        results = list(map(Edits.blank, typed))
        for model, component in components:
            results = component(model, results)
        for edits, (_, gold) in zip(results, pairs, strict=True):
            tally.add(edits, gold, every_word=style == "headline")
        on_words(tally.words - done)
    return tally


def has_case(text: str) -> bool:
    """Say whether most of a text's first letters are of a script that has capitals."""
    letters = [char for char in text[:_SAMPLE] if char.isalpha()]
    return 2 * sum(char.title() != char.lower() for char in letters) > len(letters)


def _title_case(text: str, case: CaseMap) -> str:
    edits = Edits.blank(text)
    words = zip(edits.forms(text), edits.fixed, strict=True)
    return edits.with_forms(
        [w if stays or w in SMALL_WORDS else case.capitalize(w) for w, stays in words]
    )
