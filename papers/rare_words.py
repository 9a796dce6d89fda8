"""Test the case for characters: score bundled models on words that a table would lack.

python -m papers.rare_words TRAIN BENCHMARKS metrics/rare-words.json

TRAIN is the clean text that the models learned from, and BENCHMARKS holds the Wikipedia test set.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import srsly

from benchmarks.data import read_lines
from benchmarks.systems import System, component, recase
from spacy_truecase.data.corpus import create_texts_v1
from spacy_truecase.text.case import MIXED, case_map
from spacy_truecase.text.words import count_forms, split_words
from spacy_truecase.training.metrics import score_case

CASE = case_map("en")


def score_rare_words(
    systems: dict[str, System], train: Iterable[str], test: list[str]
) -> list[dict[str, Any]]:
    """Return a row for each kind of word, with each system's case F1 on it."""
    seen = count_forms(map(CASE.lower, train))
    clean = " ".join(" ".join(test).split())
    words = split_words(clean)
    gold = words.forms(clean)
    unseen = {i for i, form in enumerate(gold) if CASE.lower(form) not in seen}
    mixed = {i for i, form in enumerate(gold) if CASE.shape(form) == MIXED}
    kinds = {"Unseen": unseen, "Mixed case": mixed, "Both": unseen & mixed}
    found = {
        name: words.forms(" ".join(recase(system, test)[1])) for name, system in systems.items()
    }

    def f1(forms: list[str], places: set[int]) -> float:
        return score_case([gold[i] for i in places], [forms[i] for i in places], CASE).fscore

    return [
        {"kind": kind, "words": len(places), "f": {k: f1(v, places) for k, v in found.items()}}
        for kind, places in kinds.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("benchmarks", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--models", nargs="+", default=["en_char", "en", "en_trf"])
    args = parser.parse_args()
    systems = {name: component("truecaser", name) for name in args.models}
    test = read_lines(args.benchmarks, "wiki/test.txt")
    srsly.write_json(args.output, score_rare_words(systems, create_texts_v1(args.train)(), test))


if __name__ == "__main__":
    main()
