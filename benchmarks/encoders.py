"""Measure the adapters beside the pipeline of `transformers`, which other restorers run."""

import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from spacy.util import minibatch

from benchmarks.data import read_lines
from benchmarks.systems import component
from spacy_truecase import restore

ENCODERS = {
    "en_trf": "FacebookAI/roberta-base",
    "en_trf_large": "FacebookAI/roberta-large",
    "xx_trf": "FacebookAI/xlm-roberta-base",
}


def compare(name: str, texts: list[str]) -> str:
    """Time a model and its peer in turns."""
    import torch
    import transformers

    torch.set_num_threads(1)
    ours, batches = component("punct_restorer", name), list(minibatch(texts, len(texts) // 3))
    ours(batches[0])
    transformers.logging.set_verbosity_error()  # its output layer is untrained, and costs the same
    peer = transformers.pipeline("token-classification", ENCODERS[name], device="cpu")
    peer(texts[0])
    systems: dict[str, Callable[[list[str]], object]] = {
        "ours": ours,
        "peer": peer,
        "batched": lambda texts: peer(texts, batch_size=8),
    }
    seconds = dict.fromkeys(systems, 0.0)
    for batch in batches:  # in turns, since a shared machine's pace drifts
        for key, system in systems.items():
            start = time.process_time()
            system(batch)
            seconds[key] += time.process_time() - start
    rate = sum(len(text.split()) for text in texts) / seconds["ours"]
    one, two = (
        min(
            timeit.repeat(
                partial(restore, " ".join(texts), model=name, threads=n), number=1, repeat=2
            )
        )
        for n in (1, 2)
    )
    return (
        f"{name}: {rate:,.0f} words a CPU-second, {seconds['peer'] / seconds['ours']:.2f}x the "
        f"pipeline's ({seconds['batched'] / seconds['ours']:.2f}x with batch_size=8); "
        f"{one / two:.2f}x as quick on two threads as on one"
    )


def encoders(data: Path) -> Iterator[str]:
    lines = [line.lower() for line in read_lines(data, "wiki/val_input.txt")[:180]]
    texts = [" ".join(pair) for pair in minibatch(lines, 2)]
    return (compare(name, texts) for name in ENCODERS)
