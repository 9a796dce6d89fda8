"""Make a checkpoint of a bundled model, so that `spacy train` goes on from its weights.

python scripts/seed_checkpoint.py training/release.checkpoint
"""

import argparse
import lzma
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import srsly

from spacy_truecase.data.corpus import create_texts_v1
from spacy_truecase.models.adapter.model import AdapterModel
from spacy_truecase.models.joint.features import Featurizer
from spacy_truecase.models.joint.lexicon import count_texts
from spacy_truecase.models.joint.model import JointModel
from spacy_truecase.models.layers.chains import add_labels
from spacy_truecase.models.pretrained import build_pretrained_v1
from spacy_truecase.models.storage import model_from_bytes, model_to_bytes

# The steps that each bundled model has had.
STEPS = {"en": 26_600, "en_char": 9400, "en_trf": 4200, "xx_trf": 4000}


def name_documents(folder: Path) -> Iterator[str]:
    """Count each listed name as two documents, which earns its pairs of words a row."""
    # Titles of articles give every common noun a capital.
    for file in sorted(f for f in folder.glob("*.xz") if not f.name.startswith("wikipedia")):
        with lzma.open(file, "rt", encoding="utf8") as lines:
            for name in filter(None, map(str.strip, lines)):
                yield from [f"0 {name}"] * 2  # a sentence's first word would not be counted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("checkpoint", type=Path, help="it is written; if it exists, its model is the start")
    add("--name", choices=STEPS, default="en", help="the bundled model")
    add("--steps", type=int, help="how many steps to count it as having had")
    add("--count", type=Path, metavar="TEXT", help="count case afresh in this clean text")
    add("--names", type=Path, metavar="FOLDER", help="and in these .xz lists of names")
    add("--add-marks", default="", help="learn these too, as marks that a user may ask for")
    add("--add-apostrophes", action="store_true", help="learn apostrophes too")
    args = parser.parse_args()
    component = "truecaser" if args.name == "en_char" else "punct_restorer"
    if args.checkpoint.exists():
        saved = dict(srsly.read_msgpack(args.checkpoint))
        model = model_from_bytes(saved["models"][component], origin=str(args.checkpoint))
        steps = saved["steps"]
    else:
        model, steps = build_pretrained_v1(args.name), args.steps or STEPS[args.name]
    model.bias = {}
    if isinstance(model, AdapterModel):
        model.partner, model.int8 = None, False  # bundling sets them again
    if args.count:
        assert isinstance(model, JointModel)
        texts = chain(
            create_texts_v1(args.count)(), name_documents(args.names) if args.names else ()
        )
        lexicon, model.spellings, _ = count_texts(texts, model.case)
        model.featurizer = Featurizer(model.featurizer.features, model.featurizer.pieces, lexicon)
    if args.add_marks or args.add_apostrophes:
        add_labels(model, model.scheme.extended(args.add_marks, apostrophes=args.add_apostrophes))
    args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    models = {component: model_to_bytes(model)}
    srsly.write_msgpack(args.checkpoint, {"steps": steps, "models": models})


if __name__ == "__main__":
    main()
