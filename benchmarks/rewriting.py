"""Measure the rate of restoring with `rewrite="all"`, over the rate without it.

python -m benchmarks.rewriting TEXT [--model NAME] [--words N]

TEXT is clean text, as training reads it. It loses its case and its marks.
"""

import argparse
import time
import timeit
from functools import partial
from pathlib import Path

from spacy_truecase import Restorer

from .ablation import DAMAGE, read_sample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--words", type=int, default=5000, help="of each file")
    args = parser.parse_args()
    text = " ".join(DAMAGE["bare"](" ".join(read_sample(args.text, args.words))).split())
    seconds = []
    for rewrite in ((), "all"):
        restore = Restorer(model=args.model, rewrite=rewrite, threads=1)
        restore("a call to warm up, at two fifteen")
        seconds.append(timeit.timeit(partial(restore, text), number=1, timer=time.process_time))
    print(f"rewrite='all' has {seconds[0] / seconds[1]:.2f} of the rate without it")


if __name__ == "__main__":
    main()
