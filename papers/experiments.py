"""Run the experiments of both papers. Pipelines go to training/, and their scores to metrics/."""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import srsly
from spacy.cli.train import train
from spacy.util import load_config

from benchmarks.data import ROOT
from scripts import scores
from spacy_truecase.data.corpus import create_texts_v1
from spacy_truecase.models.crfsuite import tagging
from spacy_truecase.models.crfsuite.voting import Voting
from spacy_truecase.models.optional import require

VARIANTS = {
    "BiLSTM": {"cnn": False, "crf": False},
    "CNN, BiLSTM": {"cnn": True, "crf": False},
    "CNN, BiLSTM, CRF": {"cnn": True, "crf": True},
}
TAGS = ["pos", "chunks", "entities"]
SIZES = [66_000, 200_000, 600_000, 2_000_000]


def run(config: str, name: str, gpu_id: int, overrides: dict[str, Any]) -> Path:
    """Train a pipeline, and return its path. The scores on the way are in log.jsonl, beside it."""
    folder = Path("training/papers") / name
    folder.mkdir(parents=True, exist_ok=True)
    settings = load_config(ROOT / "configs" / config, overrides)
    log = {"@loggers": "spacy.ConsoleLogger.v2", "output_file": str(folder / "log.jsonl")}
    settings["training"]["logger"] = log
    settings.to_disk(folder / "config.cfg", interpolate=False)
    train(folder / "config.cfg", folder, use_gpu=gpu_id)
    return folder / "model-last"


def variant(name: str, seed: int, args: argparse.Namespace) -> dict[str, Any]:
    """Train and score one variant of the character model."""
    model = {**VARIANTS[name], "bfloat16": args.bfloat16}
    overrides = {
        "paths.train": str(args.train),
        "paths.dev": str(args.test / "wiki/val_input.txt"),
        "training.max_epochs": -1,
        "training.max_steps": args.steps,
        "training.eval_frequency": max(args.steps // 11, 1),
        "system.seed": seed,
        **{f"components.truecaser.model.{key}": value for key, value in model.items()},
    }
    folder = f"{name.lower().replace(', ', '-')}-{seed}"
    saved = run("truecase.cfg", folder, args.gpu_id, overrides)
    log: Any = srsly.read_jsonl(saved.parent / "log.jsonl")
    row = {"model": name, "seed": seed, "steps": args.steps, **scores.wiki(saved, args.test)}
    return row | {"curve": [(line["step"], line["score"]) for line in log]}


def variants(args: argparse.Namespace) -> list[dict[str, Any]]:
    """Train each variant, and the whole model with a second seed to show how much is chance."""
    runs = [*((name, 0) for name in VARIANTS), (list(VARIANTS)[-1], 1)]
    # The LSTM's gradients fade to denormal numbers, on which a processor is slow.
    (torch := require("torch")).set_flush_denormal(True)
    try:
        return [variant(name, seed, args) for name, seed in runs]
    finally:
        torch.set_flush_denormal(False)


@contextmanager
def remembering_tags() -> Iterator[None]:
    """Tag each text once in this block, since the experiments train on it again and again."""
    tag, memory = tagging.tag_streams, dict[tuple[Any, ...], Any]()

    def remember(name: str, streams: Sequence[Sequence[str]], voting: Voting) -> list[Any]:
        keys = [(name, voting, *words) for words in streams]
        new = {key: words for key, words in zip(keys, streams, strict=True) if key not in memory}
        memory.update(zip(new, tag(name, list(new.values()), voting), strict=True))
        return [memory[key] for key in keys]

    with mock.patch.object(tagging, "tag_streams", remember):
        yield


@remembering_tags()
def crf(args: argparse.Namespace) -> list[dict[str, Any]]:
    """Train the CRF with one more kind of tag at a time, and on more and more text."""
    counts = (len(text.split()) for text in create_texts_v1(args.train, max_words=SIZES[-1])())
    available = sum(counts)
    sizes = sorted({min(size, available) for size in SIZES})
    runs = [(sizes[0], n, "coarse") for n in range(len(TAGS) + 1)]
    runs += [(sizes[0], len(TAGS), "fine")]
    runs += [(size, n, "coarse") for size in sizes[1:] for n in (0, len(TAGS))]
    rows = []
    for size, n_tags, labels in runs:
        overrides = {
            "paths.train": str(args.train),
            # Nothing is chosen by this score, and the test text stays out of training.
            "paths.dev": str(ROOT / "assets/sample/dev.txt"),
            "paths.tagger": args.tagger,
            "components.punct_restorer.model.tags": TAGS[:n_tags],
            "components.punct_restorer.model.labels": labels,
            "initialize.components.punct_restorer.texts.max_words": size,
        }
        saved = run("punct_crf.cfg", f"crf-{size}-{n_tags}-{labels}", args.gpu_id, overrides)
        rows.append(
            {"words": size, "tags": n_tags, "labels": labels, **scores.bare(saved, args.test)}
        )
        print(rows[-1])
    return rows


def main() -> None:
    experiments = {"variants": variants, "crf": crf}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=experiments)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path, help="variants: the benchmarks' folder; crf: clean text")
    parser.add_argument("--steps", type=int, default=5500)
    parser.add_argument("--bfloat16", type=json.loads, default=False)
    parser.add_argument("--tagger", default="en_core_web_sm")
    parser.add_argument("--gpu-id", type=int, default=-1)
    args = parser.parse_args()
    Path("metrics").mkdir(exist_ok=True)
    srsly.write_json(f"metrics/{args.experiment}.json", experiments[args.experiment](args))


if __name__ == "__main__":
    main()
