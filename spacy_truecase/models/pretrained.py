"""Load the weights that come in the wheel."""

import warnings
from pathlib import Path

from thinc.api import Model, noop

from ..text.languages import MULTILINGUAL
from .contract import RestorerModel
from .joint.model import JointModel
from .storage import model_from_bytes

WEIGHTS = Path(__file__).parent / "weights"
_ENCODER = "spacy_truecase.encoder"  # the attribute of a model that is yet to be chosen


def build_pretrained_v1(name: str | None = "en", encoder: str | None = None) -> Model:
    """Load a bundled model, ready to use or to fine-tune.

    name (str | None): "en", "en_trf", "en_trf_large", "xx_trf" or "en_char". With None, a component
        takes the one for its task and its pipeline's language.
    encoder (str | None): For "en_trf_large" and "xx_trf", a folder that holds the encoder. By
        default it is downloaded from the Hugging Face Hub at first use.
    RETURNS (Model): The model. `nlp.initialize()` leaves it as it is.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("truecaser", config={"model": {"name": "en_char"}})
    >>> nlp("we flew to france")._.restored_text
    'We flew to France'
    """
    if name is None:
        placeholder: Model = noop()
        placeholder.attrs[_ENCODER] = encoder
        return placeholder
    return load_bundled(name, encoder)


def choose_model(model: object, lang: str | None, *, marks: bool) -> object:
    """Return what a component's `model` setting stands for."""
    if isinstance(model, str):
        return load_bundled(model)
    if isinstance(model, Model) and _ENCODER in model.attrs:
        return load_bundled(default_name(lang, marks=marks), model.attrs[_ENCODER])
    return model


def default_name(lang: str | None, *, marks: bool) -> str:
    """Return the best bundled model for a language. For English case alone, `en` is as good."""
    return "xx_trf" if lang not in (None, "en") else "en_trf" if marks else "en"


def load_bundled(name: str, encoder: str | None = None) -> RestorerModel:
    if name not in bundled_names():
        raise ValueError(
            f"No bundled model is named {name!r}. Set `name` to one of {bundled_names()}, or set "
            "`model` to the path of a pipeline that you trained."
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
            f"{owner} has weights for the language {model.lang!r}, and the text is in {lang!r}, so "
            "expect poor results. Leave `model` unset for xx_trf, or train your own.",
            stacklevel=3,
        )
