"""Turn the command's flags into settings, and refuse those that do not go together."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..decoding.options import STYLES
from ..formats.text_files import TextFile
from ..inference.captions import CaptionLimits
from ..inference.engine import Settings
from ..inference.files import FileOptions

# Each flag, with those that it cannot be given with.
_CLASHES = {
    "diff": ("output", "to"),
    "continuous": ("lines", "style"),
    "group_by": ("lines", "style"),
    "to": ("lines", "style"),
    "stream": ("output", "to", "diff", "field", "style", "continuous", "group_by"),
}


def read_keywords(args: Namespace) -> dict[str, Any]:
    """Return the keywords that the functions take for these flags."""
    return {
        "model": args.model,
        "lang": args.lang,
        "case": args.case,
        "punct": args.punct,
        "overwrite": getattr(args, "overwrite", None),
        "terms": _read_list(args.terms) if args.terms else (),
        "hints": _read_list(args.hints) if args.hints else (),
        "marks": args.marks,
        "apostrophes": args.apostrophes,
    }


def read_settings(args: Namespace) -> Settings:
    return Settings.of(**read_keywords(args))


def read_file_options(args: Namespace) -> FileOptions:
    given = {name for name, value in vars(args).items() if value and value != "-"}
    for flag, others in _CLASHES.items():
        for other in given.intersection(others) if flag in given else ():
            raise ValueError(
                f"--{flag} and --{other} do not go together. Leave out --{other}.".replace("_", "-")
            )
    if args.stream and (args.inputs != ["-"] or args.format not in (None, "txt", "json")):
        raise ValueError("--stream reads text or JSON results from standard input. Pipe them in.")
    styles: dict[str | None, str] = {}
    for field, equals, style in (value.rpartition("=") for value in args.style):
        if style not in STYLES:
            raise ValueError(f"There is no style {style!r}. Give name or prose, or FIELD=name.")
        styles[field if equals else None] = style
    fields = list(dict.fromkeys([*args.field, *filter(None, styles)]))
    continuous = args.continuous or bool(args.group_by)
    if continuous and len(fields) > 1:
        raise ValueError("One running text has one --field. Restore the others in another run.")
    limits = CaptionLimits(args.max_line_length, args.max_lines, args.max_duration)
    limits.check()
    return FileOptions(
        fields, styles, args.lines, continuous, args.group_by, args.diff, args.to, limits
    )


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


def _read_list(path: Path) -> tuple[str, ...]:
    try:
        with path.open("rb") as file:
            return tuple(filter(None, map(str.strip, open_text(file).lines())))
    except ValueError:
        raise ValueError(f"{path} is not a UTF-8 text file. Save the list as one.") from None
