"""Make spaCy Examples of degraded text.

Both sides hold the same degraded text, since spaCy cannot align texts that differ in their marks.
The answer rides in the reference's user data.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import get_lang_class
from spacy.vocab import Vocab

from ..rules.lang.en import SHORTENINGS
from ..rules.lang.xx import ABBREVIATIONS, NOT_STARTERS, ORDINALS, WESTERN_LANGUAGES
from ..text.case import LOWER, CaseMap
from ..text.gaps import BOUNDARY, read_gap
from ..text.inventory import USUAL_MARKS
from ..text.languages import MULTILINGUAL
from ..text.marks import MarkScheme
from ..text.passages import Original, Passage
from ..text.words import split_words
from .degrade import Damage, Gold, Recipe, degrade_whole

_GOLD = "spacy_truecase.gold"
_CHUNK = re.compile(r"(\S+|\s)( ?)")


def language_scheme(nlp: Language, abbreviations: Iterable[str] = ()) -> MarkScheme:
    """Return the usual marks, with what spaCy knows of the language's abbreviations."""
    known = [word for word in nlp.Defaults.tokenizer_exceptions if word.endswith(".")]
    words = [word.removesuffix(".") for word in (*known, *abbreviations) if word[:1].isalpha()]
    starters = nlp.Defaults.stop_words
    if nlp.lang == "en":
        words += ["etc", *SHORTENINGS.values()]
    if nlp.lang == MULTILINGUAL:
        words += [*ABBREVIATIONS, *ORDINALS]
        lists = (get_lang_class(lang).Defaults.stop_words for lang in WESTERN_LANGUAGES)
        starters = set().union(*lists) - NOT_STARTERS
    return MarkScheme(USUAL_MARKS, abbreviations=words, starters=starters)


def make_example(vocab: Vocab, text: str, gold: Gold) -> Example:
    # The models split words themselves, so the tokenizer's time would be wasted.
    chunks = _CHUNK.findall(text)
    words, spaces = [word for word, _ in chunks], [bool(space) for _, space in chunks]
    reference = Doc(vocab, words, spaces, user_data={_GOLD: gold._asdict()})
    # Keeps spaCy from scoring these tokens, which fails once `rebuild` has added marks.
    reference.has_unknown_spaces = True
    return Example(Doc(vocab, words, spaces), reference)


def get_gold(example: Example) -> Gold | None:
    data = example.reference.user_data.get(_GOLD)
    return Gold(**data) if data else None


def clean_text(example: Example) -> str:
    """Return the text that the example was made from."""
    if (gold := get_gold(example)) is None:
        return example.reference.text
    words = split_words(gold.cased)
    pairs = zip(gold.gaps_at(words.ends), [*words.forms(gold.cased), ""], strict=True)
    return "".join(gap + form for gap, form in pairs)


def for_scoring(example: Example, damage: Damage, scheme: MarkScheme, case: CaseMap) -> Example:
    """Return an example of clean text, degraded whole."""
    reference = example.reference
    return make_example(reference.vocab, *degrade_whole(reference.text, damage, scheme, case))


def for_training(
    example: Example, scheme: MarkScheme, case: CaseMap, rng: Random
) -> Iterator[Passage]:
    """Yield the passages that a model learns from.

    An example of clean text is cut and degraded here.
    """
    text, known = example.reference.text, get_gold(example)
    pairs = [(text, known)] if known else Recipe().apply(text, scheme, case, rng)
    return make_passages(pairs, case)


def make_passages(degraded: Iterable[tuple[str, Gold]], case: CaseMap) -> Iterator[Passage]:
    """Yield a passage, with its answer, for each degraded text that has words."""
    for text, gold in degraded:
        if not (words := split_words(text)):
            continue
        original = Original(
            words.forms(gold.cased),
            gold.gaps_at(words.ends),
            lost_hyphens=gold.lost_hyphens,
            written=gold.written_at(words.ends),
            only_written=gold.only_written,
        )
        if gold.apostrophes is not None:
            places = [0] * len(words)
            for offset in gold.apostrophes:
                i = bisect_right(words.starts, offset) - 1
                places[i] = offset - words.starts[i] if offset < words.ends[i] else 0
            original = original._replace(apostrophes=places)
        gaps = words.gaps(text)
        # A cut from mid-stream looks like a window of a long text; other excerpts, like a text.
        gaps[0] = (BOUNDARY if read_gap(original.gaps[0]).breaks_paragraph else " ") + gaps[0]
        gaps[-1] += BOUNDARY if read_gap(original.gaps[-1]).breaks_paragraph else " "
        lowered = case.lower(text)
        typed = (
            [LOWER] * len(words) if lowered == text else list(map(case.shape, words.forms(text)))
        )
        yield Passage(words.forms(lowered), gaps, typed, original)
