"""Find an encoder's files, on the Hugging Face Hub or in a folder, and check its weights."""

import hashlib
import os
import shutil
from pathlib import Path

from ..optional import require

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
_VARIABLE = "SPACY_TRUECASE_ENCODER"


def find_encoder(name: str, named_folder: str = "", sha256: str = "") -> tuple[Path, str]:
    """Return the folder that holds an encoder, and the SHA-256 of its weights.

    name (str): A folder, or a name on the Hub, which is downloaded unless it is in the cache.
    named_folder (str): If given, the encoder is there, whatever its name.
    sha256 (str): The digest that a trained model needs. Weights with any other are refused.
    """
    named_folder = named_folder or (os.environ.get(_VARIABLE, "") if sha256 else "")
    is_folder = bool(named_folder) or Path(name).is_dir()
    folder = Path(named_folder or name).expanduser().resolve() if is_folder else _download(name)
    if missing := [file for file in FILES if not (folder / file).is_file()]:
        raise OSError(
            f"The encoder's folder {folder} lacks {' and '.join(missing)}. Copy those of {name} "
            "there. Weights in a pickle are never loaded."
        )
    with (folder / WEIGHTS).open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if sha256 and found != sha256:
        again = f"hf download {name} {WEIGHTS} --force-download"
        raise ValueError(
            f"{folder / WEIGHTS} is damaged, or is not the encoder that this model was trained on: "
            f"its SHA-256 is {found}, not {sha256}. "
            + (f"Copy the file of {name} there again." if is_folder else f"Run: {again}")
        )
    return folder, found


def copy_encoder(folder: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    if not target.samefile(folder):
        for name in FILES:
            # A loaded model maps its file into memory, and would crash if that were overwritten.
            (target / name).unlink(missing_ok=True)
            shutil.copyfile(folder / name, target / name)


def _download(name: str) -> Path:
    """The cache comes first, so that only the first use needs a network."""
    hub = require("huggingface_hub", extra="transformers")
    try:
        cached = [hub.try_to_load_from_cache(name, file) for file in FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(cached[0]).parent
        return Path([hub.hf_hub_download(name, file) for file in FILES][-1]).parent
    except Exception as error:  # each version of the client raises its HTTP library's own
        raise OSError(
            f"The encoder {name!r} is no folder, and cannot be downloaded from the Hugging Face "
            f"Hub. On a machine with a network, run: hf download {name} {' '.join(FILES)} "
            "--local-dir FOLDER. Then name that folder in the model's `encoder` setting, or in "
            f"the variable {_VARIABLE}. ({type(error).__name__}: {error})"
        ) from None
