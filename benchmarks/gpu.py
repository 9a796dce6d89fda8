"""Check a GPU: train each config for some steps on it and on the CPU, and compare the two.

python -m benchmarks.gpu --gpu-id 0

With --gpu-id -1 both runs are on the CPU, which checks the check.
"""

import argparse
import time
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.training.initialize import init_nlp
from spacy.util import load_config, registry

from benchmarks.data import ROOT
from spacy_truecase.data.corpus import create_corpus_v1

TEXT = ROOT / "assets/sample/train.txt"
# Dropout is off, since each device draws its own random numbers.
CONFIGS: dict[str, dict[str, Any]] = {
    "truecase": {"components.truecaser.model.recurrent_dropout": 0.0},
    "en_char": {},
    "joint": {"paths.embeddings": None},
    "finetune": {},
    "adapter": {},
    "transformer": {},
}
_TOLERANCE = 0.05  # of a loss, as a share of it, and of the mean probability


class Run(NamedTuple):
    """What some steps on one device gave."""

    losses: list[float]
    probs: list[float]
    words_a_second: float


def train(
    name: str, gpu_id: int, steps: int, encoder: str, start: bytes | None
) -> tuple[Run, bytes]:
    """Return the run, and the weights that it began with, from which the other device starts."""
    spacy.require_gpu(gpu_id) if gpu_id >= 0 else spacy.require_cpu()
    overrides = {"paths.train": str(TEXT), "paths.dev": str(TEXT), **CONFIGS[name]}
    if encoder and name in ("adapter", "transformer"):
        overrides["paths.encoder"] = encoder
    nlp = init_nlp(load_config(ROOT / f"configs/{name}.cfg", overrides), use_gpu=gpu_id)
    pipe: Any = nlp.pipeline[0][1]
    pipe.from_bytes(start := start or pipe.to_bytes())
    config = nlp.config.interpolate()["training"]["optimizer"]
    optimizer = registry.resolve({"optimizer": config})["optimizer"]
    examples = list(islice(create_corpus_v1(TEXT, seed=0)(nlp), 16))
    spacy.util.fix_random_seed(0)
    losses, began = [], 0.0
    for step in range(steps + 1):
        began = time.perf_counter() if step == 1 else began  # the first step compiles kernels
        losses += nlp.update(examples, sgd=optimizer).values()
        optimizer.step_schedules()
    rate = steps * sum(map(len, examples)) / (time.perf_counter() - began)
    docs = nlp.pipe(example.text for example in examples)
    return Run(losses, [token._.case_prob for doc in docs for token in doc], rate), start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=list(CONFIGS), help="default: all")
    parser.add_argument("--gpu-id", type=int, default=0)
    parser.add_argument("--steps", type=int, default=5)
    parser.add_argument("--encoder", default="", help="a folder, for a machine with no network")
    args = parser.parse_args()
    failed = []
    for name in args.configs:
        host, start = train(name, -1, args.steps, args.encoder, None)
        device, _ = train(name, args.gpu_id, args.steps, args.encoder, start)
        loss_gap = np.abs(np.divide(device.losses, host.losses) - 1).max()
        prob_gap = np.abs(np.subtract(device.probs, host.probs)).mean()
        failed += [] if loss_gap < _TOLERANCE and prob_gap < _TOLERANCE else [name]
        print(
            f"{name}: losses differ by {loss_gap:.2%}, probabilities by {prob_gap:.4f}; "
            f"{device.words_a_second:,.0f} words a second ({host.words_a_second:,.0f} on the CPU)"
        )
    if failed:
        raise SystemExit(f"The device disagrees with the CPU on: {', '.join(failed)}")


if __name__ == "__main__":
    main()
