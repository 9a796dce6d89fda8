"""A form that the writer typed inside a sentence is evidence for that word elsewhere in the text.

weight of a form = the model's probability of its kind * (how often it was typed + a little)
"""

from collections import Counter

from ..options import FIELD_STYLES
from ..text.case import MIXED, TITLE, lookup_key, stem
from ..text.typed_forms import DEFINED, count_typed
from .state import MARKED, Stages, State, Text

_UNSEEN = 0.3  # what a form counts for that the text never shows; chosen on development text
_LEAST = 0.25  # the probability of a form such as ZentroDB, which nobody types by chance
_MAX_COUNT = 100


def apply(text: Text, state: State) -> Stages:
    earlier = text.context.typed_forms
    shows_any = earlier or "(" in text.edits.source or state.forms != text.words
    if text.options.style in FIELD_STYLES or not shows_any:
        return
    # An earlier component's capitals are no evidence.
    rows = zip(state.forms, text.typed, text.words, strict=True)
    forms = [form if form == typed else word for form, typed, word in rows]
    counts, counted = count_typed(forms, text.gaps, text.case)
    for key, found in earlier.items():
        counts[key] += found
    yield MARKED
    for i, word in enumerate(text.words):
        if state.forms[i] != word or not (seen := counts.get(lookup_key(word))):
            continue
        if state.fixed[i]:  # .NET only looks like a hidden file
            if word[0] == "." and len(seen) == 1 and word not in seen and text.options.case:
                state.force(i, text.case.copy_case(next(iter(seen)), word))
        elif set(seen) != {stem(state.form(i))}:
            seen = seen - Counter({stem(word): i in counted})  # a word is no evidence for itself
            if seen:
                form, prob = _choose(text, i, stem(state.form(i)), seen)
                state.propose(i, text.case.copy_case(form, word), prob)


def _choose(text: Text, i: int, proposed: str, seen: Counter[str]) -> tuple[str, float]:
    """The model says whether the word is a name here, and the text how that name is written."""
    word, probs = stem(text.words[i]), text.prediction.shape_probs[i]
    capitals = seen - Counter({word: seen[word]})
    form, count = max(capitals.items(), key=lambda pair: pair[1], default=(proposed, 0))
    if count >= DEFINED and text.gaps[i].endswith("("):  # the definition itself
        return form, 1.0
    shape = text.case.shape(form)
    may_be_first = text.opens[i] and text.scheme.is_starter(word)
    least = TITLE + 1 if shape > TITLE and (may_be_first or count >= DEFINED) else TITLE
    prob = max(float(probs[least:].sum()), _LEAST if shape == MIXED else 0.0)
    as_name = prob * (min(capitals.total(), _MAX_COUNT) + _UNSEEN)
    as_word = (1 - prob) * (seen[word] + _UNSEEN)
    return form if as_name > as_word else word, max(as_name, as_word) / (as_name + as_word)
