"""Find an encoder's files, in a folder or on the Hugging Face Hub."""

import os
from collections.abc import Mapping
from pathlib import Path

from ..downloads import fetch_files
from .encoder import FILES, FolderEncoder

VARIABLE = "SPACY_TRUECASE_ENCODER"


def find_encoder(
    name: str, revision: str, checksums: Mapping[str, str], named_folder: str = ""
) -> FolderEncoder:
    """Open an encoder, and download it first if need be.

    name: A folder, or a name on the Hub.
    revision: The Hub's commit that a trained model was made with, if it is known.
    checksums: The SHA-256 of each file that a trained model was made with.
    named_folder: If given, the encoder is there, whatever its name.
    """
    named_folder = named_folder or (os.environ.get(VARIABLE, "") if checksums else "")
    if named_folder or Path(name).is_dir():
        folder = Path(named_folder or name).expanduser().resolve()
        return FolderEncoder(folder, checksums, f"Copy the files of {name} there again.")
    try:
        folder = fetch_files(name, FILES, revision)
    except OSError as cause:
        raise OSError(
            f"The encoder {name!r} is no folder, and cannot be downloaded from the Hugging Face "
            f"Hub. On a machine with a network, run: {_command(name, revision)} --local-dir "
            "FOLDER. Then name that folder in the model's `encoder` setting, or in the variable "
            f"{VARIABLE}. ({cause})"
        ) from None
    again = f"Run: {_command(name, revision)} --force-download"
    return FolderEncoder(folder, checksums, again)


def revision_of(folder: Path) -> str:
    """Return the commit of a folder in the Hub's cache, or else an empty string."""
    return folder.name if folder.parent.name == "snapshots" else ""


def _command(name: str, revision: str) -> str:
    return f"hf download {name} {' '.join(FILES)}" + (f" --revision {revision}" if revision else "")
