"""Find which of a folder's files may hold the user's text."""

import os
from collections.abc import Callable
from pathlib import Path


def _refuse(error: OSError) -> None:
    raise OSError(f"Cannot read {error.filename} ({error.strerror}). Allow it, or move it away.")


def visible_files(folder: Path, on_error: Callable[[OSError], None] = _refuse) -> list[Path]:
    """List the files at any depth, in order, less hidden ones. A broken link counts as a file.

    on_error: Called for each folder that cannot be read.
    """
    found = []
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(found)
