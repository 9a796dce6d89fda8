"""A form that the writer typed inside a sentence is evidence for that word elsewhere in the text.

weight of a form = the model's probability of its kind * (how often it was typed + a little)
"""

from collections import Counter

from ..options import FIELD_STYLES
from ..text.case import MIXED, TITLE, lookup_key, stem
from ..text.languages import DETERMINERS
from ..text.typed_forms import DEFINED, count_typed
from .state import MARKED, Stages, State, Text

_UNSEEN = 0.3  # what a form counts for that the text never shows; chosen on development text
_LEAST = 0.25  # the probability of a form such as ZentroDB, which nobody types by chance


def apply(text: Text, state: State) -> Stages:
    earlier, source = text.context.typed_forms, text.edits.source
    if text.options.style in FIELD_STYLES or not (
        earlier or "(" in source or state.forms != text.words
    ):
        return
    # An earlier component's capitals are no evidence.
    forms = [
        a if a == b else word
        for a, b, word in zip(state.forms, text.typed, text.words, strict=True)
    ]
    counts, counted = count_typed(forms, text.gaps, text.case)
    for key, found in earlier.items():
        counts[key] += found
    yield MARKED
    sentences = text.opens.cumsum()

    def is_noun(i: int) -> bool:
        return i > 0 and text.words[i - 1] in DETERMINERS

    # One who types "Bush, not the bush" is telling a name from a noun.
    names = {
        (sentences[i], text.words[i])
        for i in counted
        if text.case.shape(forms[i]) == TITLE and not is_noun(i)
    }
    for i, word in enumerate(text.words):
        if state.forms[i] != word or not (seen := counts.get(lookup_key(word))):
            continue
        if state.fixed[i]:  # .NET only looks like a hidden file
            if word[0] == "." and len(seen) == 1 and word not in seen and text.options.case:
                state.forced[i] = text.case.copy_case(next(iter(seen)), word)
            continue
        if is_noun(i) and (sentences[i], word) in names:
            state.proposed[i] = word
            continue
        proposed = stem(state.form(i))
        if len(seen) == 1 and proposed in seen:
            continue
        seen = seen - Counter({stem(word): i in counted})  # a word is no evidence for itself
        if seen:
            chosen = _choose(text, i, proposed, seen)
            state.proposed[i] = text.case.copy_case(chosen, word)


def _choose(text: Text, i: int, proposed: str, seen: Counter[str]) -> str:
    word, probs = stem(text.words[i]), text.prediction.shape_probs[i]
    capitals = seen - Counter({word: seen[word]})
    form, count = max(capitals.items(), key=lambda pair: pair[1], default=(proposed, 0))
    if count >= DEFINED and not text.scheme.is_starter(word):
        return form
    # The model says whether it is a name here, and the text how that name is written.
    shape = text.case.shape(form)
    as_name = float(
        probs[
            TITLE + 1
            if text.opens[i] and shape > TITLE and text.scheme.is_starter(word)
            else TITLE :
        ].sum()
    )
    as_name = max(as_name, _LEAST * (shape == MIXED))
    is_name = as_name * (min(capitals.total(), 100) + _UNSEEN) > (1 - as_name) * (
        seen[word] + _UNSEEN
    )
    return form if is_name else word
