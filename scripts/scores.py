"""Score a trained pipeline, and write the figures as JSON.

wiki, ted   on the public benchmark in the folder DATA
lower       on the clean text DATA, put in lower case
bare        on the clean text DATA, with no capitals and no marks
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import spacy
import srsly
from spacy.scorer import PRFScore

from benchmarks.data import read_lines
from benchmarks.systems import TED_TESTS, as_system, recase, ted_labels
from spacy_truecase.data.corpus import create_texts_v1
from spacy_truecase.inference.loading import load_components
from spacy_truecase.options import Options
from spacy_truecase.text.case import case_map
from spacy_truecase.training.evaluation import evaluate
from spacy_truecase.training.metrics import score_case, score_labels

Scores = dict[str, float]


def _case_scores(pipeline: Path, texts: list[str]) -> Scores:
    nlp = spacy.load(pipeline)
    gold, found = recase(as_system(nlp), texts, nlp.lang or "")
    hits = sum(a == b for a, b in zip(gold, found, strict=True))
    score = score_case(gold, found, case_map(nlp.lang or ""))
    return {"accuracy": hits / len(gold), **score.to_dict()}


def wiki(pipeline: Path, data: Path) -> Scores:
    return _case_scores(pipeline, read_lines(data, "wiki/test.txt"))


def lower(pipeline: Path, data: Path) -> Scores:
    return _case_scores(pipeline, list(create_texts_v1(data)()))


def ted(pipeline: Path, data: Path) -> Scores:
    system = as_system(spacy.load(pipeline))
    return {name: score_labels(*ted_labels(system, data, name)).fscore for name in TED_TESTS}


def _whichever(
    exact: PRFScore, errors: Counter[tuple[str, str]], has_one: Callable[[str], bool]
) -> float:
    """Return the F1 if a wrong capital or mark counts as right, wherever one belongs."""
    swaps = sum(count for pair, count in errors.items() if all(map(has_one, pair)))
    return PRFScore(tp=exact.tp + swaps, fp=exact.fp - swaps, fn=exact.fn - swaps).fscore


def bare(pipeline: Path, data: Path) -> Scores:
    """Score bare text. ALTA 2013 takes the mean of F1 for "has a capital" and "has a mark"."""
    tally = evaluate(load_components(Options(model=pipeline)), create_texts_v1(data)())
    any_capital = _whichever(tally.case, tally.case_errors, lambda form: form != form.lower())
    any_mark = _whichever(tally.all_marks, tally.mark_errors, lambda word: word[-1] in tally.marks)
    alta = (any_capital + any_mark) / 2
    return {"case_f": tally.case.fscore, "marks_f": tally.all_marks.fscore, "alta": alta}


def main() -> None:
    suites = {suite.__name__: suite for suite in (wiki, ted, lower, bare)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("pipeline", type=Path)
    parser.add_argument("suite", choices=suites)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    scores = suites[args.suite](args.pipeline, args.data)
    srsly.write_json(args.output, scores)
    print(", ".join(f"{name} {value:.4f}" for name, value in scores.items()))


if __name__ == "__main__":
    main()
