"""Read the options that both commands share."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..formats.text_files import TextFile
from ..inference.engine import Settings


def read_settings(args: Namespace, *, overwrite: bool = False) -> Settings:
    terms = _read_terms(args.terms) if args.terms else ()
    return Settings(args.case, args.punct, overwrite, terms, args.model)


def open_text(
    file: Any, encoding: str | None = None, on_read: Callable[[int], object] | None = None
) -> TextFile:
    """Open a file that the user named, and refuse one that is plainly no text."""
    text = TextFile(file, encoding, on_read)
    if "\0" in text.preview:
        raise ValueError(
            "this is not a text file. Export it as text, or if it is UTF-16, pass "
            "--encoding utf-16."
        )
    return text


def _read_terms(path: Path) -> tuple[str, ...]:
    try:
        with path.open("rb") as file:
            return tuple(filter(None, map(str.strip, open_text(file).lines())))
    except ValueError:
        raise ValueError(f"{path} is not a UTF-8 text file. Save the terms as one.") from None
