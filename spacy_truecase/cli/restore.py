"""Run `spacy-truecase restore`."""

import codecs
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from typing import IO

from tqdm import tqdm

from ..formats.output import replace_when_complete
from ..formats.registry import HEAD_LINES, guess_format
from ..formats.segments import UnknownShapeError
from ..formats.text_files import EncodingError
from ..inference.files import FileOptions, restore_file
from ..inference.loading import bundled_name
from ..inference.router import Router
from ..inference.runner import Runner
from ..inference.workers import WorkerError
from ..options import Options
from ..text.edits import Edits
from .diff import explain_file, mark_changes, show_file
from .live import restore_live
from .messages import is_closed_pipe, report
from .options import open_text, read_file_options, read_options
from .plan import Job, make_plan
from .signals import leaving_when_killed

_QUICKER = "--model en is far quicker, and less accurate"


class _StandardOutput:
    """Standard output, on which each of several files starts a line of its own."""

    def __init__(self) -> None:
        self._last = b""

    def start_file(self, *, has_bom: bool) -> None:
        if not self._last:
            self.write(codecs.BOM_UTF8 if has_bom else b"")
        elif self._last not in b"\r\n":
            self.write(b"\n")

    def write(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        self._last = data[-1:] or self._last


def run(args: Namespace) -> int:
    options = read_file_options(args)
    if args.stream:
        return restore_live(args, options.limits)
    plan = make_plan(args.inputs, args.output, diff=args.diff or args.explain, to=args.to)
    render = mark_changes if args.diff or args.explain else Edits.splice
    is_whole, stdout = plan.is_whole, _StandardOutput()
    router = Router(Options(**read_options(args), style=options.styles.get(None)))
    is_slow_default = not args.model and bundled_name(router.options) == "en_trf"
    with (
        leaving_when_killed(),
        Runner(router, n_process=args.n_process, render=render) as runner,
        _progress(plan.jobs, _QUICKER if is_slow_default else "") as progress,
    ):
        for job in plan.jobs:
            try:
                _restore(job, args, options, runner, stdout, progress.update)
            except (OSError, ValueError) as error:  # one bad file does not stop the others
                if isinstance(error, WorkerError) or (not job.target and is_closed_pipe(error)):
                    raise
                progress.clear()
                # A folder may hold all sorts of JSON and XML.
                is_other = job.is_from_folder and isinstance(error, UnknownShapeError)
                problem = "skipping it, as it is no transcript." if is_other else error
                report(f"{job.source or 'standard input'}: {problem}")
                is_whole = is_whole and is_other
    return 0 if is_whole else 1


def _progress(jobs: list[Job], tip: str) -> tqdm:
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
        postfix=tip,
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
        size = job.source.stat().st_size if job.source else 0
        layout = replace(options.layout, is_found=job.is_from_folder and not args.format)
        try:
            source = open_text(file, args.encoding, on_read, size)
            kind = args.format or guess_format(str(job.source or ""), source.head(HEAD_LINES))
            # Among many files, some may be plain text. A lone one is more likely a misnamed table.
            if (layout.fields or layout.group_by) and kind == "txt" and job.is_alone:
                flag = "--field" if layout.fields else "--group-by"
                raise ValueError(f"{flag} is for tables and JSON. Say which, as in --format csv.")
            write = explain_file if args.explain else show_file if args.diff else restore_file
            parts = write(source, kind, runner, replace(options, layout=layout))
            has_bom = source.has_bom and not (options.to or args.explain)
            if output:
                encoding = "utf-8" if options.to else source.encoding
                _write(chain("\ufeff", parts) if has_bom else parts, output, encoding)
            else:
                stdout.start_file(has_bom=has_bom and source.encoding == "utf-8")
                _write(parts, stdout, "utf-8")
        except EncodingError as error:
            remedy = "Name the file's encoding, as in --encoding cp1252 for one from Windows."
            if job.source and job.source.suffix.lower() == ".json":
                remedy += (
                    " If it is from whisper.cpp, a token holds part of a character: write it with "
                    "--output-json, and not --output-json-full."
                )
            raise ValueError(f"{error} {remedy}") from None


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
