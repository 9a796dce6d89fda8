"""Our components and the `truecase` package as functions from texts to texts, and their answers."""

from collections.abc import Callable
from pathlib import Path

import spacy
from spacy.language import Language

from benchmarks.data import parse_ted, read_lines
from spacy_truecase.text.case import case_map

# Takes and gives texts whose tokens have one space between them.
System = Callable[[list[str]], list[str]]
TED_TESTS = ("test2011", "test2011asr")


def as_system(nlp: Language) -> System:
    return lambda texts: [doc._.restored_text for doc in nlp.pipe(texts)]


def component(name: str, model: str | None = None) -> System:
    """Load a component, to run on one thread. With no model, it has its default."""
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"model": {"name": model}, "threads": 1})
    return as_system(nlp)


def peer() -> System:
    import truecase

    true_case = truecase.get_truecaser().get_true_case_from_tokens
    return lambda texts: [" ".join(true_case(text.split(), "title")) for text in texts]


def recase(system: System, texts: list[str], lang: str = "en") -> tuple[list[str], list[str]]:
    """Return the texts' tokens as they are, and as the system restores them from lower case."""
    restored = system(list(map(case_map(lang).lower, texts)))
    return " ".join(texts).split(), " ".join(restored).split()


def added_marks(tokens: list[str], restored: str) -> list[str]:
    """Return the added marks. An abbreviation's dot is a period: TED has no label for it."""
    return [new[len(old) :][-1:] for old, new in zip(tokens, restored.split(), strict=True)]


def ted_labels(system: System, data: Path, name: str) -> tuple[list[str], list[str]]:
    tokens, gold = parse_ted(read_lines(data, f"ted/{name}"))
    return gold, added_marks(tokens, system([" ".join(tokens)])[0])
