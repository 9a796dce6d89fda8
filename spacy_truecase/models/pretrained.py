"""The weights in the wheel."""

from pathlib import Path

from .interface import RestorerModel, keep_weights
from .storage import model_from_bytes

WEIGHTS = Path(__file__).parent / "weights"


def build_pretrained_v1(name: str = "en") -> RestorerModel:
    """A bundled model, ready to use or to fine-tune."""
    paths = {path.stem: path for path in WEIGHTS.glob("*.bin")}
    if name not in paths:
        raise ValueError(
            f"No bundled model is named {name!r}. Set `name` to one of {sorted(paths)}, or add a "
            "component that you trained with `nlp.add_pipe(..., source=spacy.load(path))`."
        )
    model = model_from_bytes(paths[name].read_bytes(), origin=str(paths[name]), like=None)
    keep_weights(model)
    return model
