"""Measure speed and memory."""

import multiprocessing
import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import spacy

from benchmarks.data import parse_ted, read_lines
from benchmarks.systems import System, component, peer
from spacy_truecase import Restorer


def many(data: Path) -> Iterator[str]:
    tokens, _ = parse_ted(read_lines(data, "ted/dev2012"))
    messages = [" ".join(tokens[i : i + 10]) for i in range(0, 200_000, 10)]
    restore = Restorer(model="en")
    restore("a call to warm up")
    batched, looped = (
        timeit.timeit(run, number=1, timer=time.process_time)
        for run in (lambda: list(restore.many(messages)), lambda: list(map(restore, messages)))
    )
    yield f"restore_many on {len(messages):,} messages: {looped / batched:.1f} times a loop's speed"


def speed(data: Path) -> Iterator[str]:
    lines = [line.lower() for line in read_lines(data, "wiki/val_input.txt")[:1200]]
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
    yield f"truecase: {peer_rate:,.0f} words a CPU-second, {peer_wait:.2f} ms a sentence"
    for name, weights in (
        ("truecaser", "en"),
        ("punct_restorer", "en"),
        ("truecaser", "en_char"),
        ("punct_restorer", "en_trf"),
    ):
        rate, wait = measure(component(name, weights))
        yield (
            f"{name}, {weights}: {rate:,.0f} words a CPU-second ({rate / peer_rate:.2f}x), "
            f"{wait:.2f} ms a sentence ({wait / peer_wait:.1f}x)"
        )


def peak_megabytes(action: Callable[[], object]) -> float:
    """Count what Python and NumPy allocate. The network's own needs are bound by a batch."""
    tracemalloc.start()
    action()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def loading_cost(name: str) -> str:
    """Load a model and use it once. Run this in a new process, since a second load is cheaper."""
    import psutil

    spacy.blank("en")
    memory, start = psutil.Process().memory_info().rss, time.perf_counter()
    system = peer() if name == "truecase" else component("punct_restorer", name)
    system(["a first call"])
    seconds, memory = time.perf_counter() - start, psutil.Process().memory_info().rss - memory
    return f"loading {name}: {seconds:.2f} s, {memory / 1e6:.0f} MB"


def cost(data: Path) -> Iterator[str]:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in ("en", "en_trf", "truecase"):
            yield pool.apply(loading_cost, (name,))
    tokens, _ = parse_ted(read_lines(data, "ted/dev2012"))
    nlp = spacy.blank("en")
    nlp.add_pipe("punct_restorer", config={"model": "en"})
    for size in (10_000, 100_000):
        docs = iter([nlp.make_doc(" ".join(tokens[:size])) for _ in range(2)])
        run = lambda docs=docs: nlp(next(docs))  # noqa: E731
        seconds = timeit.timeit(run, number=1, timer=time.process_time)
        yield f"a Doc of {size:,} tokens: {seconds:.2f} s, {peak_megabytes(run):.0f} MB beyond it"
