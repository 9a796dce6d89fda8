"""Score a trained pipeline, and write the figures as JSON.

wiki, ted   on the public benchmark in the folder DATA
lower       on the clean text DATA, put in lower case
bare        on the clean text DATA, with no capitals and no marks
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import spacy
import srsly
from benchmark_data import parse_ted, read_lines
from spacy.language import Language
from spacy.scorer import PRFScore

from spacy_truecase.pipeline.record import ensure_record
from spacy_truecase.text.case import case_map
from spacy_truecase.text.degrade import BARE, degrade, whole_excerpt
from spacy_truecase.training.corpus import create_texts_v1
from spacy_truecase.training.scorer import Tally

# Takes and gives texts whose tokens have one space between them.
System = Callable[[list[str]], list[str]]
Scores = dict[str, float]
TED_TESTS = ("test2011", "test2011asr")


def as_system(nlp: Language) -> System:
    return lambda texts: [doc._.restored_text for doc in nlp.pipe(texts)]


def compare(gold: Sequence[object], found: Sequence[object]) -> PRFScore:
    """Pooled over the places where either has a label that is not empty."""
    score = PRFScore()
    score.score_set(*({pair for pair in enumerate(side) if pair[1]} for side in (found, gold)))
    return score


def case_labels(system: System, texts: list[str], lang: str = "en") -> tuple[list[str], list[str]]:
    """Each token that holds a capital, and "" for the rest: as it was, and as it is restored."""
    lower = case_map(lang).lower
    gold, found = (
        [token * (token != lower(token)) for text in side for token in text.split()]
        for side in (texts, system(list(map(lower, texts))))
    )
    return gold, found


def added_marks(tokens: list[str], restored: str) -> list[str]:
    """An abbreviation's dot counts as a period here: the TED sets have no label for it."""
    return [new[len(old) :][-1:] for old, new in zip(tokens, restored.split(), strict=True)]


def ted_labels(system: System, data: Path, name: str) -> tuple[list[str], list[str]]:
    tokens, gold = parse_ted(read_lines(data, f"ted/{name}"))
    return gold, added_marks(tokens, system([" ".join(tokens)])[0])


def _case_scores(nlp: Language, texts: list[str]) -> Scores:
    gold, found = case_labels(as_system(nlp), texts, nlp.lang or "")
    hits = sum(a == b for a, b in zip(gold, found, strict=True))
    return {"accuracy": hits / len(gold), **compare(gold, found).to_dict()}


def wiki(nlp: Language, data: Path) -> Scores:
    return _case_scores(nlp, read_lines(data, "wiki/test.txt"))


def lower(nlp: Language, data: Path) -> Scores:
    return _case_scores(nlp, list(create_texts_v1(data)()))


def ted(nlp: Language, data: Path) -> Scores:
    return {name: compare(*ted_labels(as_system(nlp), data, name)).fscore for name in TED_TESTS}


def bare(nlp: Language, data: Path) -> Scores:
    """With the score of ALTA 2013: the mean of F1 for "has a capital" and for "has a mark"."""
    scheme = nlp.get_pipe("punct_restorer").model.attrs["scheme"]  # type: ignore[attr-defined]
    case, tally = case_map(nlp.lang or ""), Tally(scheme, punct=True)
    excerpts = [whole_excerpt(text, scheme)[0] for text in create_texts_v1(data)()]
    pairs = (degrade(excerpt, BARE, case, Random(0)) for excerpt in excerpts)
    for doc, gold in nlp.pipe(pairs, as_tuples=True, batch_size=16):
        tally.add(ensure_record(doc).edits, gold)
    alta = (tally.any_capital.fscore + tally.any_mark.fscore) / 2
    return {"case_f": tally.case.fscore, "marks_f": tally.all_marks.fscore, "alta": alta}


def main() -> None:
    suites = {suite.__name__: suite for suite in (wiki, ted, lower, bare)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("pipeline")
    parser.add_argument("suite", choices=suites)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    scores = suites[args.suite](spacy.load(args.pipeline), args.data)
    srsly.write_json(args.output, scores)
    print(", ".join(f"{name} {value:.4f}" for name, value in scores.items()))


if __name__ == "__main__":
    main()
