"""Run `spacy-truecase restore`."""

import codecs
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO

from tqdm import tqdm

from ..formats.output import replace_when_complete
from ..formats.recognisers.shapes import UnknownShapeError
from ..formats.registry import guess_format
from ..formats.text_files import EncodingError
from ..inference.files import FileOptions, restore_file
from ..inference.runner import Render, Runner
from ..inference.workers import WorkerError
from ..text.edits import Edits
from .diff import BRACKETS, COLOURS, show_changes
from .live import restore_live
from .messages import report
from .options import open_text, read_file_options, read_settings
from .plan import Job, make_plan


class _StandardOutput:
    """This keeps the files that share standard output on lines of their own."""

    def __init__(self) -> None:
        self._last = b""

    def start_file(self, bom: bytes) -> None:
        if not self._last:
            self.write(bom if bom == codecs.BOM_UTF8 else b"")
        elif self._last not in b"\r\n":
            self.write(b"\n")

    def write(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        self._last = data[-1:] or self._last


def run(args: Namespace) -> int:
    options = read_file_options(args)
    if args.stream:
        return restore_live(args)
    plan = make_plan(args.inputs, args.output, diff=args.diff, to=args.to)
    render: Render = Edits.restored_text
    if args.diff:
        render = partial(show_changes, styles=BRACKETS if os.environ.get("NO_COLOR") else COLOURS)
    is_whole, stdout = plan.is_whole, _StandardOutput()
    with (
        _leaving_when_killed(),
        Runner(read_settings(args), n_process=args.n_process, render=render) as runner,
        _progress(plan.jobs) as progress,
    ):
        for job in plan.jobs:
            try:
                _restore(job, args, options, runner, stdout, progress.update)
            except (BrokenPipeError, WorkerError):
                raise
            except (OSError, ValueError) as error:  # one bad file does not stop the others
                progress.clear()
                # A folder may hold all sorts of JSON.
                is_other = job.is_from_folder and isinstance(error, UnknownShapeError)
                problem = "skipping it, as it is no recogniser's result." if is_other else error
                report(f"{job.source or 'standard input'}: {problem}")
                is_whole = is_whole and is_other
    return 0 if is_whole else 1


@contextmanager
def _leaving_when_killed() -> Iterator[None]:
    """Turn SIGTERM into an exception, which stops the workers and tidies up."""
    previous = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _progress(jobs: list[Job]) -> tqdm:
    sizes = [os.path.getsize(j.source) if j.source and j.source.is_file() else 0 for j in jobs]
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


def _restore(
    job: Job,
    args: Namespace,
    options: FileOptions,
    runner: Runner,
    stdout: _StandardOutput,
    on_read: Callable[[int], object],
) -> None:
    with ExitStack() as stack:
        # The output is entered first and so closed last, which lets it replace the input.
        output = stack.enter_context(replace_when_complete(job.target)) if job.target else None
        file = stack.enter_context(job.source.open("rb")) if job.source else sys.stdin.buffer
        source = open_text(file, args.encoding, on_read)
        kind = args.format or guess_format(str(job.source or ""), source.preview)
        # Among many files, some may be plain text. A lone one is more likely a misnamed table.
        if (options.fields or options.group_by) and kind == "txt" and job.is_alone:
            flag = "--field" if options.fields else "--group-by"
            raise ValueError(f"{flag} is for tables and JSON. Say which, as in --format csv.")
        encoding = source.encoding if output and not options.to else "utf-8"
        if not output:
            stdout.start_file(b"" if options.to else source.bom)
        elif not options.to:
            output.write(source.bom)
        try:
            parts = restore_file(source, kind, runner, options, is_guess=not args.format)
            _write(parts, output or stdout, encoding)
        except EncodingError as error:
            raise ValueError(
                f"{error} Name the file's encoding, as in --encoding cp1252 for one from Windows."
            ) from None


def _write(parts: Iterable[str], output: IO[bytes] | _StandardOutput, encoding: str) -> None:
    encoder = codecs.getincrementalencoder(encoding)()
    try:
        for part in parts:
            output.write(encoder.encode(part))
        output.write(encoder.encode("", final=True))
    except UnicodeEncodeError as error:
        raise ValueError(
            f"{encoding} has no {error.object[error.start]!r} for the restored text. "
            "Leave out --output: standard output is UTF-8."
        ) from None
