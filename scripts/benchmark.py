"""Measure the bundled model on public data, with the `truecase` package beside it.

    pip install truecase && python -m spacy download en_core_web_sm
    python scripts/benchmark.py [SUITE ...]

Suites: wiki, ted, ner, speed, cost, calibration, stream. The default is the first four.
"""

import argparse
import multiprocessing
import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import median

import numpy as np
import spacy
from benchmark_data import parse_conll, parse_ted, read_lines
from scores import TED_TESTS, System, added_marks, as_system, recase, ted_labels
from spacy.scorer import PRFScore

from spacy_truecase import Stream, restore
from spacy_truecase.text.case import case_map
from spacy_truecase.training.metrics import score_case, score_labels

ENTITY_TYPES = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}


def component(name: str, weights: str = "en") -> System:
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"model": {"name": weights}})
    return as_system(nlp)


def peer() -> System:
    import truecase

    true_case = truecase.get_truecaser().get_true_case_from_tokens
    return lambda texts: [" ".join(true_case(text.split(), "title")) for text in texts]


def show(score: PRFScore) -> str:
    return f"P {100 * score.precision:.1f}  R {100 * score.recall:.1f}  F1 {100 * score.fscore:.1f}"


def wiki(data: Path) -> Iterator[str]:
    for name, system in (
        ("truecaser", component("truecaser")),
        ("truecaser, en_char", component("truecaser", "en_char")),
        ("truecase", peer()),
    ):
        gold, found = recase(system, read_lines(data, "wiki/test.txt"))
        yield f"{name}: {show(score_case(gold, found, case_map('en')))}"


def ted(data: Path) -> Iterator[str]:
    system = component("punct_restorer")
    for name in TED_TESTS:
        gold, found = ted_labels(system, data, name)
        yield f"punct_restorer, {name}: {show(score_labels(gold, found))}"
        for mark in ",.?":
            own, others = ([m * (m == mark) for m in side] for side in (gold, found))
            yield f"  {mark} {show(score_labels(own, others))}"
    yield "truecase restores no marks"


def ner(data: Path) -> Iterator[str]:
    nlp = spacy.load("en_core_web_sm", enable=["ner"])
    whole = parse_conll(read_lines(data, "ner/wikigold.conll.txt"))

    def entity_f1(keep: Callable[[str], bool], case: Callable[[str], str], system: System) -> float:
        """Score the kept tokens. Spans are compared by their first and last token's number."""
        score = PRFScore()
        texts = system([case(" ".join(t for t, _ in passage if keep(t))) for passage in whole])
        for passage, text, doc in zip(whole, texts, nlp.pipe(texts), strict=True):
            gold, start = set(), 0
            for kind, run in groupby(passage, key=itemgetter(1)):
                size = sum(keep(token) for token, _ in run)
                if size and kind in ENTITY_TYPES.values():
                    gold.add((kind, start, start + size - 1))
                start += size
            found = {
                (kind, text.count(" ", 0, ent.start_char), text.count(" ", 0, ent.end_char))
                for ent in doc.ents
                if (kind := ENTITY_TYPES.get(ent.label_))
            }
            score.score_set(found, gold)
        return 100 * score.fscore

    def is_word(token: str) -> bool:
        return any(map(str.isalnum, token))

    original = entity_f1(bool, str, list)
    yield f"original text: F1 {original:.1f}"
    for title, keep, ours in (
        ("lowercase", bool, "truecaser"),
        ("bare", is_word, "punct_restorer"),
    ):
        degraded = entity_f1(keep, str.lower, list)
        yield f"{title} text: F1 {degraded:.1f}"
        for name, system in ((ours, component(ours)), ("truecase", peer())):
            f1 = entity_f1(keep, str.lower, system)
            yield f"  {name}: F1 {f1:.1f}, {(f1 - degraded) / (original - degraded):.0%} regained"


def speed(data: Path) -> Iterator[str]:
    lines = [line.lower() for line in read_lines(data, "wiki/val_input.txt")[:2400]]
    texts = [" ".join(lines[i : i + 2]) for i in range(0, len(lines), 2)]
    sentences = [" ".join(text.split()[:20]) for text in texts[:200]]
    n_tokens = sum(len(text.split()) for text in texts)

    def measure(system: System) -> tuple[float, float]:
        system(["a call to warm up"])
        rate = n_tokens / timeit.timeit(lambda: system(texts), number=1, timer=time.process_time)
        queue = iter(sentences)
        waits = timeit.repeat(lambda: system([next(queue)]), number=1, repeat=len(sentences))
        return rate, 1000 * median(waits)

    peer_rate, peer_wait = measure(peer())
    yield f"truecase: {peer_rate:,.0f} tokens a CPU-second, {peer_wait:.2f} ms a sentence"
    for name, weights in (("truecaser", "en"), ("punct_restorer", "en"), ("truecaser", "en_char")):
        rate, wait = measure(component(name, weights))
        yield (
            f"{name}, {weights}: {rate:,.0f} tokens a CPU-second ({rate / peer_rate:.2f}x), "
            f"{wait:.2f} ms a sentence ({wait / peer_wait:.1f}x)"
        )


def traced(action: Callable[[], object]) -> tuple[float, float]:
    """Return the megabytes that the action's result holds, and its peak."""
    tracemalloc.start()
    result = action()  # noqa: F841 (alive while it is measured)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / 1e6, peak / 1e6


def loading_cost(name: str, trace: bool) -> float:
    """Return the peak megabytes, or else the seconds.

    This is for a new process, since a second load is cheaper.
    """
    nlp = spacy.blank("en")
    load = peer if name == "truecase" else lambda: nlp.add_pipe(name)
    return traced(load)[1] if trace else timeit.timeit(load, number=1)


def cost(data: Path) -> Iterator[str]:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in ("punct_restorer", "truecase"):
            seconds, peak = (pool.apply(loading_cost, (name, trace)) for trace in (False, True))
            yield f"loading {name}: {seconds:.2f} s, {peak:.0f} MB at the peak"
    tokens, _ = parse_ted(read_lines(data, "ted/dev2012"))
    nlp = spacy.blank("en")
    nlp.add_pipe("punct_restorer")
    for size in (10_000, 100_000):
        docs = iter([nlp.make_doc(" ".join(tokens[:size])) for _ in range(2)])
        run = lambda docs=docs: nlp(next(docs))  # noqa: E731
        seconds = timeit.timeit(run, number=1, timer=time.process_time)
        yield f"a Doc of {size:,} tokens: {seconds:.2f} s, {traced(run)[1]:.0f} MB beyond the Doc"


def reliability(probs: list[float], hits: list[bool]) -> Iterator[str]:
    p, hit = np.array(probs), np.array(hits)
    bins = np.digitize(p, [0.5, 0.6, 0.7, 0.8, 0.9, 0.99])
    error = 0.0
    for chosen in (bins == i for i in np.unique(bins)):
        error += abs(p[chosen].sum() - hit[chosen].sum()) / len(p)
        yield f"  {chosen.sum():7,}: said {p[chosen].mean():.3f}, right {hit[chosen].mean():.3f}"
    yield f"  expected calibration error {error:.3f}"


def calibration(data: Path) -> Iterator[str]:
    nlp = spacy.blank("en")
    nlp.add_pipe("truecaser")
    lines = [line for line in read_lines(data, "wiki/val_input.txt")[:3000] if line.isascii()]
    docs = nlp.pipe(line.lower() for line in lines)
    words = [(t, line) for doc, line in zip(docs, lines, strict=True) for t in doc if t.is_alpha]
    yield "case_prob, Wikipedia validation"
    hits = [line.startswith(token._.truecase, token.idx) for token, line in words]
    yield from reliability([token._.case_prob for token, _ in words], hits)

    nlp = spacy.blank("en")
    nlp.add_pipe("punct_restorer")
    tokens, gold = parse_ted(read_lines(data, "ted/dev2012")[:60_000])
    doc = nlp(spacy.tokens.Doc(nlp.vocab, tokens))
    yield "punct_prob, TED development"
    hits = [token._.punct_after[-1:] == mark for token, mark in zip(doc, gold, strict=True)]
    yield from reliability([token._.punct_prob for token in doc], hits)


def stream(data: Path) -> Iterator[str]:
    tokens, gold = parse_ted(read_lines(data, "ted/dev2012")[:20_000])
    found = added_marks(tokens, restore(" ".join(tokens)))
    yield f"all at once: {show(score_labels(gold, found))}"
    for lookahead in (4, 8, 16):
        live = Stream(lookahead)
        found = added_marks(tokens, live.feed(tokens) + live.flush())
        yield f"look-ahead {lookahead}: {show(score_labels(gold, found))}"


def main() -> None:
    suites = {f.__name__: f for f in (wiki, ted, ner, speed, cost, calibration, stream)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="*", default=list(suites)[:4], metavar="SUITE")
    parser.add_argument(
        "--data", type=Path, default=Path("assets"), help="where the files are kept"
    )
    args = parser.parse_args()
    if unknown := set(args.suites) - suites.keys():
        parser.error(f"no suite is named {min(unknown)!r}; choose from {', '.join(suites)}")
    for name in args.suites:
        print(f"== {name}")
        for line in suites[name](args.data):
            print(line, flush=True)


if __name__ == "__main__":
    main()
