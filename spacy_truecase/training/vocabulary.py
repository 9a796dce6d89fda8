"""Learn the words and phrases that a corpus writes one way, and a model another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy.util import minibatch

from ..decoding.decoder import Decoder
from ..models.adapter.model import AdapterModel
from ..models.contract import AT_START, RestorerModel
from ..options import Options
from ..text.case import CaseMap
from ..text.edits import Edits
from ..text.gaps import read_gap
from ..text.predictions import is_ordinary

_AGREEMENT = 0.7  # the share of its places in which the corpus must write one so
_MISSES = 2  # that an entry must mend, beyond the places that it would spoil
_MAX_WORDS = 300_000  # that a model is tried on
_MAX_WORDS_FOR_ENCODER = 15_000


class Spelling(NamedTuple):
    """How a corpus writes a word or a phrase."""

    form: str
    misses: int  # how often the model wrote it otherwise
    was: str  # what it mostly wrote


def learn_vocabulary(model: RestorerModel, texts: Sequence[str], lang: str) -> list[Spelling]:
    """Add a corpus's spellings to the model's vocabulary. Return them, the most missed first."""
    judge, limit = model, _MAX_WORDS
    if isinstance(model, AdapterModel) and model.ensemble:
        judge = model.ensemble.model  # which has most of the say in case, and is quick
    elif isinstance(model, AdapterModel):
        limit = _MAX_WORDS_FOR_ENCODER
    decoder = Decoder(Options(lang=lang, punct=False))
    written: dict[str, Counter[str]] = defaultdict(Counter)
    wrong: dict[str, Counter[str]] = defaultdict(Counter)
    for batch in minibatch(texts, 64):
        bare = [Edits.blank(decoder.case.lower(text)) for text in batch]
        found = decoder(judge, bare) if limit > 0 else bare
        for text, edits in zip(batch, found, strict=True):
            for sign, start, end in _places(text, edits):
                right, guess = sign + text[start:end], sign + edits.cased[start:end]
                written[sign + edits.source[start:end]][right] += 1
                if edits.recased and guess != right:
                    wrong[right][guess] += 1
        limit -= sum(len(edits.starts) for edits in bare)
    learned: dict[str, Spelling] = {}
    for key in sorted(written, key=len):  # a phrase is needless if its words explain it
        ((form, count),) = written[key].most_common(1)
        others = written[key].total() - count
        is_firm = count >= _AGREEMENT * (count + others) and wrong[form].total() - others >= _MISSES
        # Only a name such as pip stays in lower case where a sentence starts.
        if is_firm and (form[0] != AT_START or (form == key and not is_ordinary(model, key[1:]))):
            was = wrong[form].most_common(1)[0][0]
            if re.sub(r"[^\s-]+", lambda m: _respelt(m[0], learned, decoder.case), was) != form:
                learned[key] = Spelling(form, wrong[form].total(), was)
    model.set_vocabulary([*model.vocabulary_forms, *(own.form for own in learned.values())])
    return sorted(learned.values(), key=lambda own: -own.misses)


def _respelt(word: str, learned: Mapping[str, Spelling], case: CaseMap) -> str:
    return own.form if (own := learned.get(case.lower(word))) else word


def _places(text: str, edits: Edits) -> Iterator[tuple[str, int, int]]:
    """Yield each word, each two, and each run that hyphens join, where its case is its own.

    A word that opens a sentence is yielded with the sign for that.
    """
    starts, ends, gaps = edits.starts.tolist(), edits.ends.tolist(), edits.gaps()
    forms = edits.forms(text)
    for i, form in enumerate(forms):
        if form.isdigit():
            continue
        before = read_gap(gaps[i])
        # A first capital may be the sentence's.
        is_own = (i and not before.has_stop and not before.breaks_line) or not form[1:].islower()
        last = i
        while gaps[i] != "-" and last + 1 < len(forms) and gaps[last + 1] == "-":
            last += 1
        if is_own:
            yield "", starts[i], ends[i]
        elif not i or before.has_stop or before.breaks_paragraph:  # and no wrapped line
            yield AT_START, starts[i], ends[i]
        if last > i and (is_own or not text[ends[i] : ends[last]].islower()):
            yield "", starts[i], ends[last]
        elif is_own and i + 1 < len(forms) and gaps[i + 1] == " " and not edits.fixed[i + 1]:
            yield "", starts[i], ends[i + 1]
