"""Run `spacy-truecase restore`."""

import codecs
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from ..formats.folders import visible_files
from ..formats.output import replace_when_complete
from ..formats.registry import SUFFIXES, guess_format
from ..formats.text_files import EncodingError
from ..inference.files import restore_input
from ..inference.runner import Render, Runner
from ..text.edits import Edits
from .diff import BRACKETS, COLOURS, show_changes
from .messages import report
from .options import open_text, read_settings


class _Job(NamedTuple):
    source: Path | None  # None for standard input
    target: Path | None  # None for standard output
    alone: bool = False


def run(args: Namespace) -> int:
    if args.diff and args.output:
        raise ValueError("--diff is for reading, and would spoil a file. Leave out --output.")
    jobs = _plan(args.inputs, args.output, diff=args.diff)
    render: Render = Edits.restored_text
    if args.diff:
        render = partial(show_changes, styles=BRACKETS if os.environ.get("NO_COLOR") else COLOURS)
    settings = read_settings(args, overwrite=args.overwrite)
    failures = 0
    with (
        Runner(settings, n_process=args.n_process, render=render) as runner,
        _progress(jobs) as progress,
    ):
        for job in jobs:
            try:
                _restore(job, args, runner, progress.update)
            except BrokenPipeError:
                raise
            except (OSError, ValueError) as error:  # one bad file does not stop the others
                progress.clear()
                report(f"{job.source or 'standard input'}: {error}")
                failures += 1
    return 1 if failures else 0


def _plan(inputs: list[str], destination: str | None, *, diff: bool) -> list[_Job]:
    output = Path(destination) if destination else None
    to_folder = destination and (os.path.isdir(destination) or destination.endswith(("/", os.sep)))
    if len(inputs) == 1 and not Path(inputs[0]).is_dir() and not to_folder:
        return [_Job(_find(inputs[0]), output, alone=True)]
    if output and output.exists() and not output.is_dir():
        raise ValueError(f"{output} is a file. For several inputs, --output must be a folder.")
    jobs = []
    for path in map(_find, inputs):
        if path is None:
            if output:
                raise ValueError("Standard input has no name. Give it a file as --output, alone.")
            jobs.append(_Job(None, None))
        elif not path.is_dir():
            jobs.append(_Job(path, output and output / path.name))
        elif output or diff:
            jobs += [_Job(path / name, output and output / name) for name in _list(path, output)]
        else:
            raise ValueError(f"{path} is a folder. Name a folder for the results with --output.")
    writers: dict[Path, Path | None] = {}
    for source, target, _ in jobs:
        if target and writers.setdefault(target, source) != source:
            raise ValueError(
                f"{writers[target]} and {source} would both be written to {target}. "
                "Restore them to different folders."
            )
    return jobs


def _find(name: str) -> Path | None:
    if name != "-" and not Path(name).exists():
        raise ValueError(f"{name} does not exist. Give a file or a folder, or pipe text in.")
    return None if name == "-" else Path(name)


def _list(folder: Path, output: Path | None) -> list[Path]:
    """Return the files to restore, relative to the folder: not hidden ones, nor earlier results."""
    results = output.resolve() if output and folder.resolve() in output.resolve().parents else None
    names = [
        file.relative_to(folder)
        for file in visible_files(folder)
        if file.is_file() and results not in file.resolve().parents
    ]
    known = [name for name in names if name.suffix.lower() in SUFFIXES]
    if not known:
        raise ValueError(f"{folder} holds no {', '.join(SUFFIXES)} file. Name other files singly.")
    if skipped := len(names) - len(known):
        report(f"{folder}: skipping {skipped} file(s) that are none of {', '.join(SUFFIXES)}.")
    return known


def _progress(jobs: list[_Job]) -> tqdm:
    sizes = [job.source.stat().st_size if job.source else 0 for job in jobs]
    # A bar among the output, or among what the user types, would garble both.
    in_the_way = (not jobs[0].target and sys.stdout.isatty()) or (
        not jobs[0].source and sys.stdin.isatty()
    )
    return tqdm(
        total=sum(sizes) if all(sizes) else None,
        unit="B",
        unit_scale=True,
        delay=2,
        disable=in_the_way or not sys.stderr.isatty(),
    )


def _restore(job: _Job, args: Namespace, runner: Runner, on_read: Callable[[int], object]) -> None:
    with ExitStack() as stack:
        # The output is entered first and so closed last, which lets it replace the input.
        output = sys.stdout.buffer
        if job.target:
            # Leave by an exception when killed, which removes the partial file.
            previous = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
            stack.callback(signal.signal, signal.SIGTERM, previous)
            output = stack.enter_context(replace_when_complete(job.target))
        file = stack.enter_context(job.source.open("rb")) if job.source else sys.stdin.buffer
        source = open_text(file, args.encoding, on_read)
        kind = args.format or guess_format(str(job.source or ""), source.preview)
        # Among many files, some may be plain text. A lone one is more likely a misnamed table.
        if args.field is not None and kind == "txt" and job.alone:
            raise ValueError("--field is for tables and JSON. Say which, as in --format csv.")
        encoding, bom = source.encoding, source.bom
        if not job.target:
            encoding, bom = "utf-8", bom if bom == codecs.BOM_UTF8 else b""
        output.write(bom)
        encoder = codecs.getincrementalencoder(encoding)()
        options = {"field": args.field, "by_line": args.lines, "diff": args.diff}
        try:
            for part in restore_input(source, kind, runner, **options):
                output.write(encoder.encode(part))
            output.write(encoder.encode("", final=True))
        except EncodingError as error:
            raise ValueError(
                f"{error} Name the file's encoding, as in --encoding cp1252 for one from Windows."
            ) from None
        except UnicodeEncodeError as error:
            raise ValueError(
                f"{encoding} has no {error.object[error.start]!r} for the restored text. "
                "Leave out --output: standard output is UTF-8."
            ) from None
