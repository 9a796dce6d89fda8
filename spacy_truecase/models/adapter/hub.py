"""Find an encoder's files, in a folder or on the Hugging Face Hub."""

import logging
import os
from collections.abc import Mapping
from pathlib import Path

from .encoder import FILES, WEIGHTS, FolderEncoder

VARIABLE = "SPACY_TRUECASE_ENCODER"
# With no handler of the program's own, Python prints its warnings to standard error.
_LOG = logging.getLogger("spacy_truecase")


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
    folder = _find_cached(name, revision) or _download(name, revision)
    again = f"Run: {_command(name, revision)} --force-download"
    return FolderEncoder(folder, checksums, again)


def revision_of(folder: Path) -> str:
    """Return the commit of a folder in the Hub's cache, or else an empty string."""
    return folder.name if folder.parent.name == "snapshots" else ""


def _find_cached(name: str, revision: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    for candidate in _revisions(revision):
        try:
            paths = [try_to_load_from_cache(name, file, revision=candidate) for file in FILES]
        except HFValidationError:
            return None
        if all(isinstance(path, str) for path in paths):
            return Path(str(paths[0])).parent
    return None


def _download(name: str, revision: str) -> Path:
    import huggingface_hub as hub

    for candidate in _revisions(revision):
        try:
            size = (
                hub.get_hf_file_metadata(hub.hf_hub_url(name, WEIGHTS, revision=candidate)).size
                or 0
            )
            _LOG.warning(
                f"Downloading {name} ({size / 1e9:.1f} GB) from the Hugging Face Hub, since it is "
                "the encoder that this model runs on. It is kept, so this happens only once."
            )
            paths = [hub.hf_hub_download(name, file, revision=candidate) for file in FILES]
            return Path(paths[0]).parent
        except Exception as error:  # each version of the client raises its HTTP library's own
            cause = f"{type(error).__name__}: {error}"
    raise OSError(
        f"The encoder {name!r} is no folder, and cannot be downloaded from the Hugging Face Hub. "
        f"On a machine with a network, run: {_command(name, revision)} --local-dir FOLDER. Then "
        f"name that folder in the model's `encoder` setting, or in the variable {VARIABLE}. "
        f"({cause})"
    )


def _revisions(pinned: str) -> list[str]:
    """Add the main branch, which is all that some mirrors serve. The checksums then decide."""
    return [pinned, "main"] if pinned else ["main"]


def _command(name: str, revision: str) -> str:
    return f"hf download {name} {' '.join(FILES)}" + f" --revision {revision}" * bool(revision)
