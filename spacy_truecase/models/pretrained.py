"""Load the weights that come in the wheel."""

from pathlib import Path

from .contract import RestorerModel
from .storage import model_from_bytes

WEIGHTS = Path(__file__).parent / "weights"


def build_pretrained_v1(name: str = "en") -> RestorerModel:
    """Load a bundled model, ready to use or to fine-tune.

    name (str): The model's name, such as "en" or "en_char".
    RETURNS (RestorerModel): The model. `nlp.initialize()` leaves it as it is.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("truecaser", config={"model": {"name": "en_char"}})
    >>> nlp("we flew to france")._.restored_text
    'We flew to France'
    """
    paths = {path.stem: path for path in WEIGHTS.glob("*.bin")}
    if name not in paths:
        raise ValueError(
            f"No bundled model is named {name!r}. Set `name` to one of {sorted(paths)}, or add a "
            "component that you trained with `nlp.add_pipe(..., source=spacy.load(path))`."
        )
    model = model_from_bytes(paths[name].read_bytes(), origin=str(paths[name]))
    model.keeps_weights = True
    return model
