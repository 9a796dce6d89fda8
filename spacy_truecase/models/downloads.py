"""Fetch a pretrained model's files from the Hugging Face Hub."""

import logging
from collections.abc import Sequence
from pathlib import Path

# With no handler of the program's own, Python prints its warnings to standard error.
_LOG = logging.getLogger("spacy_truecase")


def fetch_files(name: str, files: Sequence[str], revision: str = "") -> Path:
    """Return the folder that holds the files, of which the last is the large one."""
    if all(Path(name, file).is_file() for file in files):
        return Path(name)
    return _find_cached(name, files, revision) or _download(name, files, revision)


def _find_cached(name: str, files: Sequence[str], revision: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    for candidate in _revisions(revision):
        try:
            paths = [try_to_load_from_cache(name, file, revision=candidate) for file in files]
        except HFValidationError:
            return None
        if all(isinstance(path, str) for path in paths):
            return Path(str(paths[0])).parent
    return None


def _download(name: str, files: Sequence[str], revision: str) -> Path:
    import huggingface_hub as hub

    for candidate in _revisions(revision):
        try:
            size = (
                hub.get_hf_file_metadata(hub.hf_hub_url(name, files[-1], revision=candidate)).size
                or 0
            )
            _LOG.warning(
                f"Downloading {name} ({size / 1e9:.1f} GB) from the Hugging Face Hub, which this "
                "model needs. It is kept, so this happens only once."
            )
            paths = [hub.hf_hub_download(name, file, revision=candidate) for file in files]
            return Path(paths[0]).parent
        except Exception as error:  # each version of the client raises its HTTP library's own
            cause = f"{type(error).__name__}: {error}"
    raise OSError(cause)


def _revisions(pinned: str) -> list[str]:
    """Add the main branch, which is all that some mirrors serve. The checksums then decide."""
    return [pinned, "main"] if pinned else ["main"]
