"""Measure the adapters beside the pipeline of `transformers`, which other restorers run."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmark_data import read_lines
from benchmark_systems import component
from spacy.util import minibatch

ENCODERS = {"en_trf": "FacebookAI/roberta-base", "xx_trf": "FacebookAI/xlm-roberta-base"}


def compare(name: str, texts: list[str]) -> str:
    """This is for a new process, whose memory is ours alone until the peer loads."""
    import torch
    import transformers

    torch.set_num_threads(1)
    ours, batches = component("punct_restorer", name), list(minibatch(texts, len(texts) // 3))
    ours(batches[0])
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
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
    return (
        f"{name}: {rate:,.0f} tokens a CPU-second, {seconds['peer'] / seconds['ours']:.2f}x the "
        f"pipeline's ({seconds['batched'] / seconds['ours']:.2f}x with batch_size=8); "
        f"{peak / 1e9:.1f} GB at the peak"
    )


def encoders(data: Path) -> Iterator[str]:
    lines = [line.lower() for line in read_lines(data, "wiki/val_input.txt")[:180]]
    texts = [" ".join(pair) for pair in minibatch(lines, 2)]
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in ENCODERS:
            yield pool.apply(compare, (name, texts))
