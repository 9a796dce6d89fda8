"""Find which of a folder's files may hold the user's text."""

from pathlib import Path


def visible_files(folder: Path) -> list[Path]:
    """List the files at any depth, in order, less hidden ones. A broken link counts as a file."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if not path.is_dir() and not any(part[0] == "." for part in path.relative_to(folder).parts)
    ]
