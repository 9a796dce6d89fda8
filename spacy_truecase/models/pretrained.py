"""Load the weights that come in the wheel."""

import warnings
from pathlib import Path

from ..text.languages import MULTILINGUAL
from .contract import RestorerModel
from .joint.model import JointModel
from .storage import model_from_bytes

WEIGHTS = Path(__file__).parent / "weights"


def build_pretrained_v1(name: str = "en", encoder: str | None = None) -> RestorerModel:
    """Load a bundled model, ready to use or to fine-tune.

    name (str): The model's name: "en", "en_trf", "xx_trf" or "en_char".
    encoder (str | None): For "en_trf" and "xx_trf", a folder that holds the encoder. By default it
        is downloaded from the Hugging Face Hub at first use.
    RETURNS (RestorerModel): The model. `nlp.initialize()` leaves it as it is.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("truecaser", config={"model": {"name": "en_char"}})
    >>> nlp("we flew to france")._.restored_text
    'We flew to France'
    """
    if name not in bundled_names():
        raise ValueError(
            f"No bundled model is named {name!r}. Set `name` to one of {bundled_names()}, or add a "
            "component that you trained with `nlp.add_pipe(..., source=spacy.load(path))`."
        )
    path = WEIGHTS / f"{name}.bin"
    model = model_from_bytes(path.read_bytes(), origin=str(path))
    model.keeps_weights, model.encoder_folder = True, str(encoder or "")
    if isinstance(model, JointModel):
        model.int8 = True  # it costs these weights no accuracy; nobody has measured a user's
    return model


def bundled_names() -> list[str]:
    return sorted(path.stem for path in WEIGHTS.glob("*.bin"))


def warn_of_language(model: RestorerModel, lang: str | None, owner: str) -> None:
    """Warn if the model's weights are for some other language."""
    if model.lang not in ("", MULTILINGUAL, lang):
        warnings.warn(
            f"{owner} has weights for the language {model.lang!r} in a pipeline for {lang!r}, so "
            'expect poor results. Use the multilingual model, as in config={"model": {"name": '
            '"xx_trf"}}, or train your own with `spacy train`.',
            stacklevel=3,
        )
