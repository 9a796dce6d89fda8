"""Copy a trained pipeline's model into the package, in half precision.

python scripts/bundle.py training/model-last --name en
"""

import argparse
import json
from pathlib import Path

from thinc.api import to_numpy

from spacy_truecase.models.adapter.model import AdapterModel
from spacy_truecase.models.adapter.partner import Partner
from spacy_truecase.models.pretrained import WEIGHTS, build_pretrained_v1
from spacy_truecase.models.storage import model_from_bytes, model_to_bytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path)
    parser.add_argument("--component", default="punct_restorer")
    parser.add_argument("--name", default="en")
    parser.add_argument(
        "--bias", type=json.loads, default={}, help='as in {".": 0.4, "capital": 0.2}'
    )
    parser.add_argument("--by-word", action="store_true", help="take each word's likeliest label")
    parser.add_argument(
        "--partner",
        type=json.loads,
        metavar="SHARES",
        help='mix the bundled `en` into an adapter\'s scores, as in {"case": 0.5, "mark": 0.2}',
    )
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="another folder to write to")
    args = parser.parse_args()
    source = args.pipeline / args.component / "model"
    model = model_from_bytes(source.read_bytes(), origin=str(source))
    if args.bias:
        model.bias = args.bias
    model.chooses_by_word = args.by_word
    if isinstance(model, AdapterModel):
        model.int8 = True
    if args.partner:
        assert isinstance(model, AdapterModel)
        model.partner = Partner(build_pretrained_v1("en"), args.partner, bundled_name="en")
        model.spellings.clear()  # the partner's come from more text
    model.settings["bfloat16"] = False  # slow on the hardware of many who will fine-tune
    for name in model.param_names:
        model.set_param(name, to_numpy(model.get_param(name)).astype("float16"))
    target = args.output / f"{args.name}.bin"
    target.write_bytes(model_to_bytes(model))
    print(f"Wrote {target} ({target.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
