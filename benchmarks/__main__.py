"""Measure the bundled models on public data, with the `truecase` package beside it.

    pip install truecase psutil && python -m spacy download en_core_web_sm
    python -m benchmarks [SUITE ...]

Suites: wiki, ted, ner, sentences, calibration, stream, repair, speed, cost, projected, many,
encoders. The default is the first four. The first seven take --model.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import spacy
from spacy.scorer import PRFScore
from spacy.tokens import Doc

from benchmarks.cost import cost, many, speed
from benchmarks.data import parse_ted, read_lines
from benchmarks.encoders import encoders
from benchmarks.ner import ner, projected
from benchmarks.repair import repair
from benchmarks.sentences import sentences
from benchmarks.systems import TED_TESTS, added_marks, component, peer, recase, ted_labels
from spacy_truecase import Restorer
from spacy_truecase.text.case import case_map
from spacy_truecase.training.metrics import score_case, score_labels


def show(score: PRFScore) -> str:
    return f"P {100 * score.precision:.1f}  R {100 * score.recall:.1f}  F1 {100 * score.fscore:.1f}"


def wiki(data: Path, model: str | None) -> Iterator[str]:
    for name, system in (
        (f"truecaser, {model or 'en'}", component("truecaser", model)),
        ("truecaser, en_char", component("truecaser", "en_char")),
        ("truecase", peer()),
    ):
        gold, found = recase(system, read_lines(data, "wiki/test.txt"))
        yield f"{name}: {show(score_case(gold, found, case_map('en')))}"


def ted(data: Path, model: str | None) -> Iterator[str]:
    system = component("punct_restorer", model)
    for name in TED_TESTS:
        gold, found = ted_labels(system, data, name)
        yield f"punct_restorer, {name}: {show(score_labels(gold, found))}"
        for mark in ",.?":
            expected, others = ([m * (m == mark) for m in side] for side in (gold, found))
            yield f"  {mark} {show(score_labels(expected, others))}"
    yield "truecase restores no marks"


def reliability(probs: list[float], hits: list[bool]) -> Iterator[str]:
    p, hit = np.array(probs), np.array(hits)
    bins = np.digitize(p, [0.5, 0.6, 0.7, 0.8, 0.9, 0.99])
    error = 0.0
    for chosen in (bins == i for i in np.unique(bins)):
        error += abs(p[chosen].sum() - hit[chosen].sum()) / len(p)
        yield f"  {chosen.sum():7,}: said {p[chosen].mean():.3f}, right {hit[chosen].mean():.3f}"
    yield f"  expected calibration error {error:.3f}"


def calibration(data: Path, model: str | None) -> Iterator[str]:
    nlp = spacy.blank("en")
    nlp.add_pipe("truecaser", config={"model": {"name": model}})
    lines = [line for line in read_lines(data, "wiki/val_input.txt")[:3000] if line.isascii()]
    docs = nlp.pipe(line.lower() for line in lines)
    words = [(t, line) for doc, line in zip(docs, lines, strict=True) for t in doc if t.is_alpha]
    yield "case_prob, Wikipedia validation"
    hits = [line.startswith(token._.truecase, token.idx) for token, line in words]
    yield from reliability([token._.case_prob for token, _ in words], hits)

    nlp = spacy.blank("en")
    nlp.add_pipe("punct_restorer", config={"model": {"name": model}})
    tokens, gold = parse_ted(read_lines(data, "ted/dev2012")[:20_000])
    doc = nlp(Doc(nlp.vocab, tokens))
    yield "punct_prob, TED development"
    hits = [token._.punct_after[-1:] == mark for token, mark in zip(doc, gold, strict=True)]
    yield from reliability([token._.punct_prob for token in doc], hits)


def stream(data: Path, model: str | None) -> Iterator[str]:
    tokens, gold = parse_ted(read_lines(data, "ted/dev2012")[:5000])
    restore = Restorer(model=model, threads=1)
    restore("a call to warm up")
    start = time.process_time()
    found = added_marks(tokens, restore(" ".join(tokens)))
    whole = time.process_time() - start
    yield f"all at once: {show(score_labels(gold, found))}"
    for lookahead in (4, 8, 16):
        live, start = restore.stream(lookahead), time.process_time()
        parts = [live.feed(tokens[i : i + 8]) for i in range(0, len(tokens), 8)]
        found = added_marks(tokens, "".join(parts) + live.flush())
        ratio = (time.process_time() - start) / whole
        yield f"look-ahead {lookahead}: {show(score_labels(gold, found))}, {ratio:.0f}x the CPU"


def main() -> None:
    of_any_model = (wiki, ted, ner, sentences, calibration, stream, repair)
    others = (speed, cost, projected, many, encoders)
    suites: dict[str, Callable[..., Iterator[str]]] = {
        f.__name__: f for f in (*of_any_model, *others)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="*", default=list(suites)[:4], metavar="SUITE")
    parser.add_argument(
        "--data", type=Path, default=Path("assets"), help="where the files are kept"
    )
    parser.add_argument("--model", help="a bundled model; default: that of each component")
    args = parser.parse_args()
    if unknown := set(args.suites) - suites.keys():
        parser.error(f"no suite is named {min(unknown)!r}; choose from {', '.join(suites)}")
    for name in args.suites:
        print(f"== {name}")
        options = {"model": args.model} if suites[name] in of_any_model else {}
        for line in suites[name](args.data, **options):
            print(line, flush=True)


if __name__ == "__main__":
    main()
