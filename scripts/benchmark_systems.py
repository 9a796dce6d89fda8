"""Load our components and the `truecase` package, as functions from texts to texts."""

import spacy
from scores import System, as_system


def component(name: str, weights: str = "en") -> System:
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"model": {"name": weights}})
    return as_system(nlp)


def peer() -> System:
    import truecase

    true_case = truecase.get_truecaser().get_true_case_from_tokens
    return lambda texts: [" ".join(true_case(text.split(), "title")) for text in texts]
