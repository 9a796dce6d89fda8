"""Make a checkpoint of a bundled model, so that `spacy train` goes on from its weights.

python -m recipes.seed_checkpoint training/en_char.checkpoint --name en_char
"""

import argparse
from pathlib import Path

import srsly

from spacy_truecase.models.adapter.model import AdapterModel
from spacy_truecase.models.contract import RestorerModel
from spacy_truecase.models.pretrained import bundled_names, load_bundled
from spacy_truecase.models.storage import model_to_bytes


def write_checkpoint(path: Path, model: RestorerModel, steps: int = 0) -> None:
    """Write a checkpoint of the model, less what bundling gives it again."""
    model.bias, model.short_discount = {}, {}
    if isinstance(model, AdapterModel):
        model.ensemble, model.int8 = None, False
    component = "punct_restorer" if model.restores_marks else "truecaser"
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_msgpack(path, {"steps": steps, "models": {component: model_to_bytes(model)}})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="the file to write")
    parser.add_argument("--name", choices=bundled_names(), default="en")
    parser.add_argument("--steps", type=int, default=0, help="to count as done in the schedule")
    args = parser.parse_args()
    if args.checkpoint.exists():
        raise SystemExit(f"{args.checkpoint} exists. Resume from it, or delete it first.")
    write_checkpoint(args.checkpoint, load_bundled(args.name), args.steps)


if __name__ == "__main__":
    main()
