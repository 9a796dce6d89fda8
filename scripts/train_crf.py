"""Train configs/punct_crf.cfg for marks, on word features if the tagger is not installed."""

import argparse
from pathlib import Path

from spacy.cli.train import train
from spacy.util import is_package

from benchmarks.data import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("dev")
    parser.add_argument("output", type=Path)
    parser.add_argument("--tagger", default="en_core_web_sm")
    parser.add_argument("--gpu-id", type=int, default=-1)
    args = parser.parse_args()
    has_tagger = is_package(args.tagger) or Path(args.tagger).exists()
    if not has_tagger:
        print(
            f"{args.tagger} is not installed, so the CRF reads words alone. For tags too, run "
            f"`python -m spacy download {args.tagger}` and `spacy project run train-punct --force`."
        )
    overrides = {
        "paths.train": args.train,
        "paths.dev": args.dev,
        "paths.tagger": args.tagger if has_tagger else None,
        "components.punct_restorer.recase": False,  # the truecaser follows it
    }
    train(ROOT / "configs/punct_crf.cfg", args.output, use_gpu=args.gpu_id, overrides=overrides)


if __name__ == "__main__":
    main()
