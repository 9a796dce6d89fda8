"""Write a trained model as the wheel holds it: in half precision, with its decoding settings.

python -m recipes.bundle en_trf training/en_trf/model-last/punct_restorer/model

Given several models or checkpoints of one run, it averages their weights.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from thinc.api import to_numpy

from spacy_truecase.models.adapter.ensemble import Ensemble
from spacy_truecase.models.adapter.model import AdapterModel
from spacy_truecase.models.contract import RestorerModel
from spacy_truecase.models.pretrained import WEIGHTS, load_bundled
from spacy_truecase.models.storage import model_from_bytes, model_to_bytes

PACKED_ENCODER = "en_trf.encoder"
# Each was chosen on development text. `ensemble` is the share of `en` in each chain's scores.
SETTINGS: dict[str, dict[str, Any]] = {
    "en": {"bias": {",": 0.5, ".": 0.6, "?": 0.6, "!": 1.6, ":": 2.0}},
    "en_char": {},
    "en_trf": {
        "bias": {",": 0.7, ".": 1.15, "?": 1.15, "!": 2.15, ":": 2.4, "abbreviation": 2.5},
        "short_discount": {",": 0.3, ".": 0.8, "?": 0.8, "!": 0.8, ":": 0.3},
        "ensemble": {"case": 0.7, "mark": 0.2, "apostrophe": 0.6},
    },
    "en_trf_large": {
        "bias": {",": 0.6, ".": 0.95, "?": 0.95, "!": 2.05, ":": 2.2, "abbreviation": 2.5},
        "short_discount": {",": 0.1, ".": 0.8, "?": 0.8, "!": 0.8, ":": 0.1},
        "ensemble": {"case": 0.7, "mark": 0.25, "apostrophe": 0.6},
    },
    "xx_trf": {"bias": {",": 0.2, ".": 0.3, "?": 0.3, "!": 1.3, ":": 1.8, "capital": 0.3}},
}


def read_model(path: Path) -> RestorerModel:
    """Read a component's model file, or a checkpoint of one component."""
    data = path.read_bytes()
    if not data.startswith(b"spacy-truecase"):
        (data,) = srsly.msgpack_loads(data)["models"].values()
    return model_from_bytes(data, origin=str(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SETTINGS)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="another folder to write to")
    args = parser.parse_args()
    models, settings = list(map(read_model, args.models)), SETTINGS[args.name]
    model = models[-1]
    for name in model.param_names:
        mean = np.mean([to_numpy(other.get_param(name)) for other in models], axis=0)
        model.set_param(name, mean.astype("float16"))
    model.bias, model.short_discount = settings.get("bias", {}), settings.get("short_discount", {})
    model.chooses_by_word = model.restores_marks
    model.settings["bfloat16"] = False  # slow on the hardware of many who will fine-tune
    references: dict[str, Any] = {}  # to the wheel's other files
    if isinstance(model, AdapterModel):
        model.int8 = True
        if shares := settings.get("ensemble"):
            model.ensemble = Ensemble(load_bundled("en"), shares)
            model.spellings.clear()  # those of `en` come from more text
            references["ensemble"] = {"shares": shares, "model": "en"}
        if isinstance(model.packed, bytes):
            (args.output / PACKED_ENCODER).write_bytes(model.packed)
            references["packed"] = PACKED_ENCODER
    target = args.output / f"{args.name}.bin"
    target.write_bytes(model_to_bytes(model, **references))
    print(f"Wrote {target} ({target.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
