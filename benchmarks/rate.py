"""Measure the rate of a plain `restore()` as a ratio to another checkout's, in one run.

    python -m benchmarks.rate OTHER_CHECKOUT TEXT [--model NAME] [--rounds N]

TEXT is clean English, as training reads it. The two checkouts take turns at the same short jobs,
and the figure is the median of the pairs' ratios, so a machine whose pace drifts moves it little.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles

from .ablation import DAMAGE, read_sample

_WORKER = """
import json, sys, time
from spacy_truecase import restore
for line in sys.stdin:
    texts, start = json.loads(line), time.process_time()
    for text in texts:
        restore(text, model=sys.argv[1], threads=1)
    print(time.process_time() - start, flush=True)
"""
# The calls in a round, and the words in a call.
_JOBS = {"long text": (1, 2000), "paragraphs": (5, 100), "short calls": (20, 8)}


def start_worker(checkout: Path, model: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _WORKER, model],
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def time_job(worker: subprocess.Popen[str], texts: list[str]) -> float:
    """Return the CPU-seconds that a worker takes to restore each text in turn."""
    assert worker.stdin and worker.stdout
    print(json.dumps(texts), file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def compare(
    workers: list[subprocess.Popen[str]], words: Iterator[str], rounds: int
) -> Iterator[str]:
    for name, (calls, size) in _JOBS.items():
        ratios = []
        for n in range(rounds):
            texts = [" ".join(islice(words, size)) for _ in range(calls)]
            order = workers if n % 2 else workers[::-1]
            seconds = {worker: time_job(worker, texts) for worker in order}
            ratios.append(seconds[workers[0]] / seconds[workers[1]])
        low, middle, high = quantiles(ratios, n=4)
        yield f"{name}: {middle:.2f} of the other's rate (quartiles {low:.2f} and {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", type=Path)
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", default="en")
    parser.add_argument("--rounds", type=int, default=100)
    args = parser.parse_args()
    words = DAMAGE["bare"](" ".join(read_sample(args.text, 200_000))).split()
    checkouts = args.other.resolve(), Path(__file__).parent.parent
    with ExitStack() as stack:
        workers = [stack.enter_context(start_worker(path, args.model)) for path in checkouts]
        for worker in workers:
            time_job(worker, ["a call to warm up"])
        for line in compare(workers, cycle(words), args.rounds):
            print(line, flush=True)


if __name__ == "__main__":
    main()
