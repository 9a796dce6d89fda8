"""Turn the command's flags into settings, and refuse those that do not go together."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..formats.reading import FileLayout
from ..formats.tables import read_pairs
from ..formats.text_files import TextFile
from ..inference.captions import CaptionLimits
from ..inference.files import FileOptions
from ..options import STYLES, Options

# Each flag, with those that it cannot be given with.
_CLASHES = {
    "diff": ("output", "to"),
    "explain": ("output", "to", "diff"),
    "continuous": ("lines", "style"),
    "group_by": ("lines", "style"),
    "to": ("lines", "style"),
    "stream": ("output", "diff", "explain", "field", "style", "continuous", "group_by"),
}


def read_options(args: Namespace) -> dict[str, Any]:
    """Return a restorer's options. Each has a flag of its name, but a style belongs to a field."""
    names = (option.name for option in fields(Options) if option.name != "style")
    options = {name: getattr(args, name) for name in names if hasattr(args, name)}
    options["replace"] = _read_pairs(options.get("replace"))
    return options | {name: _read_list(options[name]) for name in ("terms", "hints")}


def read_file_options(args: Namespace) -> FileOptions:
    given = {name for name, value in vars(args).items() if value and value != "-"}
    for flag, others in _CLASHES.items():
        for other in given.intersection(others) if flag in given else ():
            raise ValueError(
                f"--{flag} and --{other} do not go together. Leave out --{other}.".replace("_", "-")
            )
    if args.stream and (args.inputs != ["-"] or args.format not in (None, "txt", "json")):
        raise ValueError("--stream reads text or JSON results from standard input. Pipe them in.")
    if args.stream and args.to == "json":
        raise ValueError("--to json is of a whole transcript. Leave out --stream.")
    if args.max_delay is not None and not args.stream:
        raise ValueError("--max-delay is for --stream. Add that, or leave it out.")
    if args.speakers and not args.to:
        raise ValueError("--speakers names them in a new transcript. Choose its format with --to.")
    styles: dict[str | None, str] = {}
    for field, equals, style in (value.rpartition("=") for value in args.style):
        if style not in STYLES:
            raise ValueError(
                f"There is no style {style!r}. Give prose, name or headline, or FIELD=name."
            )
        styles[field if equals else None] = style
    keys = list(dict.fromkeys([*args.field, *filter(None, styles)]))
    continuous = args.continuous or bool(args.group_by)
    if continuous and len(keys) > 1:
        raise ValueError("One running text has one --field. Restore the others in another run.")
    limits = CaptionLimits(*(getattr(args, name) for name in CaptionLimits._fields))
    limits.check()
    layout = FileLayout(keys, args.lines, continuous, args.group_by, args.quoting)
    return FileOptions(layout, styles, args.to, limits, args.before, args.final, args.speakers)


def open_text(
    file: Any,
    encoding: str | None = None,
    on_read: Callable[[int], object] | None = None,
    size: int = 0,
) -> TextFile:
    """Open a file that the user named, and refuse one that is plainly no text."""
    text = TextFile(file, encoding, on_read, size)
    if "\0" in text.head(1):
        raise ValueError(
            "this is not a text file. Export it as text, or if it is UTF-16, pass "
            "--encoding utf-16."
        )
    return text


def _read_list(path: Path | None) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _read_lines(path))))


def _read_pairs(path: Path | None) -> dict[str, str]:
    lines = _read_lines(path)
    try:
        return read_pairs(lines)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _read_lines(path: Path | None) -> list[str]:
    if path is None:
        return []
    try:
        with path.open("rb") as file:
            return list(open_text(file).lines())
    except ValueError:
        raise ValueError(f"{path} is not a UTF-8 text file. Save the list as one.") from None
