"""The options that both commands share."""

from argparse import Namespace
from pathlib import Path

from ..strings.engine import Settings
from .files import Input


def read_settings(args: Namespace, *, overwrite: bool = False) -> Settings:
    terms = _read_terms(args.terms) if args.terms else ()
    return Settings(args.case, args.punct, overwrite, terms, args.model)


def _read_terms(path: Path) -> tuple[str, ...]:
    try:
        with path.open("rb") as file:
            return tuple(filter(None, map(str.strip, Input(file, None).lines())))
    except ValueError:
        raise ValueError(f"{path} is not a UTF-8 text file. Save the terms as one.") from None
